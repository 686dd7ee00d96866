from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.consist import ConsistItem, ConsistSpec, Pools
from components.vehicle import GeneralSpec, PhysicsSpec, Vehicle
from components.world import Chance
from systems.consist.expansion import draw_item, flipped, merge_attributes, plan_consist
from systems.consist.tree import make_segment, most_cars
from systems.core.app import App
from systems.core.entities import ensure, resource, set_resource
from systems.core.snapshot import restore_snapshot, take_snapshot

VEHICLES = [Vehicle(name, (GeneralSpec(), PhysicsSpec(20e3, 10.0))) for name in "abcde"]
attributes = st.fixed_dictionaries(
    {},
    optional={
        "x": st.integers(0, 3),
        "y": st.integers(0, 3),
        "tags": st.lists(st.sampled_from("pqr"), unique=True),
    },
)


def items_of(sources):
    return st.builds(ConsistItem, sources, st.integers(0, 2), st.booleans(), attributes)


@st.composite
def segments_of(draw, items):
    kind = draw(st.sampled_from(["list", "random", "pool"]))
    inner = draw(st.lists(items, min_size=1, max_size=3))
    weights = tuple(draw(st.floats(0.1, 9)) for _ in inner) if kind == "random" else ()
    return make_segment(str(draw(st.uuids())), kind, inner, weights)


items = st.recursive(
    items_of(st.sampled_from(VEHICLES)), lambda inner: items_of(segments_of(inner)), max_leaves=6
)


@pytest.fixture(autouse=True)
def app():
    return App()


def restart(seed=1):
    set_resource(Chance(seed))
    set_resource(Pools())


def drawn(item, seed=1):
    restart(seed)
    return draw_item(item, {}, [])


def wrapped(*inner, **options):
    return ConsistItem(make_segment("", "list", inner), **options)


def pool_of(count):
    return make_segment("pool", "pool", map(ConsistItem, VEHICLES[:count]))


@given(items)
def test_flipping_reverses_the_order_and_turns_each_car(item):
    plain, turned = drawn(item), drawn(wrapped(item, flip=True))
    assert [(c.vehicle.id, not c.flip, c.attributes) for c in plain[::-1]] == [
        (c.vehicle.id, c.flip, c.attributes) for c in turned
    ]


@given(items)
def test_two_flips_cancel(item):
    assert drawn(wrapped(wrapped(item, flip=True), flip=True)) == drawn(item)
    assert flipped(flipped(drawn(item))) == drawn(item)


@given(items, st.integers(0, 3))
def test_a_count_is_the_item_written_that_often(item, count):
    assert drawn(wrapped(item, count=count)) == drawn(wrapped(*[item] * count))


@given(items, items, items)
def test_lists_nest_without_effect(a, b, c):
    assert drawn(wrapped(wrapped(a, b), c)) == drawn(wrapped(a, wrapped(b, c)))


@given(items, attributes)
def test_outer_attributes_win_and_tags_accumulate(item, outer):
    for before, after in zip(drawn(item), drawn(wrapped(item, attributes=outer)), strict=True):
        tags = {*before.attributes.get("tags", ()), *outer.get("tags", ())}
        assert set(after.attributes.get("tags", ())) == tags
        assert after.attributes | {"tags": 0} == before.attributes | outer | {"tags": 0}


@given(attributes, attributes, attributes)
def test_merging_is_associative(a, b, c):
    assert merge_attributes(merge_attributes(a, b), c) == merge_attributes(
        a, merge_attributes(b, c)
    )


@given(items, st.integers(0, 99))
def test_a_seed_gives_one_train_within_the_bound(item, seed):
    assert drawn(item, seed) == drawn(item, seed)
    assert len(drawn(item, seed)) <= most_cars(item)


@given(st.integers(1, 5), st.integers(0, 99))
def test_a_pool_gives_each_item_once_and_then_repeats_that_order(size, seed):
    ids = [car.vehicle.id for car in drawn(ConsistItem(pool_of(size), 3 * size), seed)]
    assert len(set(ids[:size])) == size
    assert ids == ids[:size] * 3


def test_weights_need_not_sum_to_one():
    segment = make_segment("", "random", map(ConsistItem, VEHICLES[:3]), (30, 0, 10))
    counts = Counter(car.vehicle.id for car in drawn(ConsistItem(segment, 2000)))
    assert counts["b"] == 0
    assert counts["a"] == pytest.approx(1500, abs=70)


def test_a_range_of_numbers_gives_each_once():
    cars = drawn(ConsistItem(VEHICLES[0], 12, attributes={"number": "D01..12"}))
    assert sorted(car.attributes["number"] for car in cars) == [f"D{n:02}" for n in range(1, 13)]


def test_a_saved_game_goes_on_with_its_consist_and_its_pool(app):
    restart(5)
    ensure(1, ConsistSpec, name="Pooled", root=pool_of(5))
    first = [plan_consist(resource(ConsistSpec)).cars[0].vehicle.id for _ in range(2)]
    snapshot = take_snapshot(app)
    unbroken = [plan_consist(resource(ConsistSpec)) for _ in range(6)]
    restore_snapshot(App(), snapshot)
    assert [plan_consist(resource(ConsistSpec)) for _ in range(6)] == unbroken
    assert sorted(first + [plan.cars[0].vehicle.id for plan in unbroken[:3]]) == list("abcde")
