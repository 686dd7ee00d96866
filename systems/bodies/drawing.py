"""Draws every car: one call for each design and level of detail that is in sight."""

import math

import esper
import numpy as np

from components.columns import Table
from components.train import Train
from components.vehicle import Car
from components.view import Camera, Head, Lighting, Seat
from systems.bodies import placing
from systems.bodies.batches import CarBatch, CarBatches, ShadedModels
from systems.bodies.body_mesh import CLOSE
from systems.bodies.cars import CarPlacing
from systems.bodies.lingering import Lingering
from systems.bodies.livery_cache import LiveryCache
from systems.bodies.moving_parts import car_poses
from systems.bodies.seats import without_cab
from systems.core.entities import resource
from systems.render.camera import watched_train
from systems.render.mesh import FAR, NEAR, Point
from systems.render.model_drawing import LIVERY_UNIT, draw_model
from systems.render.shaders import set_uniform
from systems.render.stage import RenderResources, View

# For each preset and level of detail: the pixels that a metre must cover for it to be used, and
# the distance beyond which no zoom brings it back
PIXELS_PER_M = np.array(((0.45, 6.5, 17.0, 1.0), (0.25, 2.5, 9.0, 19.0), (0.15, 1.5, 5.0, 11.0)))
FURTHEST_M = np.array(
    ((1200.0, 220.0, 65.0, 0.0), (3000.0, 700.0, 200.0, 80.0), (6000.0, 1500.0, 500.0, 160.0))
)
SHADOW_REACHES_M = np.array((700.0, 160.0, 45.0, 0.0))
WRITING_PIXELS_PER_M = 8.0
HEADLAMP_RGB, TAIL_LAMP_RGB = (1.0, 0.92, 0.74), (1.0, 0.08, 0.05)
GLARE_M = 5.0  # for each metre of a lamp's radius


