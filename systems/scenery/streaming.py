"""Keeps the tiles built round the camera, and recycles the pools of scenery."""

import math
import time

import esper
import numpy as np

from components.power import Wires
from components.problems import Problem
from components.route import Route
from components.scenery import WorldPlan
from components.view import Camera, Canvas, Display, Lighting
from components.world import Chance, Clock
from systems.core.entities import resource
from systems.core.journal import report
from systems.core.phases import Frame
from systems.render.glance import GLANCE_M
from systems.render.quality import PRESETS
from systems.render.stage import RenderResources
from systems.render.tunnels import note_tunnels
from systems.scenery import builders
from systems.scenery.chords import TUNNEL
from systems.scenery.edits import LandChange
from systems.scenery.land import Land
from systems.scenery.landmarks import Landmarks
from systems.scenery.lending import Lender
from systems.scenery.pacing import CATCHING_UP, HURRIED, Allowance, ViewWedge
from systems.scenery.pool import RECYCLE_M
from systems.scenery.props import PropKinds
from systems.scenery.site import SiteInputs
from systems.scenery.squares import LEVELS, Square, reach_m, side_m, squares_within
from systems.scenery.terrain import Terrain
from systems.scenery.tiles import StreamedTile, TileInputs
from systems.scenery.track_changes import TrackChange

SOURCE = "scenery"
LOOK_AGAIN_M = GLANCE_M
MANY_GAPS = 14  # tiles missing from the picture: more than a curve brings, fewer than a look aside
MARGIN_M = 2 * GLANCE_M + LOOK_AGAIN_M  # how stale a tile's range may be
SPILL_M = 110.0  # what is built along a tile's track may stand this far outside it
AHEAD_M = 150.0  # tiles are begun this much before they can be seen
KEEP_M = 60.0  # so that a camera that hovers at the edge does not build and drop by turns
JUMP_M = 250.0  # after a move this long in one frame, the picture waits for its scenery
AWAITED_M, CROWDED = 130.0, 12  # but not for a tile beyond this that has more segments than this
ASIDE_M = 70.0, 170.0  # a tile not faced ranks as this far from being missed: the near, and the far
RENEWING_S = 0.025  # of work in a frame, on the tiles that an edit has changed
STEPS = 60  # in a frame with no window, on the tiles that will be lent entities
SMALL_PX = 300  # a picture lower than this, such as a preview, shows little of the distant land
NOWHERE = (math.inf, math.inf, math.inf)
Changes = list[LandChange | TrackChange]


