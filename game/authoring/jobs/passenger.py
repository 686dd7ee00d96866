"""A passenger turn: from platform to platform, and back again where the line is short."""

from collections.abc import Sequence

from components.route import Platform
from game.authoring.jobs.ground import JobGround, berth_of, heading_of, length_m_of
from game.authoring.jobs.occasion import Occasion
from game.authoring.jobs.plan import JobPlan, JobStep, JobTrain
from game.authoring.jobs.request import DIFFICULTIES, Dice, JobRequest, UnfitError
from game.authoring.jobs.stock import (
    LAST_RESORT,
    PASSENGER_STOCK,
    JobStock,
    check_grades,
    check_track,
    length_of_stock,
)
from game.authoring.jobs.timing import course_of_train, players_performance, time_course
from systems.signalling.search import Reached, Search
from systems.traffic.marks import mark_of
from systems.traffic.timetabled import DWELL_S

FASTEST_MEAN_MPS = 25.0
CLOSEST_CALLS_M = 200.0
PLATFORM_SPARE_M = 3.0
TURN_ROUND_S = 150.0
MOST_TRIPS = 6
ENOUGH = 0.7  # of the length wanted; with less, the train goes back


def why_no_passengers(ground: JobGround) -> str:
    stations = {platform.name for platform in ground.route.platforms if platform.name}
    if len(stations) < 2:
        return f"it has {'only one station with a platform' if stations else 'no platforms'}"
    return ""


def passenger_turn(
    ground: JobGround, request: JobRequest, occasion: Occasion, dice: Dice
) -> JobPlan:
    route, layout = ground.route, ground.layout
    origin = dice.pick([platform for platform in route.platforms if platform.name])
    way = route.tracks[origin.track].direction or dice.pick((1, -1))
    stock = _stock_for(ground, origin, request, dice)
    mark = mark_of(layout, berth_of(origin), way, length_of_stock(ground, stock))
    calls = _calls_from(ground, stock, mark, origin.name, request.wanted_s, dice)

    at = f"{origin.name} on {ground.track_name(origin.track)}"
    symbol = (
        f"{1 if stock.train_class == 'express' else 2}{dice.pick('ABCHKN')}{dice.whole(10, 79)}"
    )
    train = JobTrain(symbol, stock, at, heading_of(mark), [JobStep(f"stop at {at}", 0.0)])
    plan = JobPlan(request, occasion, ground, train, [], "", (origin.name, ""))
    names = [origin.name]
    for _ in range(MOST_TRIPS):
        train.steps += [JobStep(f"stop at {place_of(ground, stock, p)}", 0, DWELL_S) for p in calls]
        names += [platform.name for platform in calls]
        plan.course = course_of_train(ground, train)
        time_course(plan)
        if plan.end_s - occasion.time_s > ENOUGH * request.wanted_s or not stock.turns:
            break
        tail = -float(plan.course[-1].points[-1 - plan.course[-1].behind])
        try:
            calls = _calls_from(ground, stock, tail, names[-1], request.wanted_s, dice)
        except UnfitError:
            break
        train.steps[-1].turns, train.steps[-1].dwell_s = True, TURN_ROUND_S

    ends_s = occasion.time_s + request.wanted_s
    last = min(range(1, len(names)), key=lambda n: abs(train.steps[n].arrive_s - ends_s))
    del train.steps[last + 1 :]
    train.steps[-1].turns, train.steps[-1].dwell_s = False, 0.0
    plan.course = course_of_train(ground, train)
    if len(plan.course) != last or any(
        p.turned != train.steps[p.step - 1].turns for p in plan.course
    ):
        raise UnfitError("its platforms are not joined by a direct path")
    check_track(ground, stock, plan.course)
    check_grades(players_performance(plan), plan.course)
    time_course(plan)
    turns = [name for name, step in zip(names, train.steps, strict=False) if step.turns]
    plan.places = origin.name, names[last]
    plan.name = f"{origin.name} to {(*turns, names[last])[0]}" + " and back" * bool(turns)
    return plan


