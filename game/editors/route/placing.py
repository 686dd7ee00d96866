"""The tools that put something on track that is already laid."""

from collections.abc import Callable

from imgui_bundle import imgui

from components.scenery import COUNTRIES
from game.editors.route import signals, works
from game.editors.route.drawn_track import PointedTrack, rounded_post
from game.editors.route.items import Key
from game.editors.route.map_marks import FURTHEST_SIGNALS, SIGNAL_PX
from game.editors.route.standing_signals import automatic_signals, lists_all
from game.editors.route.tools import DRAG_PX, Tool
from game.formats.posts import LANDMARK_KINDS
from game.formats.route_file import MAIN
from game.ui import theme, widgets
from game.ui.canvas import CanvasPointer
from game.ui.dialogs import Prompt
from game.ui.pen import Pen

SNAP_PX = 45.0
FIRST_LIMIT_KMH = 40


class PlacingTool(Tool):
    """One click on a track, and for most kinds a second; a drag does for both."""

    kind = ""
    clicks = 2
    then = ""  # the hint for the second click
    first: PointedTrack | None = None

    @property
    def hint(self) -> str:
        return self.then if self.first else self.help

    def cancel(self) -> bool:
        busy, self.first = self.first is not None, None
        return busy

    def use(self, pointer: CanvasPointer, pen: Pen) -> None:
        workspace = self.workspace
        if self.first and self.first.drawn.laid is not workspace.laid:  # undone meanwhile
            self.first = None
        spot = self.spot_for(pointer.at) if pointer.over else None
        if spot is None:
            return
        spot = spot._replace(
            at_m=min(
                max(rounded_post(spot.at_m, workspace.view), spot.drawn.from_m), spot.drawn.to_m
            )
        )
        place, forward = spot.drawn.pixel(workspace.view, spot.at_m)
        if self.first:
            self.preview_from(self.first, spot, pointer, pen)
        pen.line(place, place - 14j * forward * spot.side, theme.ACCENT, 2)
        length_m = abs(spot.at_m - self.first.at_m) if self.first else 0
        if spot != self.first:
            self.show_spot(spot, pointer, pen, f", {length_m:.0f} m" if length_m else "")
        dragged_out = pointer.released and abs(pointer.dragged) > 3 * DRAG_PX
        if pointer.pressed and self.clicks == 2 and not self.first:
            self.first = spot
        elif pointer.pressed or (self.first and dragged_out):
            first, self.first = self.first or spot, None
            self.place(first, spot, pointer)

    def spot_for(self, at: complex) -> PointedTrack | None:
        """The second click is on the same track as the first."""
        if self.first:
            return self.first.drawn.nearest(self.workspace.view, at)
        return self.workspace.drawing.nearest(self.workspace.view, at, SNAP_PX)

    def preview_from(
        self, first: PointedTrack, spot: PointedTrack, pointer: CanvasPointer, pen: Pen
    ) -> None:
        low_m, high_m = sorted((first.at_m, spot.at_m))
        for run in first.drawn.runs(self.workspace.view, low_m, high_m, 8 * spot.side):
            pen.path(run.tolist(), theme.ACCENT, 3)

    def place(self, first: PointedTrack, last: PointedTrack, pointer: CanvasPointer) -> None:
        name = works.spare_name(self.workspace.document, self.kind)
        self.workspace.attempt(works.add_work, self.kind, name, self.keys(first, last))

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        low_m, high_m = sorted((first.at_m, last.at_m))
        return {"from": works.km_text(low_m), "to": works.km_text(high_m)}

    def ask_name(self, title: str, add: Callable[[str], Key]) -> None:
        def accept(name: str) -> None:
            self.workspace.selected = add(name)

        self.workspace.shell.open(Prompt(self.workspace.shell, title, "Name", accept))


def on_track(key: str, track: str) -> dict[str, str]:
    return {} if track == MAIN else {key: track}


def side_of(spot: PointedTrack) -> dict[str, str]:
    return {"side": "left" if spot.side > 0 else "right"}


class LoopTool(PlacingTool):
    label, kind = "Loop", "loop"
    help = "Click the track where the loop starts."
    then = "Click where it ends, on the side that it should be."

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        return super().keys(first, last) | on_track("off", first.track) | side_of(last)


class SecondTool(LoopTool):
    label, kind = "Double track", "second"
    help = "Click where the second track starts. At the end of the line it has a buffer stop."

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        keys, drawn = super().keys(first, last), first.drawn
        for key, end_m in (("from", drawn.from_m), ("to", drawn.to_m)):
            if abs(float(keys[key]) * 1000 - end_m) < 50:
                del keys[key]
        return keys


class SidingTool(LoopTool):
    label, kind = "Siding", "siding"
    help = "Click the track where the points go."
    then = "Click where the buffer stop goes, on the side that it should be."

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        ends = {"from": works.km_text(first.at_m), "to": works.km_text(last.at_m)}
        return super().keys(first, last) | ends


class YardTool(SidingTool):
    label, kind = "Yard", "yard"


class CrossoverTool(PlacingTool):
    label, kind = "Crossover", "crossover"
    help = "Click the track that the crossover leaves, going up the kilometres."
    then = "Click the track that it joins."

    def spot_for(self, at: complex) -> PointedTrack | None:
        return self.workspace.drawing.nearest(self.workspace.view, at, SNAP_PX)

    def preview_from(
        self, first: PointedTrack, spot: PointedTrack, pointer: CanvasPointer, pen: Pen
    ) -> None:
        start, _ = first.drawn.pixel(self.workspace.view, first.at_m)
        pen.line(start, pointer.at, theme.ACCENT, 3)

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        first, last = (last, first) if last.at_m < first.at_m - 20 else (first, last)
        return {
            "km": works.km_text(first.at_m),
            "off": first.track,
            "onto": last.track,
        }