class SceneryStreaming(esper.Processor):
    """Work is spread over frames. After a jump, or with no window, what shows is built at once."""

    def __init__(self) -> None:
        self._lender, self._allowance = Lender(), Allowance()
        self._key: tuple[object, ...] = ()
        self._land: Land | None = None
        self._looked_from, self._look_again = NOWHERE, False
        self._busy: list[StreamedTile] = []
        self._renewed: dict[Square, StreamedTile] = {}  # to replace those that an edit changed
        self._missed: list[StreamedTile] = []  # those that the picture lacks
        self._faced: object = None  # the glance in which they were listed
        self._faults, self._lending = 0, False
        self._changes: Changes | None = None  # since the tiles; None if all is new
        self.setting: TileInputs
        self.tiles: dict[Square, StreamedTile] = {}  # the finest and nearest first
        self.ranges: dict[Square, float] = {}

    def forget(self, _: object = None) -> None:
        if not self._changes:  # or an editor has said what is new
            self._key = ()

    def take_up(self, land: Land, change: LandChange | TrackChange | None) -> None:
        """The land of the world's new route or plan, and how it differs from the last."""
        is_known = change and change.is_local and self._changes is not None
        self._changes = [*(self._changes or ()), change] if change and is_known else None
        if land is not self._land:
            note_tunnels(land.route, land.tracks.form == TUNNEL)
        self._land = land

    @property
    def land(self) -> Land:
        route, plan, date = resource(Route), resource(WorldPlan), resource(Clock).date
        land = self._land
        if land is None or land.route is not route or land.date != date:
            self.take_up(land := Land(route, plan, date), None)
        elif land.plan is not plan:
            change = LandChange(land.plan, plan)
            if change.is_local and not change.shapes_land:
                land.plan = plan
            else:
                land = Land(route, plan, date)
            self.take_up(land, change)
        return land

    @property
    def is_missing_any(self) -> bool:
        """Whether the picture has gaps or old tiles that further frames will mend."""
        wedge = ViewWedge(resource(Camera), resource(Canvas).size)
        gaps = (self._is_missed(tile) and self._may_show(tile, wedge) for tile in self._busy)
        return bool(self._renewed) or any(gaps)

    def ground(self, x: float, y: float) -> tuple[float, float]:
        """The height of the land, and the distance to the nearest track."""
        land, place = self.land, np.array([(x, y)])
        drawn = self._key and self._key[0] is land
        z = self.setting.site.terrain.under(x, y) if drawn else float(land.heights(place)[0])
        track_m, _, segment = land.tracks.nearest(place)
        if segment[0] < 0:
            track_m = np.hypot(land.middles[:, 0] - x, land.middles[:, 1] - y)
        return z, float(track_m.min())

    def forgive_jump(self) -> None:
        """Spreads the work over frames, even if the camera has jumped or the land is new."""
        self._follow_setting()
        if math.dist(eye := resource(Camera).eye, self._looked_from) > JUMP_M:
            self._looked_from, self._look_again = eye, True

    def process(self, frame: Frame) -> None:
        self._follow_setting()
        camera, stage = resource(Camera), self.setting.stage
        resource(Lighting).lying_snow = self.setting.land.lying_snow(camera.segment)
        edited, moved_tile = self._lender.edits()
        for square in edited:
            self.tiles[square].follow_entities()
        moved_m = math.dist(camera.eye, self._looked_from)
        renewed = bool(self._renewed) and self._renew()
        if looks := renewed or self._look_again or moved_m > LOOK_AGAIN_M:
            self._looked_from, self._look_again = camera.eye, False
            self._look_round()
        self._allowance.begin()
        if looks or not stage.playing or stage.glance.findings is not self._faced:
            self._faced, wedge = stage.glance.findings, ViewWedge(camera, resource(Canvas).size)
            self._missed = [
                t for t in self._busy if self._is_missed(t) and self._may_show(t, wedge)
            ]
        stage.catching_up &= bool(self._missed)
        grown = bool(self._missed) and self._fill_gaps(moved_m > JUMP_M)
        self._allowance.pause()
        if self._busy and not stage.streaming:
            grown |= bool(self._work_ahead())
        self._lending |= looks or grown
        if self._lending and (grown or not looks or not stage.playing):  # they take turns
            self._lending = False
            self._lender.follow(self.tiles.values(), self.ranges, camera.eye)
        if grown or edited or moved_tile or renewed:
            stage.glance.clear()
        if len(faults := self.setting.site.terrain.faults) != self._faults:
            self._faults = len(faults)
            causes = (f"some of the {name} is left out: {why!r}" for name, why in faults.items())
            report(SOURCE, *(Problem(resource(Route).id, 0, cause) for cause in causes))

    def _follow_setting(self) -> None:
        stage, land, quality = resource(RenderResources), self.land, resource(Canvas).quality
        choices = (resource(Chance).seed, resource(Wires).everywhere, resource(Display).imperial)
        small = resource(Canvas).size[1] < SMALL_PX
        key = (
            land,
            quality,
            small,
            stage.models.revision,
            id(stage.textures.plant_cover),
            *choices,
        )
        if key == self._key and self._changes == []:
            return
        changes = self._changes if key[1:] == self._key[1:] else None
        self._key, self._changes, preset = key, [], PRESETS[quality]
        catalogue = self.setting.catalogue if changes else PropKinds(stage, land)
        landmarks = Landmarks(land, catalogue)
        site = SiteInputs(
            Terrain(land, preset.detail, builders.PAINTERS, small), catalogue.kinds,
            landmarks.circles,
            preset.detail, preset.density, choices[0] + land.plan.world.seed, *choices[1:],
        )  # fmt: skip
        levels = LEVELS if preset.detail or land.plan.elevation else LEVELS - 1
        setting = TileInputs(site, stage, catalogue, landmarks, preset, levels)
        if changes:
            self._keep_tiles(changes, setting)
        else:
            self.tiles, self._renewed, self._looked_from = {}, {}, NOWHERE
        self.setting, self._look_again = setting, True
        self._lender.reset()
        stage.glance.clear()

    def _keep_tiles(self, changes: Changes, setting: TileInputs) -> None:
        """An edit leaves most tiles as they are. The rest show until they are new."""

        def is_stale(square: Square) -> bool:
            return any(change.touches(square) for change in changes)

        def is_reshaped(square: Square) -> bool:
            return any(change.reshapes(square) for change in changes)

        setting.site.terrain.inherit(self.setting.site.terrain, is_reshaped)
        self.tiles = {s: tile for s, tile in self.tiles.items() if tile.built or not is_stale(s)}
        renumberings = [change.numbers for change in changes if isinstance(change, TrackChange)]
        if renumberings:
            self.tiles = {square: tile for square, tile in self.tiles.items() if tile.built}
        for tile in self.tiles.values():
            tile.move_to(setting, *renumberings)
        stale = (square for square in self.tiles if square in self._renewed or is_stale(square))
        self._renewed = {square: StreamedTile(setting, square) for square in stale}

    def _renew(self) -> bool:
        """Returns whether they are ready. They change together, so that their edges meet."""
        started, streaming = time.perf_counter(), self.setting.stage.streaming
        for square, tile in self._renewed.items():
            while square in self.tiles and (tile.steps or self._is_due(tile)):
                if streaming and time.perf_counter() - started > RENEWING_S:
                    return False
                self._step(tile, paced=streaming)
        self.tiles = {square: self._renewed.get(square, old) for square, old in self.tiles.items()}
        self._renewed = {}
        self._lender.reset()
        return True

    def _look_round(self) -> None:
        setting, eye, tiles = self.setting, self._looked_from, {}
        reaches = [reach_m(setting.preset, level) + AHEAD_M for level in range(LEVELS)]
        self.ranges = {}
        for level in range(setting.levels):
            found = squares_within(level, eye, reaches[level] + KEEP_M)
            self.ranges |= found
            for square in sorted(found, key=found.__getitem__):
                if tile := self.tiles.get(square):
                    tiles[square] = tile
                    if tile.near and found[square] > self._near_m + KEEP_M:
                        tile.go_far()
                elif found[square] < reaches[level]:
                    tiles[square] = StreamedTile(setting, square)
        if self.tiles.keys() - tiles.keys():
            kept_m = [far_m + KEEP_M + 1.5 * side_m(level) for level, far_m in enumerate(reaches)]
            setting.site.terrain.keep_near(eye, kept_m)
        self.tiles = tiles
        self._busy = [tile for tile in tiles.values() if tile.steps or self._is_due(tile)]
        wedge = ViewWedge(resource(Camera), resource(Canvas).size)

        def leeway_m(tile: StreamedTile) -> float:
            range_m, level = self.ranges[tile.square], tile.square.level
            if not wedge.touches(tile.square, SPILL_M):
                return ASIDE_M[0] + (ASIDE_M[1] - ASIDE_M[0]) * range_m / reaches[level]
            return range_m - (self._missed_m if tile.built else reaches[level] - AHEAD_M + MARGIN_M)

        self._busy.sort(key=leeway_m)

    @property
    def _missed_m(self) -> float:
        """Within this, the picture lacks a tile's small things."""
        return self.setting.small_reach_m + SPILL_M

    @property
    def _near_m(self) -> float:
        return self.setting.small_reach_m + AHEAD_M

    def _is_due(self, tile: StreamedTile) -> bool:
        return not (tile.near or tile.square.level) and self.ranges[tile.square] < self._near_m

    def _fill_gaps(self, jumped: bool) -> bool:
        """Returns whether any tile has grown. In play, a few gaps are left to `build_ahead`."""
        stage, allowance, grown = self.setting.stage, self._allowance, False
        at_once = jumped or not stage.streaming
        missed = self._missed = [tile for tile in self._missed if self._is_missed(tile)]
        behind = jumped or stage.catching_up or len(missed) > MANY_GAPS
        stage.catching_up = stage.streaming and bool(missed) and behind
        missed.sort(key=lambda tile: tile.grounded)
        if stage.playing and not (at_once or stage.catching_up):
            return False
        most_s = allowance.time_s(CATCHING_UP if stage.catching_up else HURRIED)
        for tile in missed:
            while self._is_missed(tile) and not (jumped and self._can_wait(tile)):
                grown |= self._step(tile, paced=not at_once)
                if not at_once and allowance.spent_s > most_s:
                    return grown
        return grown

    def build_ahead(self) -> None:
        """In play, once the world's drawing is under way."""
        stage = self.setting.stage
        if self._busy and stage.streaming and (grown := self._work_ahead()):
            self._lending, wedge = True, ViewWedge(resource(Camera), resource(Canvas).size)
            if any(self._may_show(tile, wedge) for tile in grown):
                stage.glance.age()

    def _work_ahead(self) -> list[StreamedTile]:
        """Returns the tiles that have grown."""
        stage, allowance = self.setting.stage, self._allowance
        self._busy = [tile for tile in self._busy if tile.steps or self._is_due(tile)]
        grown: list[StreamedTile] = []
        steps = 0
        allowance.resume()
        for tile in self._missed:
            while self._is_missed(tile) and allowance.spent_s < allowance.time_s(HURRIED):
                grown += [tile] * self._step(tile, paced=True)
        for tile in self._busy:
            lent = not tile.square.level and self.ranges[tile.square] < RECYCLE_M
            while (stage.streaming or lent) and (tile.steps or self._is_due(tile)):
                if allowance.runs_out() if stage.streaming else steps == STEPS:
                    return grown
                grown += [tile] * self._step(tile, stage.streaming)
                steps += 1
        return grown

    def _may_show(self, tile: StreamedTile, wedge: ViewWedge) -> bool:
        """Whether it could be in the picture, or be casting a shadow into it."""
        square = tile.square
        if self.ranges[square] > reach_m(self.setting.preset, square.level) + MARGIN_M:
            return False
        return wedge.touches(square, 0.0 if square.level else SPILL_M)

    def _can_wait(self, tile: StreamedTile) -> bool:
        """In play, the first picture does not wait for a yard that is some way off."""
        square = tile.square
        if square.level or not self.setting.stage.streaming or self.ranges[square] < AWAITED_M:
            return False
        return len(self.setting.land.tracks.in_box(*square.bounds)) > CROWDED

    def _is_missed(self, tile: StreamedTile) -> bool:
        close = self.ranges[tile.square] < self._missed_m
        return not tile.built or (close and (tile.steps is not None or self._is_due(tile)))

    def _step(self, tile: StreamedTile, paced: bool) -> bool:
        """Does a little work on a tile. Returns whether that finished a stage of it."""
        if tile.steps is None:
            tile.near, tile.steps = True, tile.come_near()
        grounded, tile.paced = tile.grounded, paced
        if next(tile.steps, StopIteration) is StopIteration:
            tile.steps = None
        return tile.steps is None or tile.grounded != grounded


class SceneryAhead(esper.Processor):
    """Builds while the graphics card, or a software rasteriser's threads, draw the world."""

    def __init__(self, streaming: SceneryStreaming) -> None:
        self._streaming = streaming

    def process(self, frame: Frame) -> None:
        self._streaming.build_ahead()