def serves(ground: JobGround, stock: JobStock, platform: Platform) -> bool:
    run = ground.route.tracks[platform.track]
    segments = ground.route.segments[run.first : run.last + 1]
    beside = (segments["km1"] > platform.from_km) & (segments["km0"] < platform.to_km)
    live = not stock.electric or (segments["wired"] | segments["conductor"])[beside].all()
    fits = length_of_stock(ground, stock) + PLATFORM_SPARE_M <= length_m_of(platform)
    return bool(live and fits and run.mode in stock.modes)


def place_of(ground: JobGround, stock: JobStock, platform: Platform) -> str:
    """The station, if any of its platforms would do. Else this one."""
    tracks, mode = ground.route.tracks, ground.route.tracks[platform.track].mode
    namesakes = (other for other in ground.route.platforms if other.name == platform.name)
    if all(serves(ground, stock, p) and tracks[p.track].mode == mode for p in namesakes):
        return platform.name
    return f"{platform.name} on {ground.track_name(platform.track)}"


def stock_for(ground: JobGround, platform: Platform, level: int) -> list[JobStock]:
    """Where trains run on sight under wires, they are trams. A subway has its own, or electrics."""
    found = [s for s in PASSENGER_STOCK if s.level <= level and serves(ground, s, platform)]
    trams = [stock for stock in found if not stock.radius_m]
    found = trams if trams and ground.route.tracks[platform.track].on_sight else found
    if ground.route.tracks[platform.track].mode == "subway":
        own = [stock for stock in found if stock.modes == ("subway",)]
        found = own or [stock for stock in found if stock.electric] or found
    return found or [LAST_RESORT] * serves(ground, LAST_RESORT, platform)


def _stock_for(ground: JobGround, origin: Platform, request: JobRequest, dice: Dice) -> JobStock:
    if not (found := stock_for(ground, origin, DIFFICULTIES.index(request.difficulty))):
        raise UnfitError("its platforms are too short for any stock train")
    return dice.pick(found)


def _calls_from(
    ground: JobGround, stock: JobStock, point: float, here: str, wanted_s: float, dice: Dice
) -> list[Platform]:
    """Those on the way to one of the further stations."""
    layout, most_m = ground.layout, wanted_s * FASTEST_MEAN_MPS
    first = layout.section_at(point)
    left_m = layout.sections[first].exit - point
    search = Search(layout, [Reached(0.0, first, left_m, -1)])
    ends = [
        reached
        for reached in search.within(2 * most_m)
        if reached.cost < 1.3 * reached.metres + 5000
        and layout.sections[reached.section].running >= 0
        and any(
            platform.name != here and serves(ground, stock, platform)
            for _, platform in ground.platforms.get(reached.section, ())
        )
    ]
    if not ends:
        raise UnfitError("no two of its stations are joined by track that a stock train can use")
    far_m = 0.7 * min(most_m, max(end.metres for end in ends))
    trail = search.trail(dice.pick([end for end in ends if end.metres >= far_m]))
    calls = calls_along(ground, stock, [at.section for at in trail], point, here)
    if not calls:
        raise UnfitError("its stations are too close together")
    every = 3 if stock.train_class == "express" and len(calls) > 3 else 1
    return calls[::-every][::-1]


def calls_along(
    ground: JobGround, stock: JobStock, trail: Sequence[int], point: float, here: str = ""
) -> list[Platform]:
    """The platforms that it can use, from a point in the first of some sections."""
    sections, calls, seen = ground.layout.sections, [], {here}
    along_m, called_m = sections[trail[0]].entry - point, 0.0
    for section in trail:
        for mark, platform in ground.platforms.get(section, ()):
            mark_m = along_m + mark - sections[section].entry
            apart = mark_m - called_m > CLOSEST_CALLS_M and platform.name not in seen
            if apart and serves(ground, stock, platform):
                calls.append(platform)
                seen.add(platform.name)
                called_m = mark_m
        along_m += sections[section].length_m
    return calls