class JunctionTool(PlacingTool):
    label, kind = "Junction", "branch"
    help = "Click the track where the branch leaves it."
    then = "Click 400 m or more along the branch. Lay track carries it on from there."
    preview_from = CrossoverTool.preview_from

    def place(self, first: PointedTrack, last: PointedTrack, pointer: CanvasPointer) -> None:
        heading = "up" if last.at_m >= first.at_m else "down"
        keys = {
            "km": works.km_text(first.at_m),
            **on_track("off", first.track),
            "heading": heading,
        }
        self.workspace.attempt(
            works.add_branch, keys | side_of(last), self.workspace.view.on_ground(pointer.at)
        )


class PlatformTool(PlacingTool):
    label, kind = "Platform", "platform"
    help = "Click the track at one end of the platform."
    then = "Click its other end. It goes on whichever side has room."
    levels = True

    def options(self) -> None:
        label = widgets.field("Level the track", "So that a train does not stand on a grade")
        _, self.levels = imgui.checkbox(label, self.levels)

    def place(self, first: PointedTrack, last: PointedTrack, pointer: CanvasPointer) -> None:
        keys = self.keys(first, last) | on_track("tracks", first.track)
        document, laid = self.workspace.document, self.workspace.laid
        track_plan, track_plans = laid.track_plan(first.track), laid.track_plans
        assert track_plans and track_plan
        beside = track_plans.beside(track_plan.line, *sorted((first.at_m, last.at_m)))
        keys |= side_of(last) if len(beside) <= 1 else {}
        self.ask_name(
            "Name the station", lambda name: works.add_platform(document, name, keys, self.levels)
        )


class LimitTool(PlacingTool):
    label, kind = "Speed limit", "limit"
    help = "Click where the limit starts."
    then = "Click where it ends, then set its speed on the right."

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        speed = {"speed": str(FIRST_LIMIT_KMH)}
        return super().keys(first, last) | on_track("track", first.track) | speed


class BridgeTool(PlacingTool):
    label, kind = "Bridge", "bridge"
    help, then = "Click the track at one end.", "Click the other end."

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        return super().keys(first, last) | on_track(
            "track", self.workspace.laid.line_of(first.track)
        )


class TunnelTool(BridgeTool):
    label, kind = "Tunnel", "tunnel"


class WiresTool(BridgeTool):
    label, kind = "Wires", "wires"


class SignalTool(PlacingTool):
    label, kind, clicks = "Signal", "signal", 1
    help = "Click beside the track, on the left as its driver sees it."

    def options(self) -> None:
        workspace, route, source = (
            self.workspace,
            self.workspace.laid.route,
            self.workspace.laid.source,
        )
        if not (route and source):
            return
        if lists_all(route):
            widgets.note("This route lists all its signals.")
            if widgets.button("Let the game add more", help="Wherever the track has none"):
                workspace.attempt(signals.mix_signals)
        elif automatic_signals(route):
            widgets.note("The grey signals are the game's. They make room for those that you add.")
            own = "Make them all mine"
            if not source.network and widgets.button(own, help="To move or delete them"):
                workspace.attempt(signals.take_over_signals)
        if route.signals and widgets.button(
            "Let the game place them", help="Removes every signal of this route"
        ):
            workspace.attempt(signals.clear_signals)

    def use(self, pointer: CanvasPointer, pen: Pen) -> None:
        workspace, route = self.workspace, self.workspace.laid.route
        assert route
        near = workspace.view.m_per_px <= FURTHEST_SIGNALS
        for site in automatic_signals(route) if near else ():
            if site.track not in self.painter.shown:
                continue
            drawn = workspace.drawing.numbered(site.track)
            place, forward = drawn.pixel(workspace.view, site.km * 1000)
            left = -1j * forward * site.direction
            pen.signal(place + SIGNAL_PX * left, left, theme.MUTED)
        super().use(pointer, pen)

    def place(self, first: PointedTrack, last: PointedTrack, pointer: CanvasPointer) -> None:
        self.workspace.attempt(signals.add_signal, self.keys(first, last))

    def keys(self, first: PointedTrack, last: PointedTrack) -> dict[str, str]:
        heading = {"heading": "up" if last.side > 0 else "down"}
        return {"km": works.km_text(last.at_m)} | on_track("track", last.track) | heading


class LandmarkTool(PlacingTool):
    label, clicks = "Landmark", 1
    help = "Choose its kind on the right, then click the track."
    chosen = "place"

    def options(self) -> None:
        self.chosen = widgets.choice(widgets.field("New landmark"), self.chosen, LANDMARK_KINDS)

    def place(self, first: PointedTrack, last: PointedTrack, pointer: CanvasPointer) -> None:
        where = self.chosen, self.workspace.laid.line_of(last.track), last.at_m
        self.ask_name(
            "Name the landmark",
            lambda name: works.add_landmark(self.workspace.document, name, *where),
        )


class SceneryTool(PlacingTool):
    label, clicks = "Scenery", 1
    help = "Choose a country on the right, then click where it starts. It lasts until the next."
    chosen = "farmland"

    def options(self) -> None:
        self.chosen = widgets.choice(widgets.field("New stretch"), self.chosen, COUNTRIES)

    def spot_for(self, at: complex) -> PointedTrack | None:
        main = self.workspace.drawing.of(MAIN)
        return main.nearest(self.workspace.view, at) if main else None

    def place(self, first: PointedTrack, last: PointedTrack, pointer: CanvasPointer) -> None:
        self.workspace.attempt(works.add_scenery, last.at_m, self.chosen)
