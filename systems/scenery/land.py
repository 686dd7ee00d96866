"""The land of one route: its height and cover anywhere, from the route and its world file alone."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from components.columns import Table
from components.route import Route
from components.scenery import WorldPlan
from systems.scenery.chords import BRIDGE, FAR_M, FORM, OPEN, STREET, TrackChords
from systems.scenery.climate import NO_WATER_M, WATER_BELOW_M
from systems.scenery.countries import Landscape
from systems.scenery.earthworks import CUTTING_M, Earthworks
from systems.scenery.flora import Flora
from systems.scenery.look import look_of
from systems.scenery.noise import flat_places, ramp
from systems.scenery.relief import Natural, Relief
from systems.scenery.seasons import season_of, snow_line_m
from systems.scenery.underpasses import Underpasses
from systems.scenery.waters import Waters, coasts_of

DRY_M = -4.0  # the depth of water that is given for land well clear of any
TRACK_REACH_M = 145.0  # further off, the distance to the track is only roughly known
WALL_M, GAP_M = 7.0, 120.0  # the highest wall under a track; the least bank between high bridges
LEDGES_M = ((2.4, 6.6), (6.0, 8.0))  # so far above a track and so near it, no wall has room
SHORE_M = 0.4  # a road that dips under a bridge stays this far above any water
DEEP_SNOW_M = 300.0  # above the snow line
WALLED = 0.7  # where it is more built up than this, the line has walls in place of slopes


class LandSample(NamedTuple):
    """The land at some places. What has no unit runs from 0 to 1."""

    z: Table  # after earthworks; where there is water, of its surface
    natural: Table  # before them
    depth: Table  # of water in metres, and negative on land
    track_m: Table  # to the nearest track that is not in a tunnel
    rail_z: Table
    segment: Table  # -1 if none is near
    green: Table
    woods: Table
    fields: Table
    built: Table
    paved: Table
    bare: Table  # the face of a cutting or bank
    country: Table  # for `Countryside.landscape`


class Land:
    def __init__(
        self, route: Route, plan: WorldPlan, date: str = "2001-05-15", at_once: bool = True
    ) -> None:
        """Unless it is made `at_once`, it is whole when its `steps` have ended."""
        self.route, self.plan, self.date = route, plan, date
        self.steps = self._survey(route, plan, date)
        for _ in self.steps if at_once else ():
            pass

    def _survey(self, route: Route, plan: WorldPlan, date: str) -> Iterator[None]:
        self.tracks = tracks = TrackChords(route)
        self.middles = tracks.middles
        yield
        self.relief = Relief(
            tracks, plan, np.zeros((0, 2)) if plan.elevation else coasts_of(plan.waters)
        )
        yield from self.relief.steps
        self.noise = self.relief.noise
        yield
        self._waters = Waters(plan.waters, tracks, lambda at: self.relief.at(at).z, self._sea_m())
        at_middles = self.relief.at(flat_places(tracks.middles))
        self._countries = at_middles.line.country
        walled = (at_middles.climate.built > WALLED) & (tracks.form != STREET)
        self._earthworks = Earthworks(tracks, walled[tracks.segment])
        yield
        yield from self._bridge_over_drops(at_middles.z)
        self.underpasses = Underpasses(tracks, plan.map.ways)
        self.season = season_of(date, route.latitude_deg)
        self.look, self.flora = look_of(plan.region, self.season), Flora(plan.region, self.season)
        has_sea = any(water.kind == "sea" for water in plan.waters)
        self.coast_m = self._sea_m() if has_sea else NO_WATER_M  # the level of the map's sea
        self.tree_line_m = plan.region.ground.tree_line_m
        self.snow_line_m = snow_line_m(plan.region, self.season)
        self.crossing_kms: dict[int, list[float]] = {}  # by track
        for mark in route.landmarks:
            if mark.kind == "crossing":
                self.crossing_kms.setdefault(mark.track, []).append(mark.km)
        self.bridge_runs = np.zeros(
            (len(self.middles), 2)
        )  # its length before a segment, and in all
        for first, last in tracks.runs(BRIDGE):
            lengths_m = route.segments["length_m"][first : last + 1]
            self.bridge_runs[first : last + 1, 0] = lengths_m.cumsum() - lengths_m
            self.bridge_runs[first : last + 1, 1] = lengths_m.sum()

    def _bridge_over_drops(self, natural_m: Table) -> Iterator[None]:
        """Where a bank has no room, as beside a lower track, a wall can only be so high."""
        tracks, rows = self.tracks, self.route.segments
        high = np.flatnonzero((tracks.form == OPEN) & (self.middles[:, 2] - natural_m > WALL_M))
        sides = beside(tracks.poses(high, rows["length_m"][high] / 2), (7.0, -7.0))
        z = self._earthworks.cut(flat_places(sides), natural_m[high].repeat(2), 0.0)[0]
        form = tracks.form.copy()
        form[high[self.middles[high, 2] - z.reshape(-1, 2).min(axis=1) > WALL_M]] = BRIDGE
        points = np.linspace(tracks.table[:, :3], tracks.table[:, 3:6], 3)
        for rise_m, gap_m in LEDGES_M:
            hemmed = (tracks.beside_gauge(points, rise_m, 1e4, tunnels=False) < gap_m).any(axis=0)
            form[tracks.segment[hemmed & (tracks.table[:, FORM] == OPEN)]] = BRIDGE
            yield
        tracks.reform(form)
        for (_, last), (first, _) in pairwise(tracks.runs(BRIDGE)):
            gap = np.arange(last + 1, first)
            short = (
                rows["track"][last] == rows["track"][first] and rows["length_m"][gap].sum() < GAP_M
            )
            if short and np.isin(gap, high).all():
                form[gap] = BRIDGE
        tracks.reform(form)

    def _sea_m(self) -> float:
        if self.plan.world.sea_level_m is not None:
            return self.plan.world.sea_level_m
        lowest_m = float(np.percentile(self.middles[:, 2], 2))
        return 0.0 if self.plan.elevation else min(lowest_m - WATER_BELOW_M, 0.0)

    def poses(self, segment: int, offsets_m: ArrayLike) -> Table:
        """A row of `Pose` fields for each offset; beyond the ends the curve carries on."""
        return self.tracks.poses(segment, offsets_m)

    def lying_snow(self, segment: int) -> float:
        """From 0 to 1: how white the track, the roofs and the trees are round a segment."""
        above_m = self.middles.item(min(segment, len(self.middles) - 1), 2) - self.snow_line_m
        return min(max(above_m / DEEP_SNOW_M, 0.0), 1.0)

    def country_at(self, point: ArrayLike) -> Landscape:
        country = self.relief.posts.seen_from(flat_places(point)).country[0]
        return self.relief.countryside.landscape(country)

    def country_of(self, segment: int) -> Landscape:
        return self.relief.countryside.landscape(self._countries[segment])

    def heights(self, points: Any) -> Table:
        return self._shape(flat_places(points), 0.0)[0].reshape(np.shape(points)[:-1])

    def _shape(self, places: Table, cell_m: float) -> tuple[Table, Table, Natural]:
        """The surface, the depth of water, and the land as it was."""
        natural = self.relief.at(places, cell_m)
        self._waters.flood(places, natural.z, natural.level_m, cell_m)
        slack_m = min(0.8 * cell_m, 50.0) if cell_m > 8 else 0.0
        notch_m = None
        if not slack_m and (ceilings := self.underpasses.ceilings(places)):
            dip_m, notch_m = np.maximum(ceilings, natural.level_m + SHORE_M)
            np.minimum(natural.z, dip_m, out=natural.z)
        z, most_m = self._earthworks.cut(places, natural.z, slack_m, notch_m)
        depth = natural.level_m - np.maximum(z, natural.z)
        depth = np.where(natural.level_m > most_m, DRY_M, np.maximum(depth, DRY_M))
        return np.where(depth > 0, natural.level_m, z), depth, natural

    def sample(self, points: Any, cell_m: float = 0.0) -> LandSample:
        """For a mesh with points `cell_m` apart, cuttings are widened and small things left out."""
        places, noise = flat_places(points), self.noise
        z, depth, natural = self._shape(places, cell_m)
        line, climate = natural.line, natural.climate
        track_m, rail_z, segment = self.tracks.nearest(places, TRACK_REACH_M)
        track_m = np.where(track_m == FAR_M, np.maximum(line.away_m, TRACK_REACH_M), track_m)
        before = np.where(depth > 0, z, natural.z)
        bare = 0.6 * ramp(0.3, 2.0, before - z) + 0.25 * ramp(0.3, 2.0, z - before)
        bare *= self.tracks.form[segment] != STREET  # whose slopes are paved or grassed
        rough = bare * ramp(CUTTING_M + 1.5, CUTTING_M + 6, track_m) * (depth == DRY_M)
        upland = ramp(25.0, 130.0, z - line.z)
        patches = 0.62 * noise(places, 610.0) + 0.38 * noise(places, 190.0)
        woods = ramp(-0.2, 0.2, patches + 1.3 * (climate.woods - 0.5) + 0.75 * upland)
        green = climate.green + 0.2 * noise(places, 270.0) + 0.25 * ramp(DRY_M, 0.0, depth)
        built = climate.built * ramp(2400.0, 900.0, line.away_m) * (1 - 0.6 * woods) * (1 - upland)
        fields = climate.fields * (1 - woods) * ramp(18.0, 30.0, track_m) * (1 - upland)
        paved = climate.paved * ramp(700.0, 200.0, line.away_m) * (1 - woods) * ramp(6, 16, track_m)
        paved *= 1 - upland
        columns = (
            z + 0.7 * rough * noise(places, 11.0), before, depth, track_m, rail_z, segment,
            green, woods, fields, built, paved, bare, line.country,
        )  # fmt: skip
        return LandSample(*(column.reshape(np.shape(points)[:-1]) for column in columns))


def beside(poses: Table, left_m: Any, up_m: Any = 0.0, canted: bool = False) -> Table:
    """For each pose, a row of points across the track. A `left_m` may be given for each pose."""
    left, up = np.asarray(left_m), np.asarray(up_m)
    if canted:
        left, up = left + up * poses[:, 5:6], up - left * poses[:, 5:6]
    across = max(left.shape[-1:] + up.shape[-1:], key=lambda count: count != 1, default=1)
    points = np.empty((len(poses), across, 3))
    points[..., 0] = poses[:, 0:1] - left * np.sin(poses[:, 3:4])
    points[..., 1] = poses[:, 1:2] + left * np.cos(poses[:, 3:4])
    points[..., 2] = poses[:, 2:3] + up
    return points
