"""Keeps the tiles of the present land round the camera."""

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
from systems.scenery.backlog import AHEAD_M, Backlog
from systems.scenery.chords import TUNNEL
from systems.scenery.edits import LandChange
from systems.scenery.land import Land
from systems.scenery.landmarks import Landmarks
from systems.scenery.lending import Lender
from systems.scenery.props import PropKinds
from systems.scenery.site import SiteInputs
from systems.scenery.squares import LEVELS, Square, reach_m, side_m, squares_within
from systems.scenery.terrain import Terrain
from systems.scenery.tiles import StreamedTile, TileInputs
from systems.scenery.track_changes import TrackChange

SOURCE = "scenery"
LOOK_AGAIN_M = GLANCE_M
KEEP_M = 60.0  # so that a camera that hovers at the edge does not build and drop by turns
JUMP_M = 250.0  # after a move this long in one frame, the picture waits for its scenery
RENEWING_S = 0.025  # of work in a frame, on the tiles that an edit has changed
SMALL_PX = 300  # a picture lower than this, such as a preview, shows little of the distant land
NOWHERE = (math.inf, math.inf, math.inf)
Changes = list[LandChange | TrackChange]


class SceneryStreaming(esper.Processor):
    def __init__(self) -> None:
        self._lender, self._backlog = Lender(), Backlog()
        self._key: tuple[object, ...] = ()
        self._land: Land | None = None
        self._looked_from, self._look_again = NOWHERE, False
        self._renewed: dict[Square, StreamedTile] = {}  # to replace those that an edit changed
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
        return bool(self._renewed or self._backlog.gaps())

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
        self._backlog.rest()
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
        grown = self._backlog.fill_gaps(moved_m > JUMP_M)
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
            while square in self.tiles and self._backlog.has_work(tile):
                if streaming and time.perf_counter() - started > RENEWING_S:
                    return False
                tile.step(paced=streaming)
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
                    if tile.near and found[square] > setting.small_reach_m + AHEAD_M + KEEP_M:
                        tile.go_far()
                elif found[square] < reaches[level]:
                    tiles[square] = StreamedTile(setting, square)
        if self.tiles.keys() - tiles.keys():
            kept_m = [far_m + KEEP_M + 1.5 * side_m(level) for level, far_m in enumerate(reaches)]
            setting.site.terrain.keep_near(eye, kept_m)
        self.tiles = tiles
        self._backlog.take(setting, tiles.values(), self.ranges)

    def build_ahead(self) -> None:
        self._lending |= self._backlog.build_ahead()


class SceneryAhead(esper.Processor):
    """Builds while the graphics card, or a software rasteriser's threads, draw the world."""

    def __init__(self, streaming: SceneryStreaming) -> None:
        self._streaming = streaming

    def process(self, frame: Frame) -> None:
        self._streaming.build_ahead()
