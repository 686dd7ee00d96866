"""Runs the timetables of imported routes, which must be in the user's folder.

day ID...           on point masses, looking for a collision, a passed red or a train that is stuck
trip ID TRIP_ID     drives one trip among the others, on full physics, and compares its times
cost ID HH:MM       the CPU time to join the day then, and the share of a core that it takes to run
"""

import re
import sys
import time
from collections.abc import Callable

import click
import esper
import numpy as np

from components.railway import Movement
from components.scoring import Scorecard
from components.world import TICK_S, Journal, Outcome, Player
from game.authoring.importing.timetable.making import timetable_name
from game.content.home import open_content
from game.formats.text import read_text
from game.formats.values import format_time, parse_time
from game.play.launch import find_start_file, launch
from game.play.sessions import open_session
from game.play.setup import Setup
from game.ui.collecting import built_to_last, put_off_collecting
from scripts.prove_timetables import FAULTS, point_mass_line
from systems.core.entities import count_of, resource
from systems.core.snapshot import WorldCopy
from systems.traffic import services
from systems.traffic.point_mass import PointMassRailway

LOOKS_EVERY_S = 300.0
STUCK_S = 1800.0  # others may still run, so one train that stands this long is a deadlock
WITHIN_S = 180.0
LONGEST_HOP_S = 600  # a trip that makes no stop for this long is given up
MOST_OF_A_CORE = 0.25
_EVERY = re.compile(r"^every = (\d+)$", re.MULTILINE)


@click.group(help=__doc__)
def main() -> None: ...


def _stuck(line: PointMassRailway, since_s: dict[tuple[str, int, float], float]) -> list[str]:
    faults = []
    for mass in (mass for mass in line.masses if not mass.movement.ready_in_s):
        duty, movement = mass.duty, mass.movement
        first_s = since_s.setdefault((duty.symbol, duty.step, movement.head_point), line.now_s)
        if line.now_s - first_s >= STUCK_S:
            track = line.layout.track_name(movement.held[movement.head])
            faults.append(f"{duty.symbol} is stuck on {track} ({movement.why})")
    return faults + [
        f"{service.symbol} cannot start"
        for service in services.due(line.session, line.now_s - STUCK_S)
    ]


@main.command()
@click.argument("routes", nargs=-1, required=True)
@click.option("--until", default="47:00", metavar="HH:MM")
def day(routes: tuple[str, ...], until: str) -> None:
    failed = False
    for route in routes:
        started, line = time.process_time(), point_mass_line(timetable_name(route), 1)
        report, until_s, faults = line.report, line.now_s, list[str]()
        since_s: dict[tuple[str, int, float], float] = {}
        while until_s < parse_time(until) and (line.masses or line.session.services) and not faults:
            line.run(until_s := until_s + LOOKS_EVERY_S)
            faults = report.faults + _stuck(line, since_s)
        late = np.percentile(np.maximum([*report.late_s.values(), 0.0], 0) / 60, (50, 95, 100))
        print(
            f"{route} to {format_time(line.now_s)}: {len(line.session.finished)} trips finished,"
            f" {report.formed} formed by another, {report.most_trains} at once; minutes late"
            f" {late[0]:.1f} (median), {late[1]:.1f} (95%), {late[2]:.1f} (worst);"
            f" {'; '.join(faults[:8]) or 'no fault'} ({time.process_time() - started:.0f} s)",
            flush=True,
        )
        failed |= bool(faults)
    sys.exit(failed)


@main.command()
@click.argument("route")
@click.argument("trip_id")
def trip(route: str, trip_id: str) -> None:
    started, app = time.process_time(), launch(Setup(file=timetable_name(route), train=trip_id))
    app.set("auto_drive", 1)
    shown, since_s, stops = 0, 0, resource(Scorecard).stops
    while not resource(Outcome).ended:
        app.tick(round(1 / TICK_S))
        for stop in stops[shown:]:
            trains = len(esper.get_component(Movement))
            print(f"{stop.late_s or 0:+5.0f} s  {stop.place} ({trains} trains)", flush=True)
        shown, since_s = len(stops), (since_s + 1) * (shown == len(stops))
        if since_s > LONGEST_HOP_S:
            own = esper.component_for_entity(resource(Player).train, Movement)
            sys.exit(f"{trip_id} has made no stop for {since_s} s: {own.why or 'nothing holds it'}")
    faults = [notice.text for notice in resource(Journal).notices if notice.kind in FAULTS]
    worst_s = max(abs(stop.late_s or 0.0) for stop in stops)
    print(
        f"{resource(Outcome).ended}: {len(stops)} stops, within {worst_s:.0f} s;"
        f" {'; '.join(faults) or 'no fault'} ({time.process_time() - started:.0f} s)"
    )
    sys.exit(bool(faults) or worst_s > WITHIN_S or resource(Outcome).ended != "arrived")


@main.command()
@click.argument("route")
@click.argument("clock")
@click.option("--for", "for_s", default=60, metavar="SECONDS")
@click.option("--trains", default=0, help="Fails unless this many are on the line throughout.")
@click.option("--double", default=0, metavar="N", help="The first N trains repeat twice as often.")
def cost(route: str, clock: str, for_s: int, trains: int, double: int) -> None:
    launch(Setup()).tick(20)  # loads the kernels
    text = read_text(find_start_file(open_content(()), timetable_name(route)))
    text = text.replace("[session]", f"[session]\nroute = {route}", 1)  # it is not in its folder
    if double:
        text = _EVERY.sub(lambda every: f"every = {int(every[1]) / 2:g}", text, count=double)
        text = re.sub(r"(?m)^forms = .*", "", text)  # its symbols would be of other times
    started = time.process_time()
    with built_to_last():
        app = open_session(text, Setup(time_s=parse_time(clock)))
    joined_s = time.process_time() - started
    put_off_collecting(True)  # as the window does
    app.tick(round(10 / TICK_S))
    ticks_s, copies_s, counts = [], [], []
    for tick in range(round(for_s / TICK_S)):
        if tick % 200 == 0:
            copies_s.append(_cpu_s(lambda: WorldCopy(app)))
        ticks_s.append(_cpu_s(app.tick))
        counts.append(count_of(Movement))
    copy_s, share = np.median(copies_s), sum(ticks_s) / for_s
    faults = [notice.text for notice in resource(Journal).notices if notice.kind in FAULTS]
    ticks_ms = 1000 * np.percentile(ticks_s, (50, 99, 100))
    print(
        f"{route}: joined in {joined_s:.1f} s; {min(counts)} to {max(counts)} trains take"
        f" {share:.1%} of a core; a tick takes {ticks_ms[0]:.1f} ms (median), {ticks_ms[1]:.0f}"
        f" (99%), {ticks_ms[2]:.0f} (worst), and an autosave's copy {1000 * copy_s:.0f};"
        f" {'; '.join(faults) or 'no fault'}"
    )
    sys.exit(bool(faults) or min(counts) < trains or share > MOST_OF_A_CORE)


def _cpu_s(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


if __name__ == "__main__":
    main()
