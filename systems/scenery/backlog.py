"""The tiles that are still to be built: which come first, and how much of a frame they get."""

from collections.abc import Iterable

from components.view import Camera, Canvas
from systems.core.entities import resource
from systems.render.glance import GLANCE_M
from systems.scenery.pacing import CATCHING_UP, HURRIED, Allowance, ViewWedge
from systems.scenery.pool import RECYCLE_M
from systems.scenery.squares import Square, reach_m
from systems.scenery.tiles import StreamedTile, TileInputs

MANY_GAPS = 14  # tiles missing from the picture: more than a curve brings, fewer than a look aside
MARGIN_M = 3 * GLANCE_M  # how stale a tile's range may be
SPILL_M = 110.0  # what is built along a tile's track may stand this far outside it
AHEAD_M = 150.0  # tiles are begun this much before they can be seen
AWAITED_M, CROWDED = 130.0, 12  # a jump does not wait for a tile beyond this with more segments
ASIDE_M = 70.0, 170.0  # a tile not faced ranks as this far from being missed: the near, and the far
UNDERFOOT_M = 25.0  # a frame waits for a tile this near, or fast time would outrun the rails
STEPS = 60  # in a frame with no window, on the tiles that will be lent entities


class Backlog:
    """Work is spread over frames. After a jump, or with no window, what shows is built at once."""

    def __init__(self) -> None:
        self._allowance = Allowance()
        self._busy: list[StreamedTile] = []
        self._missed: list[StreamedTile] = []  # those that the picture lacks
        self._faced: object = None  # the glance in which they were listed
        self._setting: TileInputs
        self._ranges: dict[Square, float] = {}

    def take(
        self, setting: TileInputs, tiles: Iterable[StreamedTile], ranges: dict[Square, float]
    ) -> None:
        self._setting, self._ranges, self._faced, wedge = setting, ranges, None, _wedge()

        def leeway_m(tile: StreamedTile) -> float:
            range_m, far_m = ranges[tile.square], reach_m(setting.preset, tile.square.level)
            if not wedge.touches(tile.square, SPILL_M):
                return ASIDE_M[0] + (ASIDE_M[1] - ASIDE_M[0]) * range_m / far_m
            return range_m - (setting.small_reach_m + SPILL_M if tile.built else far_m + MARGIN_M)

        self._busy = sorted(filter(self.has_work, tiles), key=leeway_m)

    def rest(self) -> None:
        """The time since the last frame was idle, and is no measure of the next one's allowance."""
        self._allowance.begin()

    def has_work(self, tile: StreamedTile) -> bool:
        if tile.steps or tile.near or tile.square.level:
            return bool(tile.steps)
        return self._ranges[tile.square] < self._setting.small_reach_m + AHEAD_M

    def gaps(self) -> list[StreamedTile]:
        wedge = _wedge()
        return [
            tile for tile in self._busy if self._is_missed(tile) and self._may_show(tile, wedge)
        ]

    def fill_gaps(self, jumped: bool) -> bool:
        """Returns whether any tile has grown. In play, a few gaps are left to `build_ahead`."""
        stage = self._setting.stage
        self._allowance.begin(stage.lead_s())
        if not stage.playing or stage.glance.findings is not self._faced:
            self._faced, self._missed = stage.glance.findings, self.gaps()
        self._missed = sorted(filter(self._is_missed, self._missed), key=lambda tile: tile.grounded)
        behind = jumped or stage.catching_up or len(self._missed) > MANY_GAPS
        stage.catching_up = stage.streaming and bool(self._missed) and behind
        pace = CATCHING_UP if stage.catching_up else HURRIED
        grown = (stage.catching_up or not stage.playing) and self._hurry(jumped, pace)
        grown |= stage.playing and self._build_underfoot()
        self._allowance.pause()
        return grown if stage.streaming else bool(self._work_ahead()) or grown

    def build_ahead(self) -> bool:
        """Once the world's drawing is under way. Returns whether any tile has grown."""
        stage = self._setting.stage
        if not (self._busy and stage.streaming):
            return False
        self._allowance.resume()
        hurried, ahead = self._hurry(False, HURRIED), self._work_ahead()
        if hurried or any(self._may_show(tile, _wedge()) for tile in ahead):
            stage.glance.age()
        return hurried or bool(ahead)

    def _build_underfoot(self) -> bool:
        grown = False
        for tile in self._missed:
            if not tile.square.level and self._ranges[tile.square] < UNDERFOOT_M:
                while self._is_missed(tile):
                    grown |= tile.step(paced=False)
        return grown

    def _hurry(self, jumped: bool, pace: tuple[float, float, float]) -> bool:
        stage, allowance, grown = self._setting.stage, self._allowance, False
        at_once = jumped or not stage.streaming
        most_s = allowance.time_s(pace)
        for tile in self._missed:
            while self._is_missed(tile) and not (jumped and self._can_wait(tile)):
                if not at_once and allowance.spent_s > most_s:
                    return grown
                grown |= tile.step(paced=not at_once)
        return grown

    def _work_ahead(self) -> list[StreamedTile]:
        """Returns the tiles that have grown."""
        streaming, grown, steps = self._setting.stage.streaming, list[StreamedTile](), 0
        for tile in self._busy:
            lent = not tile.square.level and self._ranges[tile.square] < RECYCLE_M
            while (streaming or lent) and self.has_work(tile):
                if self._allowance.runs_out() if streaming else steps == STEPS:
                    return grown
                grown += [tile] * tile.step(streaming)
                steps += 1
        self._busy = [*filter(self.has_work, self._busy)]
        return grown

    def _may_show(self, tile: StreamedTile, wedge: ViewWedge) -> bool:
        """Whether it could be in the picture, or be casting a shadow into it."""
        square = tile.square
        if self._ranges[square] > reach_m(self._setting.preset, square.level) + MARGIN_M:
            return False
        return wedge.touches(square, 0.0 if square.level else SPILL_M)

    def _can_wait(self, tile: StreamedTile) -> bool:
        """In play, the first picture does not wait for a yard that is some way off."""
        square = tile.square
        if square.level or not self._setting.stage.streaming or self._ranges[square] < AWAITED_M:
            return False
        return len(self._setting.land.tracks.in_box(*square.bounds)) > CROWDED

    def _is_missed(self, tile: StreamedTile) -> bool:
        close = self._ranges[tile.square] < self._setting.small_reach_m + SPILL_M
        return not tile.built or (close and self.has_work(tile))


def _wedge() -> ViewWedge:
    return ViewWedge(resource(Camera), resource(Canvas).size)
