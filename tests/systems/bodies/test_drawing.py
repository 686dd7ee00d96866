import math
from functools import cache

import esper
import numpy as np
import pytest

from components.body import Destination
from components.motion import Motion
from components.power import Pantograph
from components.problems import AssetChanged
from components.route import Place, Route
from components.sessions import Duty, Instruction
from components.train import Train
from components.vehicle import CarPlan
from components.view import Camera, Canvas
from components.world import Clock, Player
from game.content import body_files
from game.formats.vehicles import find_vehicle, load_vehicle
from game.play.reloading.reloader import apply_changes
from game.play.worlds import new_app
from game.ui.offscreen import offscreen_context, read_picture
from scripts.fuzzing.models import box_glb
from systems import features
from systems.bodies import placing
from systems.bodies.drawing import in_world
from systems.core.entities import resource, set_resource
from systems.core.phases import Frame, Phase
from systems.power.doors import set_doors
from systems.render.camera import CameraPlacing
from systems.render.stage import PASSES, RenderResources
from systems.track.geometry import advance, place_at, pose
from systems.track.graph import lay_route
from systems.track.plain_line import Stretch, plain_line
from systems.train.cars import set_load
from systems.train.placing import spawn_train
from systems.train.wrecks import derail
from tests.support.world import problems

SIZE = (320, 180)
context = cache(offscreen_context)


class Studio:
    """Trains against an empty sky."""

    def __init__(self, *names, curvature=0.0, speed_mps=0.0, flip=False, **attributes):
        self.app = app = new_app()
        lay_route(plain_line([Stretch(9000, curvature=curvature, cant=20 * curvature)]))
        vehicles = {name: load_vehicle(app, find_vehicle(app.content, name)) for name in set(names)}
        plans = [CarPlan(vehicles[name], flip, attributes) for name in names]
        self.train = spawn_train("", plans, place_at(resource(Route), 5), speed_mps=speed_mps)
        resource(Player).train, resource(Camera).mode = self.train, "chase"
        self.cars = esper.component_for_entity(self.train, Train).cars
        context().__enter__()  # another test may have made its own current
        self.target = context().simple_framebuffer(SIZE)
        set_resource(Canvas(context(), self.target, SIZE, "low"))
        body_files.install(app)
        features.install(app, ("systems.render.feature", "systems.bodies.feature"))
        app.system(CameraPlacing(lambda x, y: (-100.0, 0.0)), Phase.CAMERA)
        self.placed = app.systems["CarPlacing"].processor
        self.bodies = app.registry(PASSES).active["trains"].draw.__self__
        del app.registry(PASSES).active["smoke"]

    def picture(self, alpha=1.0):
        self.app.frame(Frame(0.0, 0.0, alpha))
        return np.asarray(read_picture(self.target)).astype(int)

    def car(self, index=0, alpha=1.0):
        self.placed.process(Frame(0.0, 0.0, alpha))
        return self.placed.cars[index].copy()


def changed(before, after):
    return int((np.abs(before - after).max(axis=2) > 24).sum())


def reds(picture):
    return int((picture[..., 0] > 2 * picture[..., 1:].max(axis=2) + 20).sum())


@pytest.mark.parametrize("flip", [False, True])
def test_bogies_sit_on_a_canted_curve_and_turn_with_it(flip):
    studio = Studio("coach", curvature=1 / 200, flip=flip)
    car, motion = studio.car(), esper.component_for_entity(studio.cars[0], Motion)
    pivot_m = studio.placed.design_at(0).pivot_m
    for end, turn in ((1, placing.FRONT_TURN), (-1, placing.REAR_TURN)):
        rail = pose(advance(Place(motion.segment, motion.offset_m), end * motion.facing * pivot_m))
        assert in_world(car, (end * pivot_m, 0, 0)) == pytest.approx(rail[:3], abs=0.01)
        yaw = math.atan2(car[5], car[4]) + car[turn]
        assert math.sin(yaw - rail.heading) == pytest.approx(0, abs=1e-3)
    inward = in_world(car, (0, 0, 1), 0) @ np.array([-math.sin(yaw), math.cos(yaw), 0])
    assert inward * motion.facing == pytest.approx(0.1, abs=0.01)


