"""The ground of one square: its triangles, and the pictures of its colour and relief."""

from collections.abc import Callable, Generator, Iterator
from typing import Any

import numpy as np

from components.columns import Table
from systems.core.kernel import kernel
from systems.scenery import breaklines as lines
from systems.scenery.anchors import thinned
from systems.scenery.chords import BRIDGE, STREET, TUNNEL
from systems.scenery.cover import GRIT, ROCK_SLOPES, TileCover, read_cover
from systems.scenery.gauge import fouling_triangles
from systems.scenery.land import DRY_M, Land, LandSample
from systems.scenery.noise import mix, ramp
from systems.scenery.probes import SLIGHT_M, Probes, probes_in
from systems.scenery.squares import Square

CELLS = ((64, 64, 64, 64), (64, 128, 128, 64), (64, 128, 128, 128))  # by detail and level
ROUGH_CELLS = 32  # on `low`, unless there are shores or mountains to show
CRAGGY = 0.45  # the slope of a mountain
SMALL_CELLS = 16  # of distant land in a small picture
FINEST = ((32, 16, 16, 16), (32, 32, 64, 32), (32, 64, 64, 64))  # the most cells along a mesh
COARSEST = (8, 4, 4, 4)  # and the fewest, by level
TOLERANCE = (1 / 190, 1 / 420, 1 / 700)  # of a square's side, by detail
NEAR_TOLERANCE_M = (0.6, 0.35, 0.25)
BAND = 1300  # points that are worked out in one step
CROWD = 50  # segments in a square that double the work for a point
SEGMENTS = 16  # whose earthworks are found in one step
CLEAR_M = 9.0  # the earthworks' own points are the only ones this near a track
REFINEMENTS = 4  # the most times that points are added where the ground strays
HILLY = 0.12  # a square with slopes steeper than this has a picture of its relief
STEEPEST = 2.0  # that the picture of relief can hold
FORMAT, NAMES = "4f 4f 3f", ("in_place", "in_shape", "in_soil")
Z, COARSE_Z, SLOPES, BARE, SOWN, SOIL = 2, 3, slice(4, 6), 6, 7, slice(8, 11)


