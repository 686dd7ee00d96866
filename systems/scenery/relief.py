"""The land before the line is cut through it: measured or generated, to agree with the rails."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components.columns import Table
from components.scenery import WorldPlan
from systems.scenery import hills
from systems.scenery.anchors import Anchors, Outlying, Posts, thinned
from systems.scenery.chords import BRIDGE, OPEN, ROOM_M, STREET, TUNNEL, TrackChords
from systems.scenery.climate import NO_WATER_M, Climate, Countryside
from systems.scenery.earthworks import FORMATION_M, STREET_M
from systems.scenery.heights import measured
from systems.scenery.mounds import mound_rows, raised_by
from systems.scenery.noise import Noise, flat_places, mix, ramp
from systems.scenery.valleys import Valley, carve, valleys_under
from systems.track.geometry import place_at

ANCHOR_M = 30.0
HILL_M = 19.0  # of generated land over a tunnel
SUNK_M, RAISED_M = 5.5, 4.0  # a tunnel or bridge this far from the open track's level needs no more
HIGHEST_BANK_M, DEEPEST_CUTTING_M = 18.0, 40.0  # beyond these a bridge or a tunnel arises
FLYOVER_M = 4.0  # track this far above another crosses it on a bridge
MEASURED_REACH_M = 190.0  # further than this from the track, measured land is left as it is
BELIEVED_M = 9.0  # the most of the gap between rail and measured ground that is left to earthworks
CITY = 0.6  # how built up it is
HEADROOM_M = 5.5  # under a bridge
FLAT_KINDS, FLAT_KM = ("station", "yard", "crossing", "mine", "port"), 0.13


class Natural(NamedTuple):
    z: Table  # under water, of its bed
    level_m: Table  # of any water near by
    line: Outlying
    climate: Climate


class Relief:
    """It is whole when its `steps` have ended."""

    def __init__(self, tracks: TrackChords, plan: WorldPlan, coasts: Table) -> None:
        """`coasts` are points on the shores of large waters, where generated hills come down."""
        self._tracks, self._plan, self.noise = tracks, plan, Noise(plan.world.seed)
        self.steps = self._shape(tracks, plan, coasts)

    def _shape(self, tracks: TrackChords, plan: WorldPlan, coasts: Table) -> Iterator[None]:
        self.countryside = Countryside(tracks, plan)
        self._mounds = mound_rows(plan)
        self._valleys: list[Valley] = []
        self._valley_boxes = np.zeros((0, 3))
        yield
        flyovers = self._raise_flyovers()
        yield
        ground_m, apart = self._ground_at_segments(flyovers)
        posts = self.countryside.posts.copy()
        posts[:, 2] += (ground_m - tracks.middles[:, 2])[self.countryside.segments]
        self.posts = Posts(posts)
        if len(coasts):
            line, extra = self.posts.seen_from(coasts), np.zeros((len(coasts), 4))
            self.posts = Posts(np.vstack([posts, np.column_stack([coasts, line.z, extra])]))
        self._generated = self._anchor_generated(ground_m, apart)
        yield
        self._measured = self._anchor_measured() if plan.elevation else None
        yield
        bridges = [run for run in tracks.runs(BRIDGE) if not apart[run[0]]]
        if plan.elevation:
            trust = measured(plan.elevation, flat_places(tracks.middles), self.noise)[1]
            bridges = [run for run in bridges if trust[run[0]] < 1e-3]
        self._valleys = valleys_under(tracks, bridges, self._survey, plan.map.ways)
        boxes = [(v.middle.real, v.middle.imag, v.reach_m + 2 * v.half_m) for v in self._valleys]
        self._valley_boxes = np.reshape(boxes, (-1, 3))
        high = tracks.middles[:, 2] - self.at(flat_places(tracks.middles)).z > HIGHEST_BANK_M
        tracks.reform(np.where(high & (tracks.form == OPEN), BRIDGE, tracks.form))

    def at(self, places: Table, cell_m: float = 0.0) -> Natural:
        """What is smaller than `cell_m` may be left out."""
        line, noise = self.posts.seen_from(places), self.noise
        climate = self.countryside.at(line.country)
        (z, trust), level_m = np.zeros((2, len(places))), np.full(len(places), NO_WATER_M)
        if self._measured:
            z, trust = measured(self._plan.elevation, places, noise)
            z += self._measured.pull(places, MEASURED_REACH_M)[0]
        if np.any(trust < 1 - 1e-6):
            lift_m, flat = self._generated.pull(places)
            made = line.z + lift_m + hills.ranges(noise, places, line, climate)
            made += hills.knolls(noise, places, line, climate) * ramp(0.7, 0.0, flat)
            z = mix(made, z, trust)
        z += raised_by(self._mounds, places, cell_m)
        if self.countryside.has_water:
            z, level_m = hills.with_shores(noise, places, line, climate, z)
        near = _touching(self._valley_boxes, places, cell_m)
        carve([self._valleys[number] for number in near], places, z, level_m)
        return Natural(z, level_m, line, climate)

    def _survey(self, places: Table) -> tuple[Table, Table, Table]:
        found = self.at(places)
        return found.z, found.level_m, found.climate.built

    def _raise_flyovers(self) -> Table:
        """Track that passes over other open track is on a bridge, whatever the route says."""
        tracks = self._tracks
        points = np.linspace(tracks.table[:, :3], tracks.table[:, 3:6], 5)
        above = (tracks.beside_gauge(points, FLYOVER_M, 1e4, False, 3.5) < 3.5).any(axis=0)
        over = np.isin(np.arange(len(tracks.form)), tracks.segment[above])
        tracks.reform(np.where(over & (tracks.form != TUNNEL), BRIDGE, tracks.form))
        return over

    def _ground_at_segments(self, flyovers: Table) -> tuple[Table, Table]:
        """The general level of generated land at each segment, and which stand apart from it.

        In a town or a network, a tunnel well below the open track around it is a tube under flat
        ground, and a bridge well above stands on it. Any other has a hill or a valley made for it.
        """
        tracks = self._tracks
        ground_m, apart = tracks.middles[:, 2] - FORMATION_M, np.zeros(len(tracks.form), bool)
        outdoors = (tracks.form == OPEN) | (tracks.form == STREET)
        if not outdoors.any():
            apart = tracks.form == TUNNEL
            return ground_m + apart * HILL_M / 1.5, apart
        pits = self._pits(outdoors)
        surface = tracks.middles[outdoors & ~pits]
        surface = surface[thinned(surface, 150.0)] - (0, 0, FORMATION_M)
        posts = Posts(np.column_stack([surface, np.zeros((len(surface), 4))]))
        around_m = posts.seen_from(flat_places(tracks.middles[pits])).z
        ground_m[pits], apart[pits] = np.maximum(ground_m[pits], around_m), True
        country = Posts(self.countryside.posts).seen_from(flat_places(tracks.middles)).country
        town = (self.countryside.at(country).built > CITY) | self.countryside.by_traffic | flyovers
        for form, way, least_m in ((TUNNEL, -1, SUNK_M), (BRIDGE, 1, RAISED_M)):
            for first, last in tracks.runs(form):
                run = slice(first, last + 1)
                around_m = posts.seen_from(flat_places(tracks.middles[run])).z
                gaps_m = way * (ground_m[run] - around_m)
                mode = tracks.route.tracks[tracks.route.segments["track"][first]].mode
                urban = form == TUNNEL and mode in ("subway", "tram")
                clear = gaps_m.max() > least_m and gaps_m.min() > -least_m / 2
                if urban or (clear and town[run].any()):
                    ground_m[run], apart[run] = ground_m[run] - way * np.maximum(gaps_m, 0), True
        return ground_m, apart

    def _pits(self, outdoors: Table) -> Table:
        """Where a network's underground railway is open to the sky, just outside a tunnel."""
        tracks, route = self._tracks, self._tracks.route
        subway = np.array([track.mode == "subway" for track in route.tracks])
        pits = outdoors & subway[route.segments["track"]] & (tracks.portal_m.min(axis=1) < ROOM_M)
        return pits & (self.countryside.by_traffic and (outdoors & ~pits).any())

    def _anchor_points(self) -> tuple[Table, Table, Table]:
        """Places on the formation, with the segment of each and whether it should be flat there."""
        tracks, route = self._tracks, self._tracks.route
        form = tracks.form[tracks.segment]
        chosen = thinned(tracks.centres, ANCHOR_M, form, tracks.centres[:, 2] // 4)
        points, segments = tracks.centres[chosen], tracks.segment[chosen]
        points[:, 2] -= np.where(form[chosen] == STREET, STREET_M, FORMATION_M)
        flat = tracks.form == STREET
        sites = [(p.track, p.from_km, p.to_km) for p in route.platforms]
        sites += [(m.track, m.km, m.km) for m in route.landmarks if m.kind in FLAT_KINDS]
        for track, low, high in sites:
            ends = (place_at(route, km, track).segment for km in (low - FLAT_KM, high + FLAT_KM))
            flat[next(ends) : next(ends) + 1] = True
        cells = np.floor(tracks.centres[:, :2] / ANCHOR_M) @ (1e7, 1.0)
        return points, segments, np.isin(cells[chosen], cells[flat[tracks.segment]])

    def _anchor_generated(self, ground_m: Table, apart: Table) -> Anchors:
        tracks, (points, segments, flat) = self._tracks, self._anchor_points()
        hill, apart = (tracks.form[segments] == TUNNEL) & ~apart[segments], apart[segments]
        wanted_m = np.where(apart, ground_m[segments], points[:, 2] + hill * HILL_M)
        lift_m = wanted_m - self.posts.seen_from(flat_places(points)).z
        flatness = np.where(hill, 0.45, flat | apart)
        return Anchors(points, lift_m, flatness, np.where(apart, 0.1, 1.0))

    def _anchor_measured(self) -> Anchors:
        """Data is metres out, and reads roofs and treetops, so the land meets the rail halfway."""
        tracks, grids = self._tracks, self._plan.elevation
        z, trust = measured(grids, flat_places(tracks.middles), self.noise)
        above_m = (tracks.middles[:, 2] - z) * (trust > 0.99) * (tracks.form == OPEN)
        arisen = [above_m > HIGHEST_BANK_M, above_m < -DEEPEST_CUTTING_M]
        tracks.reform(np.select(arisen, [BRIDGE, TUNNEL], tracks.form))
        points, segments, flat = self._anchor_points()
        z, trust = measured(grids, flat_places(points), self.noise)
        gap_m, form = (points[:, 2] - z) * (trust > 0), tracks.form[segments]
        left_m = np.sign(gap_m) * np.clip(0.55 * (np.abs(gap_m) - 1.0), 0, BELIEVED_M) * ~flat
        lifts = [0.0, np.minimum(gap_m - HEADROOM_M, 0.0)]
        lift_m = np.select([form == TUNNEL, form == BRIDGE], lifts, gap_m - left_m)
        return Anchors(points, lift_m, flat, np.where(form == STREET, 3.0, 1.0))


def _touching(circles: Table, places: Table, cell_m: float) -> Table:
    """The numbers of the rows of x, y and radius that may reach some places."""
    if not len(circles) or not len(places):
        return np.zeros(0, int)
    (x, y), radii = places.T, circles[:, 2:3]
    low, high = (x.min(), y.min()), (x.max(), y.max())
    near = (circles[:, :2] + radii > low) & (circles[:, :2] - radii < high)
    return np.flatnonzero(near.all(axis=1) & (circles[:, 2] > 2 * cell_m))