class Bodies:
    def __init__(self, stage: RenderResources, placed: CarPlacing, liveries: LiveryCache) -> None:
        self._stage, self._placed, self._liveries = stage, placed, liveries
        self.batches = CarBatches(stage, placed)
        self.lingering = Lingering(placed, liveries, self.batches)
        self._close: list[tuple[CarBatch, Table]] = []  # with its instances, nearest first
        self._blending: list[tuple[CarBatch, Table]] = []
        self.triangles = 0  # in the last picture

    def draw(self, view: View) -> None:
        placed, self._close, self._blending = self._placed, [], []
        if not placed.entities:
            return
        self.batches.refresh()
        own = -1 if view.shadow else cab_row()
        detail = view.preset.detail
        reaches_m = np.minimum(view.pixels_per_rad / PIXELS_PER_M[detail], FURTHEST_M[detail])
        groups = placing.choose_cars(
            placed.cars, placed.figures, view.eye, view.planes,
            SHADOW_REACHES_M if view.shadow else reaches_m, own,
        )  # fmt: skip
        self.triangles = 0
        if self.lingering.trains:
            self._draw_lingering(view, SHADOW_REACHES_M if view.shadow else reaches_m)
        self._liveries.bind()
        for group, instances in groups:
            batch = self.batches.get(group)
            self._draw_models(view, batch.models, instances, blended=False)
            if batch.blending and not view.shadow:
                self._blending.append((batch, instances))
            if group % placing.DETAILS != FAR and not view.shadow:
                self._close.append((batch, instances))
        if not view.shadow:
            self._draw_from_cab(view, own)
            self._shine(view, own, reaches_m[NEAR])
            self.batches.advance(view, reaches_m)

    def _draw_lingering(self, view: View, reaches_m: Table) -> None:
        dt_s = None if view.shadow else view.frame.sim_dt_s
        for train, batch, cars in self.lingering.in_view(view.eye, view.planes, reaches_m, dt_s):
            self.lingering.bind(train)
            self._draw_models(view, batch.models, cars, blended=False, shown=train.shown)

    def draw_blended(self, view: View) -> None:
        """Lettering, the shade under each car where there are no shadows, and then glass."""
        self.batches.finish(view)
        if not self._close and not self._blending:
            return
        program = view.program("writing")
        set_uniform(program, "liveries", LIVERY_UNIT)
        self._liveries.bind()
        signed = (
            cars[:, placing.LIVERY] for batch, cars in self._close if batch.markings.has_display
        )
        self._liveries.show_destinations([int(row) for rows in signed for row in rows])
        self._liveries.letters.use(0)
        reach_m = view.pixels_per_rad / WRITING_PIXELS_PER_M
        for batch, instances in self._close:
            legible = sum(math.hypot(*at) < reach_m for at in instances[:, placing.PLACE].tolist())
            markings = batch.markings
            markings.fill(instances)
            if markings.writing and legible:
                markings.writing.draw(program, instances=legible)
            if not view.preset.shadow_px:
                markings.footprint.draw(view.program("footprint"), instances=len(instances))
        for batch, instances in reversed(self._blending):
            self._draw_models(view, batch.blending, instances, blended=True)

    def _draw_from_cab(self, view: View, own_row: int) -> None:
        """The bonnet or boiler of the car that the camera is inside."""
        seat, head, placed = resource(Seat), resource(Head), self._placed
        if own_row >= 0 and seat.cab_m and head.in_seat and not head.own_eye:
            index = placed.index[seat.car]
            car = placed.cars[index : index + 1].copy()
            car[:, placing.PLACE] -= view.eye
            body = self.batches.of_car(index, CLOSE if view.preset.detail else NEAR).generated
            for end in without_cab(body, seat.cab_m):
                if _may_show(view, car[0].tolist(), end.bounds.tolist()):
                    self.triangles += draw_model(view, end, car.astype(np.float32), "CAR")

    def _draw_models(
        self, view: View, models: ShadedModels, cars: Table, blended: bool, shown: float = 1.0
    ) -> None:
        fading = {"shown": shown} if shown < 1 else {}
        for model, defines in models:
            defines, poses = (*defines, "FADING") if fading else defines, car_poses(model, cars)
            self.triangles += draw_model(
                view, model, cars, *defines, poses=poses, blended=blended, **fading
            )

    def _shine(self, view: View, own_row: int, near_m: float) -> None:
        """A halo for each lit lamp that faces the eye."""
        placed, dark = self._placed, 1 - resource(Lighting).daylight
        for index, end, level in placed.lit:
            car = placed.cars[index].tolist()
            x, y, z = (view.eye - car[placing.PLACE]).tolist()
            range_m = max(math.hypot(x, y, z), 1.0)
            aim = end * (x * car[4] + y * car[5] + z * car[6]) / range_m
            if aim < 0.1 or placed.figures["row"][index] == own_row:
                continue
            kind, colour = ("headlamp", HEADLAMP_RGB) if level > 0 else ("tail lamp", TAIL_LAMP_RGB)
            strength = abs(level) * aim * aim * (0.45 + 0.55 * dark)
            detail = NEAR if range_m < near_m else FAR  # a simpler nose holds its lamps elsewhere
            for mark in self.batches.of_car(index, detail).generated.marks:
                if mark.kind == kind and mark.facing[0] * end > 0:
                    glow = [part * strength for part in colour]
                    self._stage.glare(in_world(car, mark.at), glow, mark.size_m * GLARE_M)


def _may_show(view: View, car: list[float], box: list[list[float]]) -> bool:
    """Whether a box of a body is not wholly beyond a side of the view. `car` is from the eye."""
    axes = [in_world(car, axis, 0.0) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
    normals = view.planes[:, :3] @ np.array([*axes, car[placing.PLACE]]).T
    furthest = np.maximum(normals[:, :3] * box[0], normals[:, :3] * box[1]).sum(axis=1)
    return bool((furthest + normals[:, 3] > 0).all())


def in_world(car: list[float] | Table, at: Point, origin: float = 1.0) -> Point:
    """A point of a car's body, or with `origin` 0 a direction."""
    (px, py, pz), (fx, fy, fz), (lx, ly, lz) = (
        car[placing.PLACE],
        car[placing.FORWARD],
        car[placing.LEFT],
    )
    x, y, z = at
    return (
        origin * px + fx * x + lx * y + (fy * lz - fz * ly) * z,
        origin * py + fy * x + ly * y + (fz * lx - fx * lz) * z,
        origin * pz + fz * x + lz * y + (fx * ly - fy * lx) * z,
    )


def cab_row() -> int:
    """The row of the car that the camera is inside, or -1."""
    if resource(Camera).mode == "passenger" and esper.entity_exists(resource(Seat).car):
        return esper.component_for_entity(resource(Seat).car, Car).row
    entity = watched_train() if resource(Camera).mode == "cab" else 0
    if not entity:
        return -1
    train = esper.component_for_entity(entity, Train)
    return esper.component_for_entity(train.cab or train.cars[0], Car).row
