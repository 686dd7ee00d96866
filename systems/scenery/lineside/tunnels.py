"""Tunnel linings, and tubes with their rings, cables and lamps."""

import numpy as np

from components.route import END
from systems.render.geometry import grid_triangles
from systems.render.mesh import LAMP, OPEN, UV, Mesh, Paint, Pattern, Vertices
from systems.scenery.land import beside
from systems.scenery.lineside.bores import (
    FLOOR_M,
    LEVEL_M,
    WALL_POINTS,
    Bore,
    bore_beyond,
    bores_at,
    half_section,
    lengths_of,
    marks_between,
    wall_out_m,
    wall_points,
)
from systems.scenery.lineside.nearby import Figures, index_of
from systems.scenery.lineside.parts import UP, finer, indoors, sheet, steps, sweep
from systems.scenery.lineside.platforms import STATION_LIGHT
from systems.scenery.lineside.tube_stations import (
    SLAB,
    TILES,
    TILES_FINER,
    dado_of,
    station_fittings,
)
from systems.scenery.site import TileWorks
from systems.scenery.track_site import TrackSite

LININGS = {
    "arch": Paint("#5c5852", pattern=Pattern.MASONRY),
    "tube": Paint("#56524e", pattern=Pattern.RIBBED),
}
LAMP_EVERY_M, POOL, POOL_M = 25.0, 0.16, 3.5  # a lamp's light on the wall, and its spread
VAULT, SOOT = Paint("#d8d6d0"), Paint("#4a4744")
LAP_M = 0.4
CABLES = ("#6c2c28", "#24242a", "#5a4c78", "#77787a")
RING, BULB = Paint("#45423f"), Paint("#ffe0a8", glow=3.0)
CABLE = np.array(((0.14, 0), (0.2, 0.035), (0.14, 0.07)))  # from the wall, and up
RING_M = (6.25, 2.0, 1.0)  # between those that stand out, by detail


def linings(site: TrackSite, works: TileWorks) -> None:
    if not site.tunnel:
        return
    index, mesh = index_of(site.land), Mesh()
    lengths = lengths_of(index, site.index, site.wired)
    first, last = (bore_beyond(index, site.index, end, site.wired) for end in (0, 1))
    bores = [first, *(bore for _, _, bore in lengths), last]
    for number, (start_m, end_m, bore) in enumerate(lengths):
        marks = site.marks(LAMP_EVERY_M / (4 if site.detail else 2))[0]
        offsets = np.union1d(
            steps(site, 100.0, start_m, end_m), marks[(marks > start_m) & (marks < end_m)]
        )
        beyond = bores[number], bores[number + 2]
        for side in (1, -1):
            mesh.add(_half(site, offsets, bore, side))
            for offset_m, other in zip((start_m, end_m), beyond, strict=True):
                if other and other != bore and (bore.station or not other.station):
                    mesh.add(_headwall(site, offset_m, (bore, other), side))
    for link, offset_m, way in (("link0", 0.0, -1), ("link1", site.length_m, 1)):
        if site.segment[link] == END:
            mesh.add(_end_wall(site, offset_m, way))
    works.solids.add(site.cleared(mesh.vertices()))


def _end_wall(site: TrackSite, offset_m: float, way: int) -> Vertices:
    """The tunnel goes on a little past its buffer stop, and is walled up."""
    at, mesh = np.array([offset_m]), Mesh()
    (bore,) = bores_at(index_of(site.land), site.index, at - 0.05 * way, site.wired)
    ring = np.concatenate([wall_points(site, at, bore, side)[0, ::side] for side in (1, -1)])
    onward = ring + np.diff(site.poses(offset_m + np.array((0, 3.0 * way)))[:, :3], axis=0)
    sheet(mesh, np.stack([ring, onward])[:, [*range(len(ring)), 0]], LININGS[bore.kind])
    mesh.polygon(onward, LININGS["arch"], both_sides=True)
    return indoors(mesh.vertices(), 0.05)


def mouth(site: TrackSite, offset_m: float) -> tuple[Figures, Figures]:
    """Distances across and heights of a portal's opening, from the left wall to the right."""
    index, at = index_of(site.land), np.clip([offset_m], 0.01, site.length_m - 0.01)
    (bore,) = bores_at(index, site.index, at, site.wired)
    halves = []
    for side, opened in zip((1, -1), bore.opens, strict=True):
        out_m, up_m = half_section(index, site.index, at, bore, side)
        kept = [0, *range(WALL_POINTS - 1, len(up_m))]
        up_m = np.full(len(up_m), up_m[-1]) if opened else up_m
        halves.append(np.column_stack([side * out_m[0], up_m])[kept])
    across, up = np.vstack([halves[0], halves[1][-2::-1]]).T
    return across[None], up[None]


