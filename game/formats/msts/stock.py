"""An `.eng` or `.wag` file as a `Vehicle`: its own figures over those of one of our types."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from components.problems import ContentError, Problem
from components.vehicle import Vehicle
from game.formats.ini import set_value
from game.formats.msts.blocks import Document, read_blocks
from game.formats.msts.figures import (
    FORCE,
    LENGTH,
    MASS,
    MPH,
    PLAIN,
    POUNDS,
    POWER,
    PRESSURE,
    SPEED,
    figure,
    number,
)
from game.formats.msts.forces import by_notch, force_curves, force_table, resistance
from game.formats.vehicles import load_vehicle
from systems.core.app import App

STOCK_SUFFIXES = (".eng", ".wag", ".eot")
Sections = dict[str, dict[str, str | float | None]]
MOST_N = 5e6
LEAST_KG, LEAST_M = 500.0, 0.5  # end-of-train devices and invisible cars are brought up to these
HIGH_SPEED_MPS = 190 / 3.6
MEAN_PRESSURE = 0.85  # in the cylinders at starting, as a share of the boiler's
STEAM_RATING_PER_S = 5.0  # power is starting effort at this many wheel diameters a second
_WAGON_STYLES = {"carriage": "coach", "tender": "tender", "engine": "cab-unit"}
_STAND_IN_ENGINE = "mass = 120\nlength = 20\nmaxTraction = 350\npower = 2200\nmaxSpeed = 160"
_STAND_IN_WAGON = "mass = 45\nlength = 20"


def read_stock(app: App, path: Path) -> tuple[Vehicle, Document]:
    """The vehicle, and the document with its included files and its warnings."""
    document = read_blocks(path)
    if document.root.find("Wagon") is None:
        raise ContentError(path, 1, "is not an MSTS vehicle: it has no `Wagon (` block")
    sections = _wagon(document)
    if path.suffix.lower() == ".eng":
        _add_engine(document, sections)
    text = ""
    for section, entries in sections.items():
        for key, value in entries.items():
            text = text if value is None else set_value(text, section, key, str(value))
    try:
        return load_vehicle(app, app.content.name_of(path), text), document
    except ContentError as error:  # its lines are those of the text above, not of the file
        more = (Problem(str(path), 0, problem.cause) for problem in error.problems[1:])
        raise ContentError(path, 0, error.problems[0].cause, *more) from None


def stand_in(app: App, name: str, engine: bool) -> Vehicle:
    """Takes the place of stock that is absent."""
    text = f"[physics]\n{_STAND_IN_ENGINE if engine else _STAND_IN_WAGON}\n[body]\nlivery = grey\n"
    text = set_value(text, "general", "name", f"Stand-in for {name}")
    return replace(load_vehicle(app, "stand-in.ini", text), id=name, file="", missing=True)


def _in(unit: str, value: float | None) -> str | None:
    return None if value is None else f"{value!r} {unit}"


def _list(unit: str, values: Iterable[float]) -> str:
    return "; ".join(f"{float(value)!r} {unit}" for value in values)


def _wagon(document: Document) -> Sections:
    root = document.root
    mass_kg = figure(document, "Wagon/Mass", MASS, 2e6)
    length_m = figure(document, "Wagon/Size", LENGTH, 500, index=2)
    if mass_kg is None or length_m is None:
        wagon = root.find("Wagon") or root
        absent = "Mass" if mass_kg is None else "Size"
        raise ContentError(wagon.file, wagon.line, f"the Wagon block has no {absent}")
    width_m, height_m = (figure(document, "Wagon/Size", LENGTH, index=at) or 0 for at in (0, 1))
    a, b, c = resistance(document, mass_kg) or (None, None, None)
    rigid = root.find("Wagon/Coupling/CouplingHasRigidConnection")
    # A home-made comment can close the Engine block early, which leaves its name outside.
    names = (root.word(path).strip() for path in ("Engine/Name", "Name", "Wagon/Name"))
    return {
        "general": {"name": next(filter(None, names), None)},
        "physics": {
            "mass": _in("kg", max(mass_kg, LEAST_KG)),
            "length": _in("m", max(length_m, LEAST_M)),
            "xArea": min(width_m * height_m, 50.0),
            "maxBrake": _in("N", figure(document, "Wagon/MaxBrakeForce", FORCE, MOST_N)),
        },
        "resistance": {"a": a, "b": b, "c": c},
        "brakes": {
            "valve": _valve(document),
            "handbrake": _in("N", figure(document, "Wagon/MaxHandbrakeForce", FORCE)),
        },
        "coupler": {"slack": 4 if rigid and rigid.words != ["0"] else None},
        "body": {"style": _WAGON_STYLES.get(root.word("Wagon/Type").lower())},
    }


def _valve(document: Document) -> str:
    system = document.root.word("Wagon/BrakeSystemType").lower()
    equipment = document.root.find("Wagon/BrakeEquipmentType")
    fittings = " ".join(equipment.words).lower() if equipment else ""
    if system.endswith("piped"):
        return "none"
    if "vacuum" in system:
        return "vacuum"
    if system in ("ep", "ecp"):
        return "electro-pneumatic"
    return "graduated" if "distribut" in fittings or "graduated" in fittings else "direct"


def _add_engine(document: Document, sections: Sections) -> None:
    force_n = figure(document, "Engine/MaxForce", FORCE, MOST_N)
    power_w = figure(document, "Engine/MaxPower", POWER, 5e7)
    speed_mps = figure(document, "Engine/MaxVelocity", SPEED)
    kind = _traction_type(document, speed_mps or 0.0)
    if kind == "steam":
        force_n, power_w = _add_boiler(document, sections, force_n, power_w)
    curved = _add_curves(document, sections)
    if kind == "driving-trailer" or not (force_n or power_w or curved):
        kind, force_n, power_w = "driving-trailer", None, None
        sections.pop("traction curve", None)
    elif kind != "steam":
        _add_dynamic_brake(document, sections, kind)
        continuous_n = figure(document, "Engine/MaxContinuousForce", FORCE, MOST_N)
        if continuous_n and continuous_n >= 100 and kind in ("diesel-electric", "ELE", "HST"):
            sections["motors"] = {"continuous": _in("N", continuous_n)}
    if kind == "railcar" and (gears := document.root.find("Engine/GearBoxMaxSpeedForGears")):
        speeds = {number(document, gears, word, MPH) for word in gears.words}
        sections["gearbox"] = {"speeds": _list("m/s", sorted(v for v in speeds if v >= 1))}
    sections["physics"] |= {
        "maxTraction": _in("N", force_n),
        "power": _in("W", power_w),
        "maxSpeed": _in("m/s", speed_mps and min(speed_mps, 190.0)),
    }
    sections["general"] |= {"type": kind, "parts": _handle(kind, str(sections["brakes"]["valve"]))}
    sections["body"] = {}


def _traction_type(document: Document, speed_mps: float) -> str:
    root = document.root
    kind, seats = root.word("Engine/Type").lower(), root.word("Wagon/PassengerCapacity")
    if kind == "electric":
        return "SUB" if seats.strip("0.") else "ELE"
    if kind in ("steam", "control"):
        return "steam" if kind == "steam" else "driving-trailer"
    if root.find("Engine/GearBoxMaxSpeedForGears"):
        return "railcar"
    if root.word("Engine/DieselEngineType").lower() == "hydraulic":
        return "diesel-hydraulic"
    return "HST" if speed_mps >= HIGH_SPEED_MPS else "diesel-electric"


def _handle(kind: str, valve: str) -> str | None:
    """A brake handle that suits the engine's own brake, where its type's would not."""
    if valve == "vacuum":
        return "vacuum-handle"
    return "graduated-handle" if kind == "railcar" else None


def _add_boiler(
    document: Document, sections: Sections, force_n: float | None, power_w: float | None
) -> tuple[float | None, float | None]:
    """Returns the starting effort and the power, from the cylinders where the file has none."""
    bore_m = figure(document, "Engine/CylinderDiameter", LENGTH, 3) or 0.0
    stroke_m = figure(document, "Engine/CylinderStroke", LENGTH, 3) or 0.0
    cylinders = round(figure(document, "Engine/NumCylinders", PLAIN, 16) or 2)
    pressure_pa = figure(document, "Engine/MaxBoilerPressure", PRESSURE, 1e8) or 1.24e6
    wheel_m = min(max(2 * (figure(document, "Engine/WheelRadius", LENGTH) or 0.7), 0.3), 3.0)
    sections["boiler"] = {
        "pressure": _in("Pa", min(max(pressure_pa, 2.1e5), 2.75e6)),
        "wheel": wheel_m,
        "cylinders": min(max(cylinders, 2), 4),
    }
    sections["bunker"] = {
        "coal": _in("kg", figure(document, "Engine/MaxTenderCoalMass", POUNDS, 1e5)),
        "water": _in("l", figure(document, "Engine/MaxTenderWaterMass", POUNDS, 2e5)),
    }
    by_cylinders_n = MEAN_PRESSURE * pressure_pa * bore_m**2 * stroke_m / wheel_m * cylinders / 2
    force_n = force_n or by_cylinders_n
    return force_n, power_w or force_n * wheel_m * STEAM_RATING_PER_S


def _add_curves(document: Document, sections: Sections) -> bool:
    curves = force_curves(document, "Engine/ORTSMaxTractiveForceCurves") or force_table(document)
    if not any(level > 0 for level in curves):
        return False
    speeds, notches = by_notch(curves)
    sections["throttle"] = {"notches": len(notches)}
    sections["traction curve"] = {
        "speeds": _list("m/s", speeds),
        "forces": _list("N", notches[-1]),
        **{f"notch {at}": _list("N", forces) for at, forces in enumerate(notches[:-1], 1)},
    }
    return True


def _add_dynamic_brake(document: Document, sections: Sections, kind: str) -> None:
    curves = force_curves(document, "Engine/ORTSDynamicBrakeForceCurves")
    force_n = figure(document, "Engine/DynamicBrakesMaximumForce", FORCE, MOST_N)
    if any(level > 0 for level in curves):
        speeds, notches = by_notch(curves)
        entries = {"speeds": _list("m/s", speeds), "forces": _list("N", notches[-1])}
        sections["dynamic brake"] = dict(entries)
    elif force_n:
        full_mps = figure(document, "Engine/DynamicBrakesMaximumEffectiveSpeed", MPH)
        fade_mps = figure(document, "Engine/DynamicBrakesFadingSpeed", MPH)
        sections["dynamic brake"] = {
            "maxForce": _in("N", force_n),
            "power": _in("W", force_n * full_mps if full_mps else None),
            "fadeSpeed": _in("m/s", max(fade_mps, 1.0) if fade_mps else None),
        }
    elif kind in ("diesel-electric", "ELE", "SUB"):  # the type has one, and this engine has not
        sections["dynamic brake"] = {"maxForce": 0}
