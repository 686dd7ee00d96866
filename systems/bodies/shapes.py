"""A design becomes a mesh."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from systems.bodies.design import STYLES, Design
from systems.bodies.fittings import pantograph
from systems.bodies.mesh import JOINT, NORMAL, PIVOT, POSITION, Builder, Mesh, unit
from systems.bodies.paints import Joint
from systems.bodies.running_gear import running_gear
from systems.bodies.styles import cab_units, diesels, passenger, steam, wagons

BUILDERS: dict[str, Callable[[Builder, Design], None]] = {
    "hood": diesels.hood,
    "road-switcher": diesels.road_switcher,
    "shunter": diesels.shunter,
    "cab-unit": cab_units.cab_unit,
    "hydraulic": cab_units.hydraulic,
    "box-electric": cab_units.box_electric,
    "modern": cab_units.modern,
    "hst": cab_units.hst,
    "suburban": passenger.suburban,
    "railcar": passenger.railcar,
    "driving-trailer": passenger.driving_trailer,
    "tram": passenger.tram,
    "coach": passenger.coach,
    "suburban-trailer": passenger.suburban_trailer,
    "steam": steam.steam,
    "tender": steam.tender,
    "hopper": wagons.hopper,
    "open": wagons.open_wagon,
    "container-flat": wagons.container_flat,
    "tanker": wagons.tanker,
    "box-van": wagons.box_van,
    "brake-van": wagons.brake_van,
}
FLOOR_M = 1.2  # a taller or lower body is stretched above this, so that it stays on its wheels


@lru_cache(maxsize=128)
def generated_mesh(design: Design, detail: int) -> Mesh:
    """The whole vehicle; for one with a model, only what is generated to go with that."""
    body, gear = Builder(detail), Builder(detail)
    if design.model:
        _model_marks(body, design)
    else:
        BUILDERS[design.style](body, design)
    if design.running_gear:
        running_gear(gear, design)
    reach = design.drawn_m / 2 - 3.6
    places = (reach - 0.8,) if design.style == "tram" else (-reach,)
    for x in (*places, -places[0])[: design.pantographs]:
        pantograph(gear, x, design.height_m - 0.05, 1 if x < 0 else -1, spare=x != places[0])
    style, mesh = STYLES[design.style], body.finish()
    taller = (design.height_m - FLOOR_M) / (style.height_m - FLOOR_M)
    _stretch(mesh, (1.0, design.width_m / style.width_m, taller))
    mesh.quads = np.concatenate([mesh.quads, gear.finish().quads])
    _stretch(mesh, (design.length_m / design.drawn_m, 1.0, 1.0))
    return mesh


def _model_marks(b: Builder, design: Design) -> None:
    """A model does not say where its lamps and chimney are, so they go where most have them."""
    end, roof = design.drawn_m / 2, STYLES[design.style].height_m
    with b.both_ends(), b.both_sides():
        b.mark("headlamp", (end - 0.2, 0.7, 1.6), (1, 0, 0), 0.1)
        b.mark("tail lamp", (end - 0.2, 0.7, 1.6), (1, 0, 0), 0.07)
    b.mark("exhaust", (0, 0, roof), size_m=0.5)
    b.mark("chimney", (end - 2.2, 0, roof), size_m=0.5)


def _stretch(mesh: Mesh, by: tuple[float, float, float]) -> None:
    def moved(points: np.ndarray) -> np.ndarray:
        stretched = points * (by[0], by[1], 1.0)
        stretched[..., 2] += np.maximum(points[..., 2] - FLOOR_M, 0) * (by[2] - 1)
        return stretched

    quads = mesh.quads
    quads[..., POSITION] = moved(quads[..., POSITION])
    quads[..., NORMAL] = unit(quads[..., NORMAL] / by)
    on_bogie = np.isin(quads[..., JOINT], (Joint.BOGIE, Joint.WHEEL))
    quads[on_bogie, PIVOT.start : PIVOT.start + 2] *= by[0]
    mesh.marks = [mark._replace(at=tuple(moved(np.array(mark.at)).tolist())) for mark in mesh.marks]