class GroundPatch:
    """Whole once `build` has run out. Vertices are relative to the square's origin."""

    vertices: Table
    triangles: Table
    picture: Table
    plain: bool
    relief: Table | None = None

    def __init__(self, land: Land, square: Square, detail: int, small: bool) -> None:
        self._land, self.square, self._detail = land, square, detail
        self._cells = SMALL_CELLS if small and square.level else CELLS[detail][square.level]
        self._middle = square.origin[:2]

    def build(self, paint: Callable[[TileCover], Iterator[None]]) -> Iterator[None]:
        land, square = self._land, self.square
        cells = self._cells if self._detail else min(self._cells, ROUGH_CELLS)
        wide, steepness = yield from self._survey(cells)
        if cells < self._cells and self._is_intricate(wide, steepness):
            cells = self._cells
            wide, steepness = yield from self._survey(cells)
        found, lattice = LandSample(*(column[1:-1, 1:-1] for column in wide)), square.lattice(cells)
        slopes = _slopes(wide.z, square.size_m / cells) * (found.depth <= 0)[..., None]
        cover = TileCover(square, found, steepness, 2 * (cells if square.level else self._cells))
        if land.plan.elevation:
            cover.follow_slopes()
        yield
        yield from paint(cover)
        yield
        self.picture, self._cover, self.plain = cover.finish(land)
        if square.level and steepness.max() > HILLY:
            self.relief = (np.clip(slopes / STEEPEST, -1, 1) * 127 + 128).astype(np.uint8)
        yield
        if square.level:
            self._shape_far(lattice, found, slopes)
        else:
            yield from self._shape_near(lattice, found)

    def _survey(self, cells: int) -> Generator[None, None, tuple[LandSample, Table]]:
        """The land on a lattice with a border, and its steepness within that."""
        cell_m = self.square.size_m / cells
        wide = yield from self._sample(self.square.lattice(cells, 1), cell_m)
        return wide, np.hypot(*_slopes(wide.natural, cell_m).transpose(2, 0, 1))

    def _sample(self, points: Table, cell_m: float = 0.0) -> Generator[None, None, LandSample]:
        bands = []
        for band in self._bands(points):
            bands.append(self._land.sample(band, cell_m))
            yield
        return LandSample(*map(np.concatenate, zip(*bands, strict=True)))

    def _bands(self, points: Table) -> list[Table]:
        """A step's worth in each. Among many tracks, a point takes longer."""
        square = self.square
        segments = 0 if square.level else len(self._land.tracks.in_box(*square.bounds))
        count = points[..., 0].size * (1 + segments / CROWD) // BAND + 1
        return np.array_split(points, min(int(count), len(points)))

    def _is_intricate(self, found: LandSample, steepness: Table) -> bool:
        shore = self.square.level < 2 and found.depth.max() > DRY_M and found.depth.min() < 0
        return bool(shore or (self.square.level and np.mean(steepness > CRAGGY) > 0.03))

    def _ridges(self, z: Table, tolerance_m: float) -> Table:
        cells, level = len(z) - 1, self.square.level
        steps = cells // COARSEST[level], max(cells // FINEST[self._detail][level], 1)
        return lines.ridge_points(z, *steps, tolerance_m, seams=level > 0)

    def _shape_far(self, lattice: Table, found: LandSample, slopes: Table) -> None:
        size_m, cells = self.square.size_m, len(lattice) - 1
        tolerance_m = TOLERANCE[self._detail] * size_m
        # Shores and the line count for more, as an error there shows.
        stressed = found.z - 3 * tolerance_m * ((found.depth > 0) | (found.z < found.natural - 1))
        chosen = self._ridges(stressed, tolerance_m)
        self._triangulate(lattice[chosen], found.z[chosen])
        self.vertices[:, SLOPES] = slopes[chosen]
        self._hang_skirt(2 * tolerance_m + size_m / cells)

    def _shape_near(self, lattice: Table, found: LandSample) -> Iterator[None]:
        land, square = self._land, self.square
        chosen = self._ridges(found.natural, NEAR_TOLERANCE_M[self._detail])
        chosen[1:-1, 1:-1] &= found.track_m[1:-1, 1:-1] > CLEAR_M
        shores = lines.shore_points(lattice, found.depth, 8.0)
        points = [lattice[chosen], shores[land.tracks.nearest(shores)[0] > lines.VERGE_M]]
        segments = lines.segments_near(land, square)
        mouths = lines.portals(land, segments)
        points.append(land.underpasses.points(square.bounds))
        for first in range(0, len(segments), SEGMENTS):
            some = segments[first : first + SEGMENTS]
            points.append(lines.track_points(land, square, some, self._detail))
            yield
        if len(segments):
            points.append(lines.edge_points(land, square))
            yield
        places = self._with_portals(np.vstack(points), mouths)
        found = yield from self._sample(places)
        self._triangulate(places, found.z)
        yield
        probes = probes_in(land.tracks, square, segments)
        yield
        for _ in range(REFINEMENTS):
            if not len(more := self._lacking(probes)):
                break
            added, places = (yield from self._sample(more)), np.vstack([places, more])
            found = LandSample(*map(np.concatenate, zip(found, added, strict=True)))
            self._triangulate(places, found.z)
            yield
        steps, around = np.array([(1.2, 0), (-1.2, 0), (0, 1.2), (0, -1.2)]), list[Table]()
        for band in self._bands(places[:, None] + steps):
            around.append(land.heights(band))
            yield
        slopes = -np.diff(np.concatenate(around).reshape(-1, 2, 2))[..., 0] / 2.4
        self._dress(found, np.clip(slopes, -1.5, 1.5) * (found.depth <= 0)[:, None])
        yield
        if len(segments):
            self._open_portals(mouths)
            self._uncover(probes.only(~probes.under))
            if (land.tracks.form[segments] == TUNNEL).any():
                self._open_galleries()
            self.triangles = self.triangles[self._shown]
        self._hang_skirt(0.9)

    def _lacking(self, probes: Probes) -> Table:
        """More points, where rows did not line up and a triangle strays over a track or under."""
        drawn_m = self.heights(probes.points)
        wrong = probes.are_wrong(drawn_m)
        if not wrong.any():
            return np.zeros((0, 2))
        places = probes.points[wrong, :2]
        places = places[np.abs(self._land.heights(places) - drawn_m[wrong]) > SLIGHT_M / 2]
        return places[thinned(places, 0.3)]

    def _with_portals(self, places: Table, mouths: Table) -> Table:
        on_edge = np.abs(places - self._middle).max(axis=1) > self.square.size_m / 2 - 1e-6
        own = lines.from_portals(mouths, places)
        crowding = ((np.abs(own.real) < 2.5) & (np.abs(own.imag) < 28)).any(axis=1)
        rows = lines.portal_points(mouths)
        rows = rows[np.abs(rows - self._middle).max(axis=1) < self.square.size_m / 2 - 0.1]
        inner = np.vstack([rows, places[~(on_edge | crowding)]])
        edge = places[on_edge]
        return np.vstack([edge[thinned(edge + 0.01, 0.5)], inner[thinned(inner, 0.5)]])

    def _triangulate(self, places: Table, z: Table) -> None:
        from scipy.spatial import Delaunay

        self._mesh = Delaunay(places - self._middle)
        self.vertices = np.zeros((len(places), 11), np.float32)
        self.vertices[:, :2], self.vertices[:, Z], self.vertices[:, COARSE_Z] = (
            self._mesh.points,
            z,
            z,
        )
        self.triangles = self._mesh.simplices.astype(np.int32)  # anticlockwise

    def _dress(self, found: LandSample, slopes: Table) -> None:
        """Bare earth on the faces of earthworks, grit beside the ballast, and rock on cliffs."""
        look, vertices = self._land.look, self.vertices
        cover = read_cover(self.cover(vertices[:, :2] + self._middle))
        form = self._land.tracks.form[found.segment]
        cess = (found.track_m < lines.BANK_M + 0.4) & (form != BRIDGE)
        cess &= np.abs(found.rail_z - found.z) < 1.5
        cliff = ramp(*ROCK_SLOPES, cover.slope) * (1 - 0.7 * cover.woods)
        deep = ramp(5.0, 12.0, found.natural - found.z) * (cover.green > 0.6)
        soil = mix(np.array(look.dry_earth), look.damp_earth, ramp(0.4, 0.9, cover.green)[:, None])
        soil = mix(soil, look.rock, np.maximum(cliff, deep)[:, None])
        vertices[:, SLOPES], vertices[:, SOIL] = slopes, mix(soil, GRIT, 0.85 * cess[:, None])
        bare = np.maximum(found.bare, np.maximum(0.62 * cess, 0.7 * cliff))
        open_ground = (cover.depth < 0) & (cover.taken < 0.5)
        vertices[:, BARE] = (bare + 0.12 * (1 - cover.green)) * (
            open_ground | (cess & (form != STREET))
        )
        vertices[:, SOWN] = cover.fields

    def _open_portals(self, mouths: Table) -> None:
        """Leaves out the step up to a tunnel's cover where the trains go in."""
        corners = self.vertices[self.triangles, :3] + self.square.origin
        own = lines.from_portals(mouths, corners.mean(axis=1))
        in_mouth = (own.real > -1.2) & (own.real < 2.5) & (np.abs(own.imag) < lines.BANK_M)
        low, high = corners[..., 2].min(axis=1), corners[..., 2].max(axis=1)
        across = (low[:, None] < mouths[:, 2] + 5.2) & (high[:, None] > mouths[:, 2] + 0.2)
        self._shown = ~(in_mouth & across).any(axis=1)

    def _open_galleries(self) -> None:
        """Leaves out the side of a cutting where it passes through the tunnel beside it."""
        corners = self.vertices[self.triangles, :3] + self.square.origin
        self._shown &= ~fouling_triangles(self._land.tracks, corners, 0.05)

    def _uncover(self, probes: Probes) -> None:
        """Lowers any triangle that still strays over open track."""
        which, corners, weights = self._locate(probes.points)
        z = self.vertices[corners, Z]
        over_m = (z * weights).sum(axis=1) - probes.most_m
        lowered = np.where(
            (over_m < SLIGHT_M)[:, None], z - over_m[:, None], probes.most_m[:, None]
        )
        buried = (over_m > 0) & self._shown[which]
        np.minimum.at(self.vertices[:, Z], corners[buried], lowered[buried])

    def _hang_skirt(self, depth_m: float) -> None:
        """It hides the cracks between squares whose edges have different points."""
        simplices, rim = self._mesh.simplices, self._mesh.neighbors < 0
        if self.square.level == 0 and len(self.triangles) < len(simplices):
            rim &= self._shown[:, None]
        which, opposite = np.nonzero(rim)
        start, end = (simplices[which, (opposite + step) % 3] for step in (1, 2))
        tops, count = np.unique(np.append(start, end)), len(self.vertices)
        low_start, low_end = (count + np.searchsorted(tops, ends) for ends in (start, end))
        hem = self.vertices[tops]
        hem[:, Z : COARSE_Z + 1] -= depth_m
        self.vertices, self._hem = np.vstack([self.vertices, hem]), (tops, depth_m)
        skirt = np.column_stack([start, low_start, low_end, start, low_end, end]).reshape(-1, 3)
        if self.square.level == 0:  # it may hang over a tunnel
            corners = self.vertices[skirt, :3] + self.square.origin
            skirt = skirt[~fouling_triangles(self._land.tracks, corners)]
        self.triangles = np.vstack([self.triangles, skirt]).astype(np.int32)

    def blend_into(self, coarse_z: Callable[[Table], Table]) -> None:
        """Gives each vertex the height that it takes where the next level's ground takes over."""
        (tops, depth_m), count = self._hem, len(self._mesh.points)
        self.vertices[:count, COARSE_Z] = coarse_z(self._mesh.points + self._middle)
        self.vertices[count:, COARSE_Z] = (
            self.vertices[tops, COARSE_Z] - depth_m - self.square.size_m / 40
        )

    def _locate(self, points: Any) -> tuple[Table, Table, Table]:
        """The triangle under each point, its corners, and the weight of each."""
        edge_m = self.square.size_m / 2 - 1e-3
        places = np.ascontiguousarray((points[:, :2] - self._middle).clip(-edge_m, edge_m))
        which, weights = _walk(
            self._mesh.points, self._mesh.simplices, self._mesh.neighbors, places
        )
        return which, self._mesh.simplices[which], weights

    def heights(self, points: Table) -> Table:
        _, corners, weights = self._locate(points)
        return (self.vertices[corners, Z] * weights).sum(axis=1)

    def cover(self, points: Table) -> Table:
        """For `read_cover`."""
        last = len(self._cover) - 1
        pixels = np.clip(
            ((points[:, :2] - self._middle) / self.square.size_m + 0.5) * last, 0, last
        )
        i, j = (pixels + 0.5).astype(int).T
        return self._cover[j, i]


