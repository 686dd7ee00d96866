"""From a request to an activity file. The same request gives the same text on any machine."""

import itertools
import re
from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

from components.consist import ConsistSpec
from components.problems import ContentError
from game.authoring.draft import path_in
from game.authoring.jobs.briefing import briefing_of, description_of
from game.authoring.jobs.freight import (
    add_passing_times,
    freight_run,
    freight_to_a_place,
    freight_to_any_loop,
    why_no_freight,
)
from game.authoring.jobs.ground import JobGround
from game.authoring.jobs.mishaps import add_trouble
from game.authoring.jobs.occasion import draw_occasion
from game.authoring.jobs.passenger import passenger_turn, why_no_passengers
from game.authoring.jobs.plan import JobPlan
from game.authoring.jobs.proving import arrivals_s
from game.authoring.jobs.request import JOB_KINDS, Dice, JobRequest, UnfitError
from game.authoring.jobs.shunting import shunting_problem, why_no_shunting
from game.authoring.jobs.traffic import add_traffic
from game.content.home import user_folder
from game.content.routes import ROUTES, load_route
from game.content.trains import is_made_up, load_consist, made_up
from game.formats.file_names import legal_name
from game.formats.sessions import JOBS_FOLDER, SESSION_SUFFIX
from game.formats.text import read_bytes, write_atomic
from systems.core.app import App

PLANNERS = {
    "passenger": (why_no_passengers, passenger_turn),
    "freight": (why_no_freight, freight_run),
    "shunt": (why_no_shunting, shunting_problem),
}
FUSSY_TRIES, MOST_TRIES = 40, 160
FREIGHT_FALLBACKS = {60: freight_to_any_loop, 90: freight_to_a_place}  # from these attempts
NEAR_ENOUGH = 1.35  # times the length that is wanted, or a share as much less
FAIR_FOR_ANY_KIND = 2.0  # further out than this, the other kinds are tried too
_SEED = re.compile(rf"-(?:{'|'.join(JOB_KINDS)})-(\d{{1,8}})-")


@dataclass(frozen=True, slots=True)
class MadeJob:
    request: JobRequest  # with its kind, and the route's id
    text: str
    miss: float = 1.0  # how many times longer, or shorter, it is than was wanted


def ground_for(app: App, route: str) -> JobGround:
    """Raises ContentError. One serves any number of jobs."""

    @cache
    def consist(name: str) -> ConsistSpec:
        """Many trains are tried, so each vehicle is read only once."""
        return made_up(name, consist) if is_made_up(name) else load_consist(app, name)

    return JobGround(load_route(app.content, route), consist)


def make_job(ground: JobGround, request: JobRequest) -> MadeJob:
    """Raises ContentError, with the reason, if the route cannot give one."""
    route, refusals, made = ground.route, [], list[MadeJob]()
    request = replace(request, route=route.id)
    kinds = [request.kind] if request.kind else Dice(route.id, request.seed).shuffled([*JOB_KINDS])
    for kind in kinds:
        try:
            made.append(_job(ground, replace(request, kind=kind)))
            if made[-1].miss <= FAIR_FOR_ANY_KIND:
                break
        except UnfitError as error:
            refusals.append(f"{route.name} cannot give a {JOB_KINDS[kind]}: {error}")
    if not made:
        raise ContentError("", 0, "\n".join(refusals))
    return min(made, key=lambda job: job.miss)


def _job(ground: JobGround, request: JobRequest) -> MadeJob:
    why_not, planner = PLANNERS[request.kind]
    if why := why_not(ground):
        raise UnfitError(why)
    seed = request.route, request.seed, request.kind, request.length, request.difficulty
    occasion = draw_occasion(ground.route, request, Dice(*seed))
    faults, spares = Counter[str](), list[tuple[float, int, JobPlan]]()
    for attempt in range(MOST_TRIES):
        dice = Dice(*seed, attempt)
        if request.kind == "freight":
            planner = FREIGHT_FALLBACKS.get(attempt, planner)
        if attempt == 3 * MOST_TRIES // 4:  # the stock may be able to manage it on a better day
            occasion = replace(occasion, weather="dry", troubles=())
        try:
            plan = planner(ground, request, occasion, dice)
            share = (plan.end_s - occasion.time_s) / request.wanted_s
            spares.append((round(max(share, 1 / share), 2), attempt, plan))
            spares.sort(key=lambda spare: spare[:2])
        except UnfitError as error:
            faults[str(error)] += 1
        while spares and (spares[0][0] <= NEAR_ENOUGH or attempt >= FUSSY_TRIES):
            try:
                miss, _, plan = spares.pop(0)
                return replace(_finished(plan, dice), miss=miss)
            except UnfitError as error:
                faults[str(error)] += 1
    raise UnfitError(faults.most_common(1)[0][0])


def _finished(plan: JobPlan, dice: Dice) -> MadeJob:
    request = plan.request
    if request.kind != "shunt":
        plan.player.start_s = plan.start_s
        add_trouble(plan, dice)
    if request.kind == "freight":
        add_passing_times(plan)
    plan.book(arrivals_s(plan))
    add_traffic(plan, dice)
    route = plan.ground.route
    keys = {"description": description_of(plan), "briefing": briefing_of(plan)}
    outside = Path(route.folder).is_absolute()
    keys |= {"route": f"{route.folder}/{route.id}.dat" if outside else route.id, **plan.keys}
    options = " ".join(f"--{key} {getattr(request, key)}" for key in asdict(request))
    return MadeJob(request, f"; Made by: globalrail job {options}\n\n{plan.text(keys)}")


def jobs_folder(route_id: str) -> Path:
    return path_in(user_folder(), f"{ROUTES}/{route_id}/{JOBS_FOLDER}")


def free_seed(route_id: str) -> int:
    """One more than that of any job that the user has for a route."""
    found = (_SEED.search(path.name) for path in jobs_folder(route_id).glob(f"*{SESSION_SUFFIX}"))
    return 1 + max((int(match[1]) for match in found if match), default=0)


def keep_job(job: MadeJob) -> Path:
    """Writes it into the user's folder. A file of that name that has been edited is left alone."""
    r = job.request
    stem = legal_name(f"{r.route}-{r.kind}-{r.seed}-{r.length}-{r.difficulty}")
    for copy in itertools.count(1):
        path = jobs_folder(r.route) / f"{stem}{f'-{copy}' * (copy > 1)}{SESSION_SUFFIX}"
        if not path.exists():
            write_atomic(path, job.text)
        if read_bytes(path) == job.text.encode():
            break
    return path
