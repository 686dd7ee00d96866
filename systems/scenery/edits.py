"""A route author's edits: what they clear away, and which ground a change of them touches."""

from collections import Counter
from dataclasses import fields

import numpy as np

from components.columns import Table
from components.maps import PaintedSpec
from components.scenery import EditSpec, ObjectSpec, Prop, WorldPlan
from systems.scenery.kinds import KINDS, Plant
from systems.scenery.site import TileSite, TileWorks
from systems.scenery.squares import Square

EDITED = ("painted", "mounds", "objects", "clearings")
SPREAD_M = 130.0  # shores and generated streets feel a painted area from this far
THING_M = 30.0  # and a placed thing keeps others off this far, times its scale
NOTICED = 1 / 64  # of a distant square's side


def clearings_in(plan: WorldPlan, bounds: tuple[float, ...], of: str) -> Table:
    """Rows of x, y and radius for those that reach some bounds, and take such things away."""
    wanted = (c for c in plan.clearings if c.of in (of, "everything"))
    circles = np.reshape([(c.x_m, c.y_m, c.radius_m) for c in wanted], (-1, 3))
    gaps_m = np.maximum(bounds[:2] - circles[:, :2], circles[:, :2] - bounds[2:])
    return circles[gaps_m.max(axis=1) <= circles[:, 2]]


def is_building(prop: Prop) -> bool:
    """Or any other large thing."""
    kind = KINDS.get(prop.kind)
    return not (kind and (kind.small or isinstance(kind.shape, Plant)))


def clear_works(site: TileSite, works: TileWorks) -> None:
    """Takes out the plants and props that stand in a clearing."""
    plan, reach = site.land.plan, np.array((-1, -1, 1, 1)) * site.size_m
    if not plan.clearings:
        return
    bounds = tuple(site.bounds + reach)
    plants, buildings = (clearings_in(plan, bounds, of) for of in ("plants", "buildings"))

    def spared(places: Table, circles: Table) -> Table:
        gaps_m = np.linalg.norm(places[:, None, :2] - circles[:, :2], axis=2)
        return (gaps_m > circles[:, 2]).all(axis=1)

    works.plants = [rows[spared(rows[:, :3] + site.origin, plants)] for rows in works.plants]
    places = np.reshape([prop.position for prop in works.props], (-1, 3))
    large = [is_building(prop) for prop in works.props]
    kept = np.where(large, spared(places, buildings), spared(places, plants))
    works.props = [prop for prop, stays in zip(works.props, kept, strict=True) if stays]


class LandChange:
    """The edits that only one of two plans has."""

    def __init__(self, old: WorldPlan, new: WorldPlan) -> None:
        others = (field.name for field in fields(old) if field.name not in (*EDITED, "waters"))
        self.is_local = all(getattr(old, name) == getattr(new, name) for name in others)
        before, after = (Counter(s for n in EDITED for s in getattr(p, n)) for p in (old, new))
        changed = list((before - after) + (after - before))
        if not changed:  # any difference is in their order, or in the waters
            self.is_local = self.is_local and (old.painted, old.waters) == (new.painted, new.waters)
        self.shapes_land = (old.painted, old.mounds) != (new.painted, new.mounds)
        self._boxes = np.reshape([_box(spec) for spec in changed], (-1, 4))
        self._seen_afar = not all(isinstance(spec, ObjectSpec) for spec in changed)

    def touches(self, square: Square) -> bool:
        low, high, bounds = self._boxes[:, :2], self._boxes[:, 2:], square.bounds
        near = ((low < bounds[2:]) & (high > bounds[:2])).all(axis=1)
        large = (high - low).max(axis=1) > NOTICED * square.size_m + 2 * SPREAD_M
        return bool((near & (large | (square.level <= self._seen_afar))).any())

    reshapes = touches  # even a thing has its shadow or its garden painted on the ground


def _box(spec: EditSpec) -> tuple[float, ...]:
    if isinstance(spec, PaintedSpec):
        reach_m = SPREAD_M
    else:
        reach_m = THING_M * spec.scale if isinstance(spec, ObjectSpec) else spec.radius_m + THING_M
    x, y = np.ravel(spec.x_m), np.ravel(spec.y_m)
    return x.min() - reach_m, y.min() - reach_m, x.max() + reach_m, y.max() + reach_m