def _slopes(z: Table, cell_m: float) -> Table:
    """Eastward and northward, for all but a grid's border."""
    return np.dstack([z[1:-1, 2:] - z[1:-1, :-2], z[2:, 1:-1] - z[:-2, 1:-1]]) / (2 * cell_m)


@kernel
def _walk(points: Table, triangles: Table, beyond: Table, places: Table) -> tuple[Table, Table]:
    """Steps across the triangles to each place. scipy's own search starts BLAS threads."""
    which, weights, at = np.empty(len(places), np.int64), np.empty((len(places), 3)), 0
    for row in range(len(places)):
        x, y = places[row, 0], places[row, 1]
        for _ in range(len(triangles)):
            worst = 0
            for corner in range(3):
                a, b = triangles[at, (corner + 1) % 3], triangles[at, (corner + 2) % 3]
                ax, ay = points[a, 0] - x, points[a, 1] - y
                weights[row, corner] = ax * (points[b, 1] - y) - ay * (points[b, 0] - x)
                if weights[row, corner] < weights[row, worst]:
                    worst = corner
            if weights[row, worst] > -1e-9 or beyond[at, worst] < 0:
                break
            at = beyond[at, worst]
        total = 0.0
        for corner in range(3):
            weights[row, corner] = max(weights[row, corner], 1e-12)
            total += weights[row, corner]
        for corner in range(3):
            weights[row, corner] /= total
        which[row] = at
    return which, weights
