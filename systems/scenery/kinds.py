"""Every stock kind of scenery: what it looks like, and where beside the line it belongs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from systems.render.mesh import Mesh, Vertices
from systems.scenery import buildings, objects

VARIANTS = 6


@dataclass(frozen=True, slots=True)
class Plant:
    picture: str  # in `sprites.CELLS`
    height_m: float
    leaves: tuple[str, str]  # each plant has a colour between these
    bark: tuple[float, float] = (0.1, 0.25)  # 0 is nearly black, and 1 nearly white


@dataclass(frozen=True, slots=True)
class Kind:
    shape: Plant | Callable[[Mesh, int], None] | None  # None for a modder's model
    radius_m: float  # of the ground that it takes up
    nearest_m: float = 16.0  # from the outermost track to its edge
    small: bool = False  # it is drawn only near the camera
    square: bool = False  # it stands square to the line, in rows
    wooded: bool = False  # it stands mostly where the land is wooded
    sizes: tuple[float, float] = (1.0, 1.0)


def _tree(plant: Plant, radius_m: float = 1.5, nearest_m: float = 10.0) -> Kind:
    return Kind(plant, radius_m, nearest_m, wooded=True, sizes=(0.6, 1.25))


def _building(shape: Callable[[Mesh, int], None], radius_m: float) -> Kind:
    return Kind(shape, radius_m, 13.0, square=True)


KINDS = {
    "gum": _tree(Plant("gum", 18, ("#5f7444", "#7f8446"), (0.55, 1.0))),
    "ironbark": _tree(Plant("ironbark", 16, ("#556e4c", "#6e7a48"), (0.0, 0.15))),
    "broadleaf": _tree(Plant("broadleaf", 13, ("#3c5e2c", "#607834"))),
    "pine": _tree(Plant("pine", 20, ("#34503a", "#4a6238"))),
    "palm": Kind(Plant("palm", 11, ("#40602e", "#5c7036"), (0.3, 0.5)), 1, 9, sizes=(0.7, 1.2)),
    "bottle-tree": Kind(
        Plant("bottle", 10, ("#4a6234", "#5e7038"), (0.3, 0.4)), 2, sizes=(0.8, 1.2)
    ),
    "dead-tree": Kind(Plant("dead", 12, ("#888", "#888"), (0.4, 0.7)), 1, 12, sizes=(0.6, 1.2)),
    "shrub": Kind(Plant("shrub", 2.1, ("#425a32", "#6e7040")), 0.8, 6, True, sizes=(0.5, 1.5)),
    "grass-tree": Kind(
        Plant("grass-tree", 2.8, ("#56703c", "#6c7a46"), (0, 0.05)), 0.6, 6, True, sizes=(0.7, 1.2)
    ),
    "rock": Kind(objects.rock, 1.2, 5.5, True, sizes=(0.4, 1.6)),
    "termite-mound": Kind(objects.termite_mound, 0.6, 8, True, sizes=(0.6, 1.3)),
    "cattle": Kind(objects.cattle, 1.4, 15, True, sizes=(0.85, 1.05)),
    "hay-bale": Kind(objects.hay_bale, 1.0, 18, True),
    "car": Kind(objects.car, 2.3, 19, True, square=True),
    "tank": Kind(objects.tank, 2.5),
    "windmill": Kind(objects.windmill, 5.5),
    "light-tower": Kind(objects.light_tower, 1.0, 7),
    "haul-truck": Kind(objects.haul_truck, 7.0),
    "coal-heap": Kind(objects.coal_heap, 22.0, sizes=(0.7, 1.1)),
    "house": _building(buildings.house, 7.0),
    "villa": _building(buildings.villa, 6.5),
    "shed": _building(buildings.shed, 7.0),
    "shop": _building(buildings.shop, 9.0),
    "flats": _building(buildings.flats, 11.0),
    "tower": _building(buildings.tower, 15.0),
    "warehouse": _building(buildings.warehouse, 20.0),
    "station-house": _building(buildings.station_house, 17.0),
    "silo": _building(objects.silo, 11.0),
    "oil-tank": _building(objects.oil_tank, 12.0),
    "containers": _building(objects.containers, 7.0),
    "grain-terminal": _building(objects.grain_terminal, 27.0),
    "coal-loader": _building(objects.coal_loader, 10.0),
    "spoil-heap": Kind(objects.spoil_heap, 200.0),
    "dragline": Kind(objects.dragline, 25.0),
    "crane": _building(objects.crane, 14.0),
    "ship": _building(objects.ship, 95.0),
    "yacht": Kind(objects.yacht, 6.0),
    "lighthouse": Kind(objects.lighthouse, 4.0),
}


def variant_of(look: float) -> int:
    return int(look * VARIANTS) % VARIANTS


@cache
def stock_mesh(name: str, variant: int) -> Vertices:
    mesh, shape = Mesh(), KINDS[name].shape
    assert callable(shape)
    shape(mesh, variant)
    return mesh.vertices()
