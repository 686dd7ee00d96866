"""What covers a square of land, as a picture that painters may change before it is coloured."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from components.columns import Table
from systems.render.mesh import Point, linear
from systems.scenery.fields import PASTURE, SOWN, fields_at, from_edge_m
from systems.scenery.land import Land, LandSample
from systems.scenery.noise import flat_places, mix, ramp
from systems.scenery.squares import Square

GRIT, SNOW = (0.105, 0.108, 0.116), (0.74, 0.76, 0.8)
SHALLOWS, DEEPS = (0.030, 0.070, 0.058), (0.006, 0.040, 0.075)
INLAND = (0.020, 0.048, 0.039)  # a map's rivers and lakes
FORMATION = (0.115, 0.10, 0.088)  # the line itself, from afar
ROCK_SLOPES = 0.8, 1.15  # between these, rock takes over from grass
SHEER = 1.25  # no tree stands on a steeper slope
CLOSED_M = 35.0, 110.0  # from the track: a thick wood's floor gives way to a picture of its crowns
CROWN_LIGHT = 0.42, 1.25  # between them, and on them
HEDGE_M = 2.6  # half the width of the dark line that a hedge makes
SURF_M = 11.0  # a steep coast is bare rock up to about here
FINER = 2  # masks are drawn this much finer than the picture, to soften their edges
DRY_ALPHA = 0.4  # in the picture's alpha, roughness runs up to here; the shore is at one half
_SCALES = np.array((1.3, 1.0, 1.0, 1.0, 1.0, 1.0, 8.0, 3.0))  # of `CoverSample`, stored as bytes


class CoverSample(NamedTuple):
    green: Table
    woods: Table
    fields: Table
    built: Table
    taken: Table
    mapped: Table
    depth: Table  # of water, from -4 to 4 m
    slope: Table


def doubled(grid: Table) -> Table:
    """With a point midway between each pair."""
    finer = np.empty((2 * len(grid) - 1,) * 2, np.float32)
    finer[::2, ::2] = grid
    finer[::2, 1::2] = (finer[::2, :-2:2] + finer[::2, 2::2]) / 2
    finer[1::2] = (finer[:-2:2] + finer[2::2]) / 2
    return finer


class TileCover:
    """Arrays are by row (north) and column (east), and include the square's edges."""

    def __init__(self, square: Square, found: LandSample, slope: Table, pixels: int) -> None:
        def spread(grid: Table) -> Table:
            while len(grid) < pixels:
                grid = doubled(grid)
            return grid

        self.square, self.level, self.bounds = square, square.level, square.bounds
        self.z, self.slope, self.track_m = spread(found.z), spread(slope), spread(found.track_m)
        self.green, self.woods = spread(found.green), spread(found.woods)
        self.fields, self.built = spread(found.fields), spread(found.built)
        self.paved, self.depth = spread(found.paved), spread(found.depth)
        self._bare = spread(found.bare)
        self.taken, self.mapped = np.zeros_like(self.z), np.zeros_like(self.z)
        self.pixel_m = square.size_m / (len(self.z) - 1)
        self._places = square.lattice(len(self.z) - 1)
        self.x, self.y = self._places[..., 0], self._places[..., 1]
        self._coats: list[tuple[Table, Table, Any, float]] = []

    def follow_slopes(self) -> None:
        """Real hillsides are mostly left to the trees, and towns keep to the level ground."""
        steep = ramp(0.13, 0.3, self.slope)
        self.woods = np.maximum(self.woods, steep * ramp(20.0, 70.0, self.track_m))
        self.built *= 1 - steep
        self.paved *= 1 - steep

    def mask(self, shapes: Any, width_m: float = 0.0) -> Table:
        """How much of each pixel some shapely shapes cover. Lines are given a width."""
        import shapely

        side, scale = len(self.z) * FINER, FINER / self.pixel_m
        image = Image.new("L", (side, side))
        pen, corner = ImageDraw.Draw(image), np.subtract(self.bounds[:2], self.pixel_m / 2)
        parts = shapely.get_parts(shapely.get_parts(shapes))
        kinds = shapely.get_type_id(parts)
        areas = parts[kinds == shapely.GeometryType.POLYGON]
        areas = areas[np.argsort(-shapely.area(shapely.envelope(areas)))]  # islands after holes
        rings, owners = shapely.get_rings(areas, return_index=True)
        outer = np.diff(owners, prepend=-1) > 0
        for points, filled in zip(_outlines(rings, corner, scale), outer.tolist(), strict=True):
            pen.polygon(points, 255 * filled)
        width = max(round(width_m * scale), 1)
        for points in _outlines(parts[(kinds == 1) | (kinds == 2)], corner, scale):
            pen.line(
                points,
                min(round(255 * width_m * scale / width), 255),
                width,
                "curve" if width > 4 else None,
            )
        return np.asarray(image.reduce(FINER), np.float32) / 255

    def paint(self, mask: Table, colour: str | Point, rough: float = 0.3) -> None:
        """`rough` is how much of the grass's grain shows: 0 for asphalt."""
        self.coat(mask, linear(colour), rough)

    def coat(self, mask: Table, light: Point, rough: float) -> None:
        """As `paint`, with a colour of the land's `look`."""
        if len(which := np.flatnonzero(mask)):
            self._coats.append((which, mask.ravel()[which], light, rough))

    def wet(self, mask: Table) -> None:
        """Water that lies on the ground as it is, such as a stream."""
        if mask.any():
            shallow = np.where(mask > 0, 2.4 * mask - 1.0, -4.0)
            self.depth = np.where(self.track_m > 6, np.maximum(self.depth, shallow), self.depth)

    def finish(self, land: Land) -> tuple[Table, Table, bool]:
        """The picture, the bytes of a `CoverSample` for each pixel, and whether it is plain.

        A plain picture has no edges in it, so it may be read at the ground's vertices alone.
        """
        look, places, shape = land.look, flat_places(self._places), self.z.shape

        def noise(length_m: float) -> Table:
            return land.noise(places, length_m).astype(np.float32).reshape(shape)

        broad, fine = noise(max(47.0, 5.3 * self.pixel_m)), noise(max(9.0, 1.7 * self.pixel_m))
        height_m = self.z + 70 * broad + 30 * fine
        alpine = ramp(land.tree_line_m - 120, land.tree_line_m + 60, height_m)
        self.woods *= (1 - alpine) * ramp(SHEER, SHEER - 0.2, self.slope + 0.12 * broad)
        patchy = self.green + 0.17 * broad + 0.07 * fine - 0.3 * alpine
        albedo = _blend(look.straw, look.olive, ramp(0.05, 0.55, patchy))
        albedo = _blend(albedo, look.sward, ramp(0.5, 1.1, patchy))
        rough = np.ones(shape, np.float32)
        if alpine.any():
            moor = _blend(*look.moor, ramp(-0.45, 0.45, noise(230.0) + 0.5 * broad + 0.3 * fine))
            albedo = _blend(albedo, moor * (1 + 0.15 * fine), 0.9 * alpine)
        farmed, sown = (self.fields > 0.47) & (self.slope < 0.3) & (alpine < 0.5), 0 * rough
        if farmed.any():
            albedo[:, farmed], sown[farmed] = self._farm(land, farmed, albedo[:, farmed])
            albedo *= 1 + 0.1 * broad * farmed
        if self.paved.max() > 0.2:
            paved = ramp(0.36, 0.5, self.paved + 0.12 * broad)
            albedo, rough = _blend(albedo, GRIT, 0.9 * paved), rough - 0.7 * paved
        # Near the line woods only shade the ground. Far off it stands for the trees.
        canopy = _blend(look.dry_canopy, look.lush_canopy, ramp(0.5, 0.9, self.green))
        upland_m = land.plan.region.ground.upland_m
        if height_m.max() > upland_m - 150:
            high = ramp(-150.0, 150.0, height_m + 150 * broad - upland_m)
            canopy = _blend(canopy, look.upland_canopy, high)
        wooded = ramp(0.3, 0.6, self.woods + 0.14 * fine + 0.1 * broad) * (self.woods > 0.02)
        thick = 0.3 + 0.4 * ramp(0.6, 1.0, self.woods) * self.mapped
        thick = mix(thick, 0.96, ramp(100.0, 600.0, self.track_m))
        light = 1 + 0.3 * fine + 0.15 * broad
        if len(land.plan.map.ways) and wooded.any():
            closed = ramp(0.6, 0.9, self.woods) * ramp(*CLOSED_M, self.track_m)
            # A distant picture is too coarse for them, and a plain one is read at vertices alone.
            shown = self.level < 2 and bool(self._coats or self.depth.max() > -0.9)
            crowns = mix(*CROWN_LIGHT, ramp(-0.3, 0.35, fine) if shown else 0.5 + 0.35 * fine)
            light, thick = mix(light, crowns + 0.1 * broad, closed), mix(thick, 1.0, closed)
            rough = rough - 0.7 * closed
        albedo = _blend(albedo, canopy * light, wooded * thick)
        for which, share, colour, grain in self._coats:
            flat, grains = albedo.reshape(3, -1), rough.ravel()
            flat[:, which] = mix(flat[:, which], np.reshape(colour, (3, 1)), share)
            grains[which] = mix(grains[which], grain, share)
        albedo = self._heights(land, albedo, height_m, fine, wooded)
        if self.level:
            albedo = _blend(albedo, look.damp_earth, 0.7 * self._bare)
            albedo = _blend(
                albedo, FORMATION, np.clip(0.5 + (3 - self.track_m) / self.pixel_m, 0, 0.8)
            )
        alpha = DRY_ALPHA * rough
        if watery := self.depth.max() > -0.9:
            shore = np.clip(0.5 + self.depth / 4, 0.0, 1.0)
            albedo = _blend(
                albedo, look.sand, 0.7 * ramp(-0.7, -0.2, self.depth) * (self.level < 2)
            )
            water = _blend(SHALLOWS, DEEPS, ramp(0.5, 4.5, self.depth))
            if land.plan.waters:
                water = _blend(water, INLAND, ramp(0.5, 1.5, self.z - land.coast_m))
            albedo, alpha = (
                _blend(albedo, water, ramp(-0.2, 0.1, self.depth)),
                np.maximum(alpha, shore),
            )
        picture = _bytes([*np.sqrt(np.maximum(albedo, 0)), alpha])
        shares = (self.green, self.woods, sown, self.built, self.taken, self.mapped)
        figures = (*shares, self.depth + 4, self.slope)
        plain = not (watery or self._coats or farmed.any() or self.paved.max() > 0.2)
        return picture, _bytes(list(map(np.divide, figures, _SCALES.astype(np.float32)))), plain

    def _farm(self, land: Land, farmed: Table, grass: Table) -> tuple[Table, Table]:
        """The colours of some pixels as fields, and what grows in each."""
        found, look = fields_at(land, self._places[farmed]), land.look
        pasture, chance = land.plan.region.ground.pasture, found.chance
        sown = (chance >= pasture) & (self.slope[farmed] < 0.2)
        sown &= self.z[farmed] < land.plan.region.ground.upland_m
        crops = np.array(look.crops)[((chance * 13 % 1) ** 1.6 * len(look.crops)).astype(int)]
        grazed = mix(grass, np.reshape(look.straw, (3, 1)), 0.55 * (chance * 31 % 1) ** 3)
        colours = np.where(sown, crops.T, grazed) * (0.8 + 0.35 * (chance * 7 % 1))
        if found.hedged.any():
            line = np.clip(0.5 + (HEDGE_M - from_edge_m(land, found)) / self.pixel_m, 0, 1)
            line *= found.hedged * min(4 * HEDGE_M / self.pixel_m, 0.85)
            colours = mix(colours, np.reshape(look.lush_canopy, (3, 1)), line)
        return colours, np.where(sown, SOWN, PASTURE)

    def _heights(
        self, land: Land, albedo: Table, height_m: Table, fine: Table, wooded: Table
    ) -> Table:
        """Rock on steep slopes, by the sea and above the grass, and snow where it can lie."""
        scree = 0.55 * ramp(land.tree_line_m + 100, land.tree_line_m + 750, height_m)
        rock = ramp(*ROCK_SLOPES, self.slope + scree + 0.14 * fine) * (1 - 0.85 * wooded)
        if self.z.min() < land.coast_m + 2 * SURF_M:
            washed = ramp(SURF_M + 2, SURF_M - 2, self.z - land.coast_m + 6 * fine)
            wild = (1 - self.taken) * ramp(0.3, 0.1, self.built)
            rock = np.maximum(rock, washed * ramp(0.1, 0.18, self.slope) * wild)
        if rock.any():
            albedo = _blend(albedo, np.reshape(land.look.rock, (3, 1, 1)) * (1 + 0.3 * fine), rock)
        snow = ramp(land.snow_line_m - 60, land.snow_line_m + 100, height_m)
        if snow.any():
            lies = ramp(1.1, 0.7, self.slope + 0.2 * fine) * (1 - 0.8 * wooded)
            albedo = _blend(albedo, SNOW, snow * lies)
        return albedo


def read_cover(stored: Table) -> CoverSample:
    found = stored * (_SCALES / 255) - (0, 0, 0, 0, 0, 0, 4, 0)
    return CoverSample(*np.moveaxis(found, -1, 0))


def _blend(one: Any, other: Any, share: Table) -> Table:
    """Of colours, or pictures by channel, row and column."""
    one, other = (
        np.asarray(each, np.float32).reshape(3, 1, 1) if np.ndim(each) == 1 else each
        for each in (one, other)
    )
    return mix(one, other, share)


def _bytes(channels: list[Table]) -> Table:
    stored = np.empty((*channels[0].shape, len(channels)), np.uint8)
    for number, shares in enumerate(channels):
        stored[..., number] = shares.clip(0, 1) * 255 + 0.5
    return stored


def _outlines(lines: Any, corner: Table, scale: float) -> list[list[float]]:
    """Each line's x and y by turns, in the pixels of a mask."""
    import shapely

    figures = ((shapely.get_coordinates(lines) - corner) * scale - 0.5).ravel().tolist()
    ends = (2 * shapely.get_num_coordinates(lines).cumsum()).tolist()
    return [figures[start:end] for start, end in zip([0, *ends], ends, strict=False)]
