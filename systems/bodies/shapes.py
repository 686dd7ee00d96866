"""A design becomes a model."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from systems.bodies.body_mesh import BodyMesh
from systems.bodies.design import STYLES, Design
from systems.bodies.fittings.roofs import pantograph
from systems.bodies.glazing import glazed
from systems.bodies.running_gear import running_gear
from systems.bodies.stepping import pause
from systems.bodies.styles import (
    cab_units,
    city,
    coaches,
    electrics,
    hood_units,
    open_wagons,
    shunter,
    steam,
    units,
    vans,
)
from systems.render.geometry import unit
from systems.render.mesh import LINKAGE, NORMAL, PIVOT, POSITION, Linkage, Mesh, Vertices
from systems.render.model import Model, Primitive, rigid_model

BUILDERS: dict[str, Callable[[BodyMesh, Design], None]] = {
    "hood": hood_units.hood,
    "road-switcher": hood_units.road_switcher,
    "shunter": shunter.shunter,
    "cab-unit": cab_units.cab_unit,
    "hydraulic": cab_units.hydraulic,
    "hst": cab_units.hst,
    "box-electric": electrics.box_electric,
    "modern": electrics.modern,
    "suburban": units.suburban,
    "suburban-trailer": units.suburban_trailer,
    "commuter": units.commuter,
    "railcar": units.railcar,
    "coach": coaches.coach,
    "driving-trailer": coaches.driving_trailer,
    "tram": city.tram,
    "light-rail": city.light_rail,
    "metro": city.metro,
    "metro-trailer": city.metro_trailer,
    "steam": steam.steam,
    "tender": steam.tender,
    "hopper": open_wagons.hopper,
    "open": open_wagons.open_wagon,
    "container-flat": open_wagons.container_flat,
    "tanker": vans.tanker,
    "box-van": vans.box_van,
    "brake-van": vans.brake_van,
}
FLOOR_M = 1.2  # a taller or lower body is stretched above this, so that it stays on its wheels


@lru_cache(maxsize=128)
def generated_model(design: Design, detail: int) -> Model:
    """The whole vehicle; for one with a model, only what is generated to go with that."""
    body, gear = BodyMesh(detail), BodyMesh(detail)
    if design.model:
        _model_marks(body, design)
    else:
        BUILDERS[design.style](body, design)
    if design.running_gear:
        running_gear(gear, design)
    reach, tram = design.drawn_m / 2 - 3.6, design.style == "tram"
    places = (reach - 0.8,) if tram else (-reach,)
    for x in (*places, -places[0])[: design.pantographs]:
        pantograph(
            gear, x, design.height_m - 0.05, 1 if x < 0 else -1, x != places[0], diamond=tram
        )
    style, (wheels, more) = STYLES[design.style], gear.indexed()
    solid, *hollow = glazed(Primitive(*body.indexed()), design.drawn_m)
    shell, triangles = solid.vertices, solid.triangles
    taller = (design.height_m - FLOOR_M) / (style.height_m - FLOOR_M)
    longer, wider = design.length_m / design.drawn_m, design.width_m / style.width_m
    for part in (solid, *hollow):
        _stretch(part.vertices, (longer, wider, taller))
    _stretch(wheels, (longer, 1.0, 1.0))
    marks = tuple(
        mark._replace(at=tuple(_stretched(np.array(mark.at), (longer, wider, taller)).tolist()))
        for mark in body.marks
    )
    whole = Primitive(np.vstack([shell, wheels]), np.vstack([triangles, more + len(shell)]))
    return rigid_model(whole, *hollow, marks=marks)


def _model_marks(b: Mesh, design: Design) -> None:
    """A model does not say where its lamps and chimney are, so they go where most have them."""
    end, roof = design.drawn_m / 2, STYLES[design.style].height_m
    with b.both_ends(), b.both_sides():
        b.mark("headlamp", (end - 0.2, 0.7, 1.6), (1, 0, 0), 0.1)
        b.mark("tail lamp", (end - 0.2, 0.7, 1.6), (1, 0, 0), 0.07)
    b.mark("exhaust", (0, 0, roof), size_m=0.5)
    b.mark("chimney", (end - 2.2, 0, roof), size_m=0.5)


def _stretched(points: np.ndarray, by: tuple[float, float, float]) -> np.ndarray:
    stretched = points * (by[0], by[1], 1.0)
    stretched[..., 2] += np.maximum(points[..., 2] - FLOOR_M, 0) * (by[2] - 1)
    return stretched


def _stretch(vertices: Vertices, by: tuple[float, float, float]) -> None:
    pause()
    if by == (1, 1, 1):
        return
    vertices[:, POSITION] = _stretched(vertices[:, POSITION], by)
    vertices[:, NORMAL] = unit(vertices[:, NORMAL] / by)
    on_bogie = np.isin(vertices[:, LINKAGE], (Linkage.BOGIE, Linkage.WHEEL))
    vertices[on_bogie, PIVOT.start : PIVOT.start + 2] *= by[0]