def _half(site: TrackSite, offsets: Figures, bore: Bore, side: int) -> Vertices:
    """One wall, or the opening in its place, with half of the roof and of the floor."""
    rings, opened = wall_points(site, offsets, bore, side), bore.opens[side < 0]
    first, floor = (WALL_POINTS - 1) * opened, Mesh()
    edge = np.stack([rings[:, 0], beside(site.poses(offsets), 0.0, FLOOR_M)[:, 0]], axis=1)
    floor.loft(edge[:, ::side], SLAB)
    if opened:  # with steps up to the other track's roof, and down to its floor
        rises_m = index_of(site.land).near(site.index).next_to(offsets, side, LEVEL_M).rise_m
        rings[:, first, 2] += np.maximum(rises_m, 0)
        floor.loft(rings[:, first : first + 2][:, ::side], LININGS[bore.kind])
        if rises_m.min() < -0.05:
            below = rings[:, 0] + np.outer(np.minimum(rises_m, 0), UP)
            floor.loft(np.stack([below, rings[:, 0]], axis=1)[:, ::side], LININGS[bore.kind])
    parts = [indoors(floor.vertices(), 0.02)]
    along_m = offsets + site.segment["km0"] * 1000 % 128
    round_m = np.append(0, np.cumsum(np.linalg.norm(np.diff(rings[0], axis=0), axis=1)))
    figures = np.zeros((*rings.shape[:2], 4))  # along, round, open, lamp
    figures[..., 0], figures[..., 1] = along_m[:, None], round_m
    if bore.station:
        figures[..., 3] = STATION_LIGHT * np.array((0.15, 0.7, 0.95, 1.15, 1.2, 0.95, 0.75, 0.65))
        figures[..., :2] *= TILES_FINER
        bands = [(0, 1, SOOT), (1, 2, dado_of(bore.station)), (2, 3, TILES), (3, 7, VAULT)]
    else:
        metres = (
            offsets / site.length_m * (site.segment["km1"] - site.segment["km0"])
            + site.segment["km0"]
        )
        away_m = np.abs((metres * 1000 + LAMP_EVERY_M / 2) % LAMP_EVERY_M - LAMP_EVERY_M / 2)
        pools = POOL / (1 + (away_m / POOL_M) ** 2) * (2.5 if bore.kind == "tube" else 1.0)
        spread = (0.2, 0.5, 0.8, 1.0, 0.9, 0.7, 0.55, 0.45) if side > 0 else np.full(8, 0.45)
        figures[..., 2] = 0.8 * site.daylight(offsets)[:, None]
        figures[..., 3] = np.outer(pools, spread)
        bands = [(0, 7, LININGS[bore.kind])]
    for low, high, paint in bands:
        if high > first:
            band, mesh = slice(max(low, first), high + 1), Mesh()
            mesh.loft(rings[:, band][:, ::-side], paint, smooth=not opened)
            parts.append(vertices := mesh.vertices())
            vertices[:, [UV.start, UV.start + 1, OPEN, LAMP]] = grid_triangles(
                figures[:, band][:, ::-side]
            )
    return np.concatenate(parts)


def _headwall(site: TrackSite, offset_m: float, bores: tuple[Bore, Bore], side: int) -> Vertices:
    """Closes the step between two shapes of tunnel."""
    mesh, station = Mesh(), bores[0].station
    rings = np.concatenate([wall_points(site, np.array([offset_m]), bore, side) for bore in bores])
    if bores[0].opens[side < 0] and bores[1].opens[side < 0]:
        rings = rings[:, WALL_POINTS:]
    elif bores[0].opens[side < 0] or bores[1].opens[side < 0]:
        opened = rings[int(bores[1].opens[side < 0])]
        opened[WALL_POINTS - 1] = opened[WALL_POINTS]
        out = opened[WALL_POINTS] - opened[-1]  # it laps over the other track's
        half_m = float(np.linalg.norm(out))
        opened[: WALL_POINTS + 1] += out / half_m * np.clip(half_m - 2.0, 0, LAP_M)
    sheet(mesh, rings, TILES if station else LININGS[bores[0].kind])
    if station:
        return indoors(finer(mesh.vertices(), TILES_FINER), STATION_LIGHT * 0.8)
    return indoors(mesh.vertices(), 0.03)


def fittings(site: TrackSite, works: TileWorks) -> None:
    if not site.tunnel:
        return
    for start_m, end_m, bore in lengths_of(index_of(site.land), site.index, site.wired):
        mesh, ends = Mesh(), (start_m, end_m)
        if bore.station:
            station_fittings(site, works, mesh, ends, bore)
        else:
            _running_fittings(site, mesh, ends, bore)
        light = STATION_LIGHT if bore.station else 0.07
        works.details.add(site.cleared(indoors(mesh.vertices(), light)))


def _running_fittings(site: TrackSite, mesh: Mesh, ends: tuple[float, float], bore: Bore) -> None:
    offsets, tube = steps(site, 12.5, *ends), bore.kind == "tube"
    poses, lamps = site.poses(offsets), marks_between(site, LAMP_EVERY_M, ends)
    rings = marks_between(site, RING_M[site.detail], ends)
    cable = CABLE[:: 1 if site.detail else 2]
    for side, opened in zip((1, -1), bore.opens, strict=True):
        if opened:
            continue
        wall_m = wall_out_m(site, offsets, bore, side, 1.3)
        for number, colour in enumerate(CABLES[::side] if tube else CABLES[1:3]):
            up_m = 1.3 + 0.19 * number + cable[:, 1]
            sweep(mesh, poses, side, wall_m - cable[:, 0], up_m, Paint(colour))
        if len(lamps) and (side > 0 or bore.opens[0]):
            out_m = wall_out_m(site, lamps, bore, side, 3.3) - 0.15
            for at in beside(site.poses(lamps), side * out_m, 3.3)[:, 0]:
                mesh.box(at, (0.22, 0.22, 0.14), BULB)
        if tube and len(rings):
            outer = wall_points(site, rings, bore, side)[:, 1:]
            inner = outer + 0.035 * (beside(site.poses(rings), 0.0, 2.2) - outer)
            faces = np.stack([outer[:, :-1], outer[:, 1:], inner[:, 1:], inner[:, :-1]], axis=2)
            mesh.quads(np.concatenate([faces, faces[:, :, ::-1]]), RING)