def test_bodies_and_wheels_move_smoothly_between_ticks():
    studio = Studio("hopper", speed_mps=20)
    studio.app.tick(3)
    start, middle, end = (studio.car(alpha=alpha) for alpha in (0, 0.5, 1))
    assert math.dist(start[:3], end[:3]) == pytest.approx(1.0, abs=0.01)
    assert middle[:4] == pytest.approx((start[:4] + end[:4]) / 2, abs=1e-3)
    assert end[placing.ROLLED] - start[placing.ROLLED] == pytest.approx(1.0, abs=0.01)


def test_an_overturned_car_falls_to_its_side():
    studio = Studio("box-van")
    upright = studio.car()
    derail(studio.cars[0], "overturned", "fell", side=1)
    studio.app.tick(40)
    roof = np.subtract(in_world(studio.car(), (0, 0, 3)), upright[placing.PLACE])
    assert roof @ upright[placing.LEFT] > 4
    assert roof[2] < 1


def test_the_car_that_the_driver_sits_in_is_not_drawn():
    studio = Studio("qr2300")
    studio.picture()
    assert studio.bodies.triangles > 0
    resource(Camera).mode = "cab"
    studio.picture()
    assert studio.bodies.triangles == 0


def test_a_very_long_train_takes_few_triangles_and_its_cars_have_their_own_numbers():
    studio = Studio("qr4000", *["hopper"] * 243)
    resource(Camera).zoom = 4
    studio.picture()
    assert 5000 < studio.bodies.triangles < 16_000
    assert len({studio.bodies._liveries.paintwork(car).number for car in studio.cars}) == 244


def test_loads_doors_and_pantographs_show():
    studio = Studio("qr-emu", "container-flat")
    resource(Camera).zoom, resource(Camera).look_yaw_rad = 1.5, -0.25
    set_load(studio.cars[1], 0.0)
    pictures = [studio.picture()]
    set_load(studio.cars[1], 50e3)
    pictures.append(studio.picture())
    esper.component_for_entity(studio.cars[0], Pantograph).height = 0.0
    pictures.append(studio.picture())
    assert changed(pictures[0], pictures[1]) > 50
    assert changed(pictures[1], pictures[2]) > 5
    opened = []
    for side in (1, -1):
        set_doors(studio.train, True, side)
        studio.app.tick(80)
        opened.append(studio.picture())
        set_doors(studio.train, False)
        studio.app.tick(80)
    assert changed(*opened) > 100


def test_numbers_count_up_from_the_files_own():
    studio = Studio("class08", "class08", "class52", "class52")
    numbers = [studio.bodies._liveries.paintwork(car).number for car in studio.cars]
    assert numbers == ["08601", "08602", "D1001", "D1002"]


def test_at_night_the_windows_and_lamps_are_lit():
    studio = Studio("class101")
    resource(Clock).start_s = 0.0
    resource(Camera).zoom = 2
    lit = studio.picture()
    studio.app.set("headlights", 0)
    unlit = studio.picture()
    assert changed(lit, unlit) > 20
    assert (unlit[..., 0] > 130).sum() > 100
    resource(Camera).mode = "rear"
    assert reds(studio.picture()) > 10


def test_a_livery_is_reloaded_and_a_broken_one_keeps_its_colours(write):
    name = "parts/livery-mine.ini"
    studio = Studio("box-van", livery="Mine")
    assert reds(studio.picture()) < 50
    assert "no such livery" in problems()[0]
    for colour, broken in (("#f00", 0), ("reddish", 1)):
        path = write(name, f"[livery]\nbody = {colour}\n")
        studio.app.emit(AssetChanged(name, str(path)))
        assert reds(studio.picture()) > 300
        assert len(problems()) == broken
    assert problems()[0].startswith(f"{path}:2: body should be a colour")


