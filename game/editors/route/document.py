"""The route that a draft's files describe, laid afresh after each change."""

import posixpath
import re
from collections import deque
from contextlib import suppress
from functools import lru_cache, partial

from components.problems import ContentError
from game.authoring.document import DraftDocument
from game.authoring.draft import Draft, Files
from game.authoring.ini import with_keys
from game.authoring.network_cuts import network_text
from game.content.laying.alignments import Alignment, main_line
from game.content.laying.build import build_what_fits
from game.content.route_maps import origin_of
from game.content.signal_systems import with_placing
from game.editors.route.dependents import follow
from game.editors.route.items import landmark_items, scenery_items, work_items
from game.editors.route.laid_route import LaidRoute
from game.editors.route.network_items import network_items
from game.editors.route.route_change import NewPost, RouteChange, same_post
from game.formats import edits_file
from game.formats.ini import parse_ini
from game.formats.network import Network
from game.formats.network_file import LastParts, parse_network
from game.formats.network_writing import KnotTexts
from game.formats.route_file import MAIN
from game.formats.route_source import LANDMARKS, Reader, RouteSource, read_source
from game.formats.world_file import SUFFIX, model_names
from game.ui.collecting import uncollected
from systems.core.content import beside

KEPT_LAYINGS = 8


class RouteDocument(DraftDocument):
    """Its edits refuse with ValueError, in words for the player, and then change nothing."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.world_file = self.name_of(self.id + SUFFIX)
        self.edits_file = self.name_of(self.id + edits_file.SUFFIX)
        self._laid = LaidRoute()
        self._lately: deque[LaidRoute] = deque(maxlen=KEPT_LAYINGS)
        self._parse_network = lru_cache(maxsize=2)(partial(parse_network, last=LastParts()))
        self._knot_texts: KnotTexts = {}
        self._tried: tuple[tuple[int, Files], LaidRoute] | None = None
        self.warning = ""  # about the files that could not follow the last edit

    def name_of(self, name: str) -> str:
        """The content name of a file in the route's folder."""
        return beside(self.file, name)

    @property
    def laid(self) -> LaidRoute:
        self.refresh()
        return self._laid

    def read(self) -> None:
        """Undo and redo come back to a recent laying, and most files do not bear on it at all."""
        for laid in reversed(self._lately):
            with suppress(ContentError):
                if all(self._read({}, name) == found for name, found in laid.files_read.items()):
                    self._laid = laid
                    return
        self._keep(self.trial({}))

    def _keep(self, laid: LaidRoute) -> None:
        self._laid = laid
        self._lately.append(laid)

    def trial(self, files: Files) -> LaidRoute:
        """The route as it would be with these changes. The last one is kept, to be made."""
        key = self.draft.revision, files
        if self._tried is None or self._tried[0] != key:
            self._tried = (self.draft.revision, dict(files)), self._lay(files)
        return self._tried[1]

    def trial_line(self, files: Files, line: str) -> Alignment | None:
        """One line as it would be. The main line needs nothing else to be laid."""
        if line != MAIN or MAIN not in self.laid.lines:
            track_plan = self.trial(files).track_plan(line)
            return track_plan.line if track_plan else None
        try:
            return main_line(self._source(partial(self._read, files)))
        except ContentError:
            return None

    def network_text(self, network: Network) -> str:
        """Of a changed copy of the route's own."""
        return network_text(network, self.draft.text(network.file), self._knot_texts)

    def read_ahead(self) -> None:
        """While the editor opens, what its first edit would otherwise wait for."""
        source, route = self.laid.source, self.laid.route
        if source and source.network:
            self.network_text(source.network)
        if route:
            follow(self.draft, RouteChange(route, route, lambda _, km: km))

    def _read(self, files: Files, name: str) -> tuple[str, str] | None:
        name = self.name_of(name)
        text = files[name] if name in files else self.draft.text(name)
        return (text, name) if isinstance(text, str) and text else None

    def _source(self, read: Reader) -> RouteSource:
        text, _ = read(posixpath.basename(self.file)) or ("", "")
        return read_source(text, self.file, read, self._parse_network)

    @uncollected()  # nearly all that it makes is kept
    def _lay(self, files: Files) -> LaidRoute:
        laid = LaidRoute()

        def read(name: str) -> tuple[str, str] | None:
            return laid.files_read.setdefault(name, self._read(files, name))

        try:
            laid.source = source = self._source(read)
            if not source.main_survey or len(source.main_survey.rows) > 1:
                route, laid.track_plans, laid.problems = build_what_fits(
                    source, self.id, like=self._laid.whole
                )
                route = with_placing(self.draft.content, route, posixpath.dirname(self.file))
                laid.route, laid.items = route, work_items(source, {t.name for t in route.tracks})
                laid.items += network_items(source.network) if source.network else []
                laid.items += landmark_items(source, self.name_of(LANDMARKS))
                world = read(posixpath.basename(self.world_file))
                laid.items += scenery_items(*world) if world else []
        except ContentError as error:
            laid.problems += error.problems
        return laid

    def change(
        self,
        files: Files,
        *,
        strict: bool = True,
        new_post: NewPost = same_post,
        trims: bool = False,
    ) -> None:
        """One step of undo. Unless `strict`, works may be left without track to stand on.

        The timetables, activities and so on that name the route's places follow in the same step.
        """
        before, after = self.laid, self.trial(files)
        broke = len(after.problems) > len(before.problems)
        lost_line = after.problems and before.route and not after.route
        if lost_line or (broke and (strict or not after.route)):
            known = {problem.cause for problem in before.problems}
            cause = min(after.problems, key=lambda problem: problem.cause in known).cause
            raise ValueError(re.sub(r"^\[\w+ (.+?)\]", r"\1:", cause))  # by name, not by heading
        self.warning = ""
        if before.route and after.route:
            followed = follow(self.draft, RouteChange(before.route, after.route, new_post, trims))
            files, self.warning = files | followed.files, followed.warning
            files |= self._edits_following(origin_of(before.route), origin_of(after.route))
        self.draft.change(files)
        self.revision = self.draft.revision
        self._keep(after)

    def _edits_following(self, old: edits_file.Origin, new: edits_file.Origin) -> Files:
        """When the author gives the route another place on Earth, the land goes with the track."""
        text = self.draft.text(self.edits_file)
        if not text or old == new:
            return {}
        try:
            models = model_names(parse_ini(self.draft.text(self.world_file), ""))
            own = edits_file.parse_edits(text, "", None, models).origin
        except ContentError:
            return {}
        values = [repr(degrees) for degrees in new] if new else [None, None]
        keys = dict(zip(("latitude", "longitude"), values, strict=True))
        return {self.edits_file: with_keys(text, "edits", keys)} if own == old else {}
