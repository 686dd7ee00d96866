import math

import esper
import numpy as np
import pytest

from components.route import Route, Segment
from components.scenery import Prop
from systems.core.entities import resource
from systems.core.snapshot import state_hash
from systems.render.stage import RenderResources
from systems.scenery.pacing import Allowance
from systems.scenery.pool import POOL_SIZE, RECYCLE_M
from systems.track.geometry import place_at, pose
from tests.support.world import Outlook, changed, standing


def fly_to(outlook, km):
    x, y, z, *_ = pose(place_at(resource(Route), km))
    outlook.camera.eye = (x, y, z + 30)
    outlook.follow()


@pytest.mark.usefixtures("near_horizon")
def test_the_pool_and_the_entities_are_level_after_many_jumps():
    outlook = Outlook("gladstone-moura")
    outlook.follow()
    entities = set(esper.get_entities())
    for number in range(5):
        outlook.jump(3 + number * 61 % 170, (1, -1)[number % 2])
        outlook.follow()
        assert 0 < len(standing()) < POOL_SIZE
        assert max(math.dist(p.position, outlook.camera.eye) for p in standing()) < RECYCLE_M + 250
    assert set(esper.get_entities()) == entities
    assert len(esper.get_component(Prop)) == POOL_SIZE
    listed = [entity for _, segment in esper.get_component(Segment) for entity in segment.scenery]
    assert len(listed) == len(set(listed)) == len(standing())


@pytest.mark.parametrize("way", (1, -1))
def test_scenery_is_recycled_from_behind_to_500_m_ahead(way):
    outlook = Outlook("gladstone-moura", 30)
    outlook.camera.mode = "free"
    for _ in range(100):  # what cannot be seen yet is built a little in each frame
        outlook.follow()
    entities, starts, tiles = set(esper.get_entities()), resource(Route).segments["km0"], []
    for km in 30 + way * np.arange(0, 0.8, 0.004):
        fly_to(outlook, km)
        ahead = [way * (starts[prop.segment] + 0.05 - km) for prop in standing()]
        assert 0.33 < max(ahead) < 0.6 and -0.65 < min(ahead) < -0.33
        tiles.append(len(outlook.surroundings.tiles))
    assert set(esper.get_entities()) == entities
    assert max(tiles) < min(tiles) + 20


def test_the_first_picture_after_a_jump_is_complete_and_the_same_on_each_visit():
    outlook = Outlook("harbour-line", 7.2)
    first = outlook.picture()
    outlook.jump(26, -1)
    at_once = outlook.picture()
    for _ in range(150):
        outlook.follow()
    assert changed(at_once, outlook.picture()) == 0 < 0.3 < changed(first, at_once)
    outlook.jump(7.2)
    assert changed(first, outlook.picture()) < 0.002  # the lettering lies elsewhere in its atlas


def test_a_picture_while_moving_is_what_a_jump_there_would_give():
    moving = Outlook("gladstone-moura", 66, speed_mps=20.0)
    for _ in range(150):
        moving.app.tick(4)
        moving.follow()
    moving.picture()
    moving.app.tick(8)  # less than makes the eye look afresh
    streamed = moving.picture()
    moving.surroundings.forget()
    assert changed(streamed, moving.picture()) < 0.001


@pytest.mark.usefixtures("near_horizon")
def test_the_pool_follows_the_camera_to_the_rear_of_a_long_train():
    outlook = Outlook("gladstone-moura", 30, train="coal-empty")
    outlook.camera.mode = "rear"
    outlook.follow()
    kms = resource(Route).segments["km0"][[prop.segment for prop in standing()]]
    assert kms.max() < 29.2 and len(kms) > 100


@pytest.mark.usefixtures("short_sight")
def test_drawing_leaves_the_simulation_as_it_was():
    outlook = Outlook()
    before = state_hash(outlook.app)
    outlook.picture()
    assert state_hash(outlook.app) == before


@pytest.mark.usefixtures("near_horizon")
def test_fast_time_never_outruns_the_tile_under_the_camera(monkeypatch):
    outlook = Outlook("gladstone-moura", 30)
    outlook.camera.mode = "free"
    outlook.follow()
    stage = resource(RenderResources)
    stage.streaming = stage.playing = True
    monkeypatch.setattr(Allowance, "time_s", lambda *_: -1.0)  # no frame has any to spare
    for km in 30 + np.array((0.23, 0.46, 0.69)):
        fly_to(outlook, km)
        ranges, tiles = outlook.surroundings.ranges, outlook.surroundings.tiles
        under = tiles[min((square for square in tiles if not square.level), key=ranges.get)]
        assert under.built and under.near
