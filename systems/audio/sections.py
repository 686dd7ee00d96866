"""The section of a vehicle's file that describes its sounds, and its checks."""

import difflib

from components.problems import ContentError, Problem
from components.sound import SoundsSpec
from components.vehicle import Vehicle
from systems.core.app import App


def sound_problems(app: App, vehicle: Vehicle) -> list[Problem]:
    from systems.audio.library import NAMES
    from systems.audio.recordings import read_recording, sound_key

    known = {sound_key(name): name for name in (*NAMES, *app.models)}
    problems = []
    for key, file in (vehicle.find(SoundsSpec) or SoundsSpec()).files.items():
        if sound_key(key) not in known:
            near = difflib.get_close_matches(sound_key(key)[:100], known, n=1)
            tail = f"; did you mean '{known[near[0]]}'?" if near else ""
            cause = f"[sounds] '{key[:40]}' is not a sound or a sim model{tail}"
            problems.append(Problem(str(app.content.find(vehicle.file) or vehicle.file), 0, cause))
        try:
            if file:
                read_recording(app.content.find(file), file)
        except ContentError as error:
            problems += error.problems
    return problems


def install(app: App) -> None:
    app.section("sounds", SoundsSpec, aliases=("sound",))
    app.hook("check vehicle", lambda vehicle: sound_problems(app, vehicle))