def test_a_misspelt_livery_or_model_is_forgotten_once_it_is_corrected(write):
    name, start = "rolling stock/mine/mine.ini", "[general]\nparent = hopper\n[body]\n"
    write(name, start)
    studio = Studio("mine")
    for keys, count in (("livery = bleu\nmodel = mnie.glb\n", 2), ("livery = blue\n", 0)) * 2:
        apply_changes(studio.app, [write(name, start + keys)])
        studio.picture()
        assert len(problems()) == count


def test_in_play_a_distant_model_arrives_after_the_first_picture(write):
    for name in ("near", "far"):
        write(
            f"rolling stock/{name}/{name}.ini", "[general]\nparent = hopper\n[body]\nmodel = m.glb"
        )
        write(f"rolling stock/{name}/m.glb", box_glb((3, 3, 15), (0, 2.5, 0), (255, 0, 0)))
    studio = Studio("near", *["hopper"] * 12, "far")
    stage = resource(RenderResources)
    stage.streaming = True
    assert reds(studio.picture()) > 300
    for _ in range(500):
        if studio.bodies.batches.arriving:
            studio.picture()
    assert not studio.bodies.batches.arriving and len(stage.models.loaded) == 2


def test_a_model_replaces_the_body_and_a_broken_one_is_named(write, cli):
    name = "rolling stock/mine/mine.glb"
    vehicle = "[general]\nparent = hopper\n[body]\nmodel = mine.glb\nlivery = bleu\n"
    checked = write("rolling stock/mine/mine.ini", vehicle)
    path = write(name, b"glTF broken")
    output = cli("check", checked).output
    assert "is not a glTF" in output and f"{checked}:5: there is no livery 'bleu'" in output
    studio = Studio("mine", livery="blue")
    assert reds(studio.picture()) < 50
    assert problems()[0].startswith(str(path))
    assert studio.bodies.triangles > 300  # the generated body stands in
    box = box_glb((3, 3, 15), (0, 2.5, 0), (255, 0, 0))
    studio.app.emit(AssetChanged(name, str(write(name, box))))
    assert reds(studio.picture()) > 300
    assert not problems()


def test_a_display_shows_the_trains_duty_unless_a_mod_sets_its_text():
    studio = Studio("qr-emu")
    resource(Camera).zoom = 5
    pictures = [studio.picture()]
    esper.create_entity(Duty("1A", studio.train, (Instruction("stop", "Moor on main"),)))
    pictures.append(studio.picture())
    for text in ("MOOR", "Not in service, and far too long to fit"):
        esper.add_component(studio.train, Destination(text))
        pictures.append(studio.picture())
    owner, duty, same, other = pictures
    assert changed(owner, duty) > 10 and changed(duty, other) > 10
    assert changed(duty, same) == 0


def test_a_load_is_seen_to_follow_its_mass_smoothly():
    studio = Studio("hopper")
    assert studio.car()[placing.LOAD] == 1
    set_load(studio.cars[0], 15e3)
    seen = []
    for _ in range(100):
        studio.placed.process(Frame(0.05, 0.05, 1.0))
        seen.append(studio.placed.cars[0, placing.LOAD])
    assert -0.06 < np.diff([1, *seen]).min() <= np.diff(seen).max() < 0
    assert seen[-1] == pytest.approx(0.25, abs=0.01)


def test_in_play_a_coarser_body_stands_in_while_a_new_design_is_built():
    studio = Studio("hopper")
    resource(RenderResources).streaming = True
    studio.picture()
    coach = load_vehicle(studio.app, find_vehicle(studio.app.content, "coach"))
    place = place_at(resource(Route), 7)
    resource(Camera).train = spawn_train("", [CarPlan(coach, False, {})], place)
    resource(Camera).zoom, drawn = 3, []
    while len(drawn) < 400 and max(drawn, default=0) < 1500:
        studio.picture()
        drawn.append(studio.bodies.triangles)
    assert 0 < drawn[0] < 200 and drawn[-1] > 1500
