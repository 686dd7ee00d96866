"""A freight run: as many wagons as the loops and grades allow, to a loop or a siding."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from components.sessions import Berth
from game.authoring.jobs.ground import GOODS_MODES, RUNNING_KINDS, YARD_KINDS, JobGround, heading_of
from game.authoring.jobs.occasion import Occasion
from game.authoring.jobs.plan import JobPlan, JobStep, JobTrain
from game.authoring.jobs.request import Dice, JobRequest, UnfitError
from game.authoring.jobs.stock import (
    ENGINES,
    LOADS,
    check_grades,
    check_track,
    goods_train,
    length_of_stock,
)
from game.authoring.jobs.timing import (
    AT_FAILED_SIGNAL_S,
    course_of_train,
    players_performance,
    time_course,
)
from game.formats.places import find_place
from systems.signalling.search import Reached, Search
from systems.track.geometry import km_range
from systems.traffic.marks import mark_of

FEWEST_WAGONS = 2
SHORTEST_ROAD_M, SHORTEST_RUN_M = 90.0, 600.0
SHORT_OF_SIGNAL_M = 40.0
PASSING_EVERY_S = 150.0
ONWARD_M = 600.0  # of line beyond a place where a train is handed over
GOODS_PLACES = ("yard", "port", "mine")  # kinds of landmark
NO_ROOM = "its loops and sidings are too short for a freight train"


def why_no_freight(ground: JobGround) -> str:
    if not any(run.mode in GOODS_MODES for run in ground.route.tracks):
        return "it has only tramways and passenger lines"
    return "" if _destinations(ground) else "it has no loop, siding or named place to run to"


def _destinations(ground: JobGround) -> list[tuple[str, Berth]]:
    """Its loops and sidings; or, with none, its named places."""
    route, found = ground.route, []
    for track, run in enumerate(route.tracks):
        low_km, high_km = km_range(route, track)
        roomy = 1000 * (high_km - low_km) > SHORTEST_ROAD_M
        if run.kind in YARD_KINDS and run.mode in GOODS_MODES and roomy:
            found.append(("", Berth(track, low_km, high_km)))
    return found or _named_places(ground)


def _named_places(ground: JobGround) -> list[tuple[str, Berth]]:
    tracks = ground.route.tracks
    marks = (m for m in ground.route.landmarks if tracks[m.track].mode in GOODS_MODES)
    return [(m.name, Berth(m.track, m.km, m.km)) for m in marks if m.kind != "crossing"]


def freight_run(ground: JobGround, request: JobRequest, occasion: Occasion, dice: Dice) -> JobPlan:
    """To a track that no passenger train calls at, if there is one."""
    places, passengers = _destinations(ground), {p.track for p in ground.route.platforms}
    for_goods = [(name, berth) for name, berth in places if berth.track not in passengers]
    return _run_to(*dice.pick(for_goods or places), ground, request, occasion, dice)


def freight_to_any_loop(
    ground: JobGround, request: JobRequest, occasion: Occasion, dice: Dice
) -> JobPlan:
    return _run_to(*dice.pick(_destinations(ground)), ground, request, occasion, dice)


def freight_to_a_place(
    ground: JobGround, request: JobRequest, occasion: Occasion, dice: Dice
) -> JobPlan:
    """Where no loop or siding will take a train."""
    if not (places := _named_places(ground)):
        raise UnfitError(NO_ROOM)
    return _run_to(*dice.pick(places), ground, request, occasion, dice)


def _run_to(
    name: str, berth: Berth, ground: JobGround, request: JobRequest, occasion: Occasion, dice: Dice
) -> JobPlan:
    route, layout = ground.route, ground.layout
    run = route.tracks[berth.track]
    mark = mark_of(layout, berth, run.direction or dice.pick((1, -1)), 0.0)
    piece, room_m = layout.sections[layout.section_at(mark)].piece, np.inf
    if not name:
        name = ground.track_name(berth.track)
        if piece is None or find_place(route, name) != (berth,):
            raise UnfitError(NO_ROOM)
        room_m = mark - layout.sections[piece[0]].entry
    start, origin, origin_m = _origin(ground, mark, request, dice)

    engine = dice.pick([e for e in ENGINES if run.mode in e.modes])
    engines, wagon = 1 + ("engine" in occasion.troubles), dice.pick(list(LOADS))
    wagons = dice.whole(*request.by_difficulty((4, 9), (8, 18), (16, 32)))
    symbol = f"{dice.pick('467')}{dice.pick('GLMV')}{dice.whole(10, 79)}"
    train = JobTrain(symbol, engine, ground.post(start), heading_of(start))
    train.steps = [JobStep(f"go to {name}")]
    plan = JobPlan(request, occasion, ground, train, [], "", (origin, name))
    unfit = UnfitError(NO_ROOM)
    while wagons >= FEWEST_WAGONS:
        train.stock = goods_train(engine, engines, wagon, wagons)
        if length_of_stock(ground, train.stock) > min(room_m, origin_m) - SHORT_OF_SIGNAL_M / 2:
            wagons -= 1
            continue
        try:
            plan.course = course_of_train(ground, train)
            check_grades(players_performance(plan), plan.course)
        except UnfitError as error:
            unfit, wagons = error, min(wagons - 1, round(0.7 * wagons))
            continue
        if plan.course[0].turned:
            raise UnfitError("its places are not joined by a direct path")
        check_track(ground, train.stock, plan.course)
        time_course(plan)
        return _named(plan, LOADS[wagon], berth, in_road=room_m < np.inf)
    raise unfit


def _named(plan: JobPlan, load: str, berth: Berth, in_road: bool) -> JobPlan:
    """Where there is nothing to unload it, the train is only passing through with a new crew."""
    route, layout, end = plan.ground.route, plan.ground.layout, plan.places[1]
    run = route.tracks[berth.track]
    if in_road:
        place = run.location or end
        delivered = run.kind == "siding" or all(p.track != berth.track for p in route.platforms)
    else:
        place = end
        delivered = any(m.name == end and m.kind in GOODS_PLACES for m in route.landmarks)
    if not delivered:
        last = plan.course[-1]
        left_m = layout.sections[last.sections[-1]].exit - float(last.points[-1])
        search = Search(layout, [Reached(0.0, int(last.sections[-1]), left_m, -1)])
        if not any(reached.metres > ONWARD_M for reached in search.within(20 * ONWARD_M)):
            raise UnfitError(NO_ROOM)
        plan.task = "Another crew takes it on from there."
    plan.name = f"{load.capitalize()} {'for' if delivered else 'through'} {place}"
    return plan


def _origin(
    ground: JobGround, mark: float, request: JobRequest, dice: Dice
) -> tuple[float, str, float]:
    """A point, the name of its loop or siding if it is in one, and the room behind it.

    Where no loop is about as far off as is wanted, the crew changes out on the line.
    """
    layout, last = ground.layout, ground.layout.section_at(mark)
    wanted_m = request.wanted_s * dice.between(6.0, 17.0)
    search = Search(layout, [Reached(0.0, last, mark - layout.sections[last].exit, -1)], True)
    steepest = request.by_difficulty(0.008, 0.012, 0.02)
    found = []
    for reached in search.within(2 * wanted_m + 5000):
        section, kind = layout.sections[reached.section], ground.kind_of(reached.section)
        usable = section.running >= 0 and abs(section.grade) < steepest
        if not (usable and section.piece) or reached.cost > 1.3 * reached.metres + 5000:
            continue
        if kind in YARD_KINDS and reached.section == section.piece[-1]:
            room_m = layout.length_of(section.piece) - SHORT_OF_SIGNAL_M
            if room_m > SHORTEST_ROAD_M and section.track != layout.sections[last].track:
                found.append((reached.metres, section.exit - SHORT_OF_SIGNAL_M, room_m))
        elif kind in RUNNING_KINDS and section.length_m > SHORT_OF_SIGNAL_M + 5:
            back_m = min(max(wanted_m - reached.metres, SHORT_OF_SIGNAL_M), section.length_m - 5)
            found.append((reached.metres + back_m, section.exit - back_m, np.inf))
    found = [origin for origin in found if origin[0] > SHORTEST_RUN_M]
    if not found:
        raise UnfitError("its lines are too short or too steep to start a freight train on")
    wanted_m = min(wanted_m, 0.9 * max(metres for metres, _, _ in found))
    found.sort(key=lambda origin: round(abs(origin[0] - wanted_m)))
    roads = [o for o in found if o[2] < np.inf and abs(o[0] - wanted_m) < 0.35 * wanted_m]
    _, point, room_m = dice.pick(roads or found[:2])
    track = layout.sections[layout.section_at(point)].track
    return point, ground.track_name(track) if room_m < np.inf else "", room_m


def add_passing_times(plan: JobPlan) -> None:
    """At named places on the way, so that the driver can tell how the time stands."""
    ground, train, (passage,) = plan.ground, plan.player, plan.course
    route, last = ground.route, train.steps[-1]
    times_s = passage.run(players_performance(plan), AT_FAILED_SIGNAL_S)[0]
    tracks = route.segments["track"][passage.segments[passage.behind :]]
    lines = np.array([route.tracks[track].line for track in tracks.tolist()])
    kms = np.array([ground.layout.km_at(point) for point in passage.ahead.tolist()])
    passed = []
    for mark in route.landmarks:
        beside = (lines == route.tracks[mark.track].line) & (np.abs(kms - mark.km) < 0.008)
        if beside.any() and (mark.kind != "crossing" or mark.name[-1:].isalpha()):
            passed.append((round(float(times_s[beside.argmax()])), mark.name))
    before_s, every_s = 0, max(PASSING_EVERY_S, float(times_s[-1]) / 7)
    for time_s, name in sorted(passed):
        if before_s + every_s < time_s < times_s[-1] - PASSING_EVERY_S:
            steps = [*train.steps[:-1], JobStep(f"pass {name}", time_s - before_s), last]
            with suppress(UnfitError):
                course = course_of_train(ground, replace(train, steps=steps))
                detour_m = sum(part.length_m for part in course) - passage.length_m
                if abs(detour_m) < 100 and not any(part.turned for part in course):
                    train.steps, before_s = steps, time_s
    last.run_s, passage.step = round(float(times_s[-1])) - before_s, len(train.steps) - 1
    plan.book()
