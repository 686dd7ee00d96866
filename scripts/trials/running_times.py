"""Running times and speeds against those of TrainRuns.jl, whose files are not ours to ship."""

import csv
import itertools
from pathlib import Path
from typing import Any

import esper
import yaml

from components.driver import AutoDriver, Target, Targets
from components.units import GRAVITY_MPS2
from scripts.trials.rig import KMH, Figure, Rig, near
from systems.track.plain_line import Stretch
from systems.train.formation import odometer_of

PATHS = ("const", "slope", "speed")
TRAINS = {  # braking rate in m/s², and the published seconds on each path
    "freight": (0.225, (745.07, 840.82, 750.45)),
    "local": (0.4253, (391.62, 395.52, 523.31)),
    "longdistance": (0.375, (330.75, 331.61, 501.02)),
}
LEAD_IN_M = 1000.0  # track behind the start, for the train to stand on
POINT_SPEEDS_WITHIN = 0.015


def _resistance(vehicle: dict[str, Any]) -> tuple[float, float, float]:
    """The other program's per-mille formulas, multiplied out into A + Bv + Cv²."""
    base, rolling, air = (vehicle.get(f"{k}_resistance", 0) for k in ("base", "rolling", "air"))
    tonnes, per_v, wind = vehicle["mass"], 3.6 / 100, 15 / 100
    if "tractive_effort" in vehicle:
        driven = vehicle["mass_traction"]
        a, b = base * driven + rolling * (tonnes - driven), 0.0
    else:
        tonnes += vehicle["load_limit"]
        a, b = base * tonnes, rolling * tonnes * per_v
        wind *= vehicle["vehicle_type"] != "freight"
    air *= tonnes
    terms = (a + air * wind**2, b + 2 * air * wind * per_v, air * per_v**2)
    return terms[0] * GRAVITY_MPS2, terms[1] * GRAVITY_MPS2, terms[2] * GRAVITY_MPS2


def _vehicle_file(vehicle: dict[str, Any], rotating: float) -> str:
    """That program has no engine to spool, no air and no slip, so these are made quick."""
    tonnes = vehicle["mass"] + vehicle.get("load_limit", 0)
    a, b, c = _resistance(vehicle)
    text = f"""
[general]
parts = subway-handle
[loco physics]
mass = {tonnes}
length = {vehicle["length"]}
maxSpeed = {vehicle["speed_limit"]}
maxBrake = {tonnes * 0.8}
rotatingMass = {rotating}
[resistance]
a = {a}
b = {b}
c = {c}
"""
    if "tractive_effort" in vehicle:
        speeds, forces = zip(*vehicle["tractive_effort"], strict=True)
        text += f"[traction curve]\nspeeds = {', '.join(map(str, speeds))}\n"
        text += f"forces = {', '.join(str(force / 1000) for force in forces)}\n"
        text += "[throttle]\nramp = 0.2\n"
    return text


def _rig(folder: Path, train: str, path: str) -> Rig:
    stock = yaml.safe_load((folder / "trains" / f"{train}.yaml").read_text("utf-8"))
    by_id = {vehicle["id"]: vehicle for vehicle in stock["vehicles"]}
    cars = [by_id[name] for name in stock["trains"][0]["formation"]]
    rotating = sum(c["mass"] * c["rotation_mass"] for c in cars) / sum(c["mass"] for c in cars)
    line = yaml.safe_load((folder / "paths" / f"{path}.yaml").read_text("utf-8"))["paths"][0]
    sections = line["characteristic_sections"]
    stretches = [
        Stretch(end[0] - start[0], start[1] * KMH, start[2] / 1000)
        for start, end in itertools.pairwise(sections)
    ]
    level = Stretch(LEAD_IN_M, sections[0][1] * KMH)
    files = [_vehicle_file(car, rotating) for car in cars]
    rig = Rig(files, [level, *stretches, level], km=LEAD_IN_M / 1000)
    stop = Target(odometer_of(rig.train) + sections[-1][0])
    esper.add_component(rig.train, Targets({"end": stop}))
    rig.set(independent_brake=0).run(3)
    esper.add_component(rig.train, AutoDriver(braking_mps2=TRAINS[train][0], margin_mps=0.0))
    return rig


def running_time(folder: Path, train: str, path: str) -> Figure:
    rig = _rig(folder, train, path)
    seconds = rig.until(lambda: rig.front_m > LEAD_IN_M + 9990 and rig.kmh <= 0)
    return near(f"{train}, {path}", "s", TRAINS[train][1][PATHS.index(path)], 0.02, seconds)


def point_speeds(folder: Path, train: str) -> Figure:
    """The worst of a train's speeds at the published points where it is accelerating."""
    rig, errors = _rig(folder, train, "const"), []
    with (folder / "points" / f"{train}_const.csv").open(encoding="utf-8") as file:
        for point in csv.DictReader(file):
            if point["behavior"] == "accelerating":
                rig.until(lambda at=LEAD_IN_M + float(point["s"]): rig.front_m >= at)
                errors.append(100 * (rig.kmh * KMH / float(point["v"]) - 1))
    most = 100 * POINT_SPEEDS_WITHIN
    name = f"{train}: worst speed error of {len(errors)} points"
    return Figure(name, "%", f"within {most:g}", -most, most, max(errors, key=abs))


def figures(folder: Path) -> list[Figure]:
    times = [running_time(folder, train, path) for train in TRAINS for path in PATHS]
    return times + [point_speeds(folder, train) for train in TRAINS]
