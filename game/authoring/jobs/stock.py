"""The stock trains that a job may use, and whether one suits some track."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from components.units import GRAVITY_MPS2
from game.authoring.jobs.courses import Passage
from game.authoring.jobs.ground import GOODS_MODES, JobGround
from game.authoring.jobs.request import UnfitError
from systems.performance.train import Performance, likeliest_plan, performance_of, totals_of

STREET = ("tram", "light rail")
CLIMBING_MPS = 5.0  # that it must hold up any grade; slower, and motors overheat
GRADE_IN_HAND = 0.003  # for curves, and for a heavier draw of wagons
BRAKES_IN_HAND, LEAST_BRAKING_MPS2 = 1.7, 0.1


@dataclass(frozen=True, slots=True)
class JobStock:
    consist: str
    words: str = ""  # as a briefing calls it
    train_class: str = "passenger"
    modes: tuple[str, ...] = ("rail",)
    electric: bool = False
    radius_m: float = 70.0  # of the sharpest curve that it is sent round
    turns: bool = False  # it has a cab at each end
    level: int = 0  # the easiest difficulty that has it


def _unit(consist: str, words: str, *modes: str, electric: bool = False) -> JobStock:
    return JobStock(consist, words, "passenger", ("rail", *modes), electric, 45.0, True)


def _tram(consist: str, words: str) -> JobStock:
    return JobStock(consist, words, "passenger", (*STREET, "narrow gauge"), True, 0.0)


def _steam(coaches: int) -> JobStock:
    words = f"a steam engine and {coaches} coaches"
    return JobStock(f"bb18 + tender + {coaches} x coach", words, modes=GOODS_MODES, level=1)


PASSENGER_STOCK = (
    _tram("tram", "a tram"),
    _tram("2 x tram", "a pair of trams"),
    _unit("railcar", "a two-car diesel railcar", "narrow gauge", "light rail", "subway"),
    _unit("2 x railcar", "two railcars in multiple"),
    _unit("battery-unit", "a two-car battery unit"),
    _unit("suburban", "a three-car electric unit", "subway", electric=True),
    _unit("2 x suburban", "a six-car electric train", "subway", electric=True),
    JobStock("metro", "a metro train", "passenger", ("subway",), True, 30.0, True),
    JobStock("push-pull", "a push-pull set", "express", electric=True, turns=True),
    JobStock("hst", "a High Speed Train", "express", radius_m=140.0, turns=True),
    JobStock("class52 + 4 x coach", "a diesel-hydraulic and 4 coaches", level=1),
    JobStock("hydraulic-express", "a diesel-hydraulic and 7 coaches", "express", level=1),
    _steam(2),
    _steam(4),
)
# For a tramway with no wires, or platforms too short for all of those
LAST_RESORT = JobStock("class101", "a single railcar", modes=(*GOODS_MODES, *STREET), radius_m=15.0)
ENGINES = (
    JobStock("qr2300", "2300 class diesel", "freight", GOODS_MODES),
    JobStock("coal-diesel", "4000 class diesel", "freight"),
    JobStock("class52", "Class 52 diesel-hydraulic", "freight"),
    JobStock("class88", "Class 88 bi-mode", "freight", electric=True),
    JobStock("qr3800", "3800 class electric", "freight", electric=True),
)
LOADS = {
    "goods-wagon": "mixed goods",
    "container-wagon": "containers",
    "coal-hopper": "coal",
    "tanker": "oil",
}


def goods_train(engine: JobStock, engines: int, wagon: str, wagons: int) -> JobStock:
    parts = [f"2 x {engine.consist}" if engines > 1 else engine.consist, f"{wagons} x {wagon}"]
    parts += ["brake-van"] * (wagon == "goods-wagon")
    power = f"two {engine.words}s" if engines > 1 else f"a {engine.words}"
    words = f"{wagons} wagons of {LOADS[wagon]} behind {power}"
    return replace(engine, consist=" + ".join(parts), words=words)


def length_of_stock(ground: JobGround, stock: JobStock) -> float:
    return ground.consist(stock.consist).root.longest_m


def powered_cars(ground: JobGround, stock: JobStock) -> list[int]:
    """Counted from 1."""
    cars = likeliest_plan(ground.consist(stock.consist).root).cars
    return [number for number, car in enumerate(cars, 1) if totals_of([car]).power_w]


def performance(ground: JobGround, stock: JobStock, rail: str, failed: bool = False) -> Performance:
    """With `failed`, it is an engine short, if it has one to spare."""
    if (key := ("job stock", stock.consist, rail)) not in ground.layout.memo:
        plan = likeliest_plan(ground.consist(stock.consist).root)
        ground.layout.memo[key] = performance_of(plan, rail)
    whole: Performance = ground.layout.memo[key]
    if not failed or (engines := len(powered_cars(ground, stock))) < 2:
        return whole
    return replace(whole, pull_n=[pull_n * (engines - 1) / engines for pull_n in whole.pull_n])


def check_track(ground: JobGround, stock: JobStock, course: Sequence[Passage]) -> None:
    """Raises UnfitError unless the track is of its kind, wired if need be, and not too sharp."""
    route = ground.route
    segments = route.segments[np.concatenate([passage.segments for passage in course])]
    tracks = np.unique(segments["track"]).tolist()
    if any(route.tracks[track].mode not in stock.modes for track in tracks):
        raise UnfitError("its trains would have to run over tramways")
    if stock.electric and not (segments["wired"] | segments["conductor"]).all():
        raise UnfitError("its wires have gaps")
    if stock.radius_m * max(np.abs(passage.road[:, 2]).max() for passage in course) > 1:
        raise UnfitError("its curves are too sharp for the stock")


def check_grades(train: Performance, course: Sequence[Passage]) -> None:
    """Raises UnfitError unless it could stop anywhere, and start again."""
    grades = np.concatenate([passage.grades for passage in course])
    climb, fall = float(grades.max()) + GRADE_IN_HAND, max(0.0, -float(grades.min()))
    slow_mps = min(CLIMBING_MPS, train.top_mps / 3)
    if min(train.accel_mps2(speed_mps, climb) for speed_mps in (0.0, slow_mps)) < 0.02:
        raise UnfitError("its grades are too steep for the stock to climb")
    if train.braking_mps2 < BRAKES_IN_HAND * GRAVITY_MPS2 * fall + LEAST_BRAKING_MPS2:
        raise UnfitError("its grades are too steep for the stock's brakes")
