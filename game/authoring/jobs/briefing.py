"""What a job's driver is told: the task, the road, the trouble, and the other trains."""

import numpy as np

from game.authoring.jobs.plan import JobPlan
from game.authoring.jobs.timing import players_performance
from game.authoring.jobs.words import figure, listed, near, told_once
from game.formats.values import clock, format_time

STEEP_FOR_FREIGHT, STEEP_FOR_PASSENGERS = 0.008, 0.02
WEATHER = {
    "wet": "The rail is wet: brake a little sooner, and sand ({sander}) if the wheels slip.",
    "storm": "It is stormy, and the rail is wet: brake sooner, and sand ({sander}) if you slip.",
    "fog": "The fog is thick, so drive by the track monitor: signals show only at the last moment.",
    "leafy": "Leaves are down, and the rail is greasy. Take power gently, use sand ({sander}),"
    " and allow twice the usual room to stop.",
    "icy": "There is ice on the rail. Use sand ({sander}), and allow twice the room to stop.",
    "snow": "It is snowing. Use sand ({sander}), and allow twice the usual room to stop.",
}
FIRST_STEPS = (
    "To move off, put the reverser forward ({reverser_up}), release the brake"
    " ({independent_brake_down}) and open the throttle ({throttle_up})."
)


def description_of(plan: JobPlan) -> str:
    minutes = round((plan.end_s - plan.occasion.time_s) / 60)
    words = plan.player.stock.words
    return f"{words[0].upper()}{words[1:]}, for about {minutes} minutes."


def briefing_of(plan: JobPlan) -> str:
    kind = plan.player.stock.train_class
    task = {"shunt": _shunting, "freight": _freight}.get(kind, _passenger)(plan)
    conditions = [WEATHER.get(plan.occasion.weather, ""), *told_once(plan.meetings[:3])]
    paragraphs = [*task, " ".join(plan.warnings), " ".join(filter(None, conditions))]
    paragraphs.append(FIRST_STEPS * (plan.request.difficulty == "easy"))
    return " | ".join(filter(None, paragraphs))


def _distance(plan: JobPlan) -> str:
    return figure(sum(passage.length_m for passage in plan.course) / 1000, "km")


def _passenger(plan: JobPlan) -> list[str]:
    (origin, end), steps = plan.places, plan.player.steps
    names = [step.text.removeprefix("stop at ").split(" on ")[0] for step in steps]
    turns = list(dict.fromkeys(n for n, step in zip(names, steps, strict=True) if step.turns))
    between = names[1:-1]
    if not between:
        calls = "with no stop on the way"
    elif len(between) <= 3 and not turns:
        calls = f"calling at {listed(between)}"
    else:
        calls = f"with {len(between)} stops on the way"
    task = (
        f"You have the {format_time(steps[0].depart_s)} from {origin}: {plan.player.stock.words}."
        f" The run is {_distance(plan)}, {calls}. You are due into {end} at {clock(plan.end_s)}."
    )
    if turns:
        task += f" The train turns back at {listed(turns)}: use Drive > Change Ends."
    how = "Wait for the right away at each platform, and stop with your cab at the board."
    return [task, " ".join(filter(None, (how, _grades(plan, STEEP_FOR_PASSENGERS))))]


def _freight(plan: JobPlan) -> list[str]:
    (origin, end), train = plan.places, players_performance(plan)
    place = plan.ground.near(float(plan.course[0].ahead[0]))
    where = f"in {origin}" if origin else f"on the line{near(place)}, where you relieve its crew"
    task = (
        f"Your train is {plan.player.stock.words}: about"
        f" {figure(round(train.mass_kg / 1e4) * 10, 't')}, and {figure(train.length_m, 'm')} long."
        f" It stands {where}. Take it the {_distance(plan)} to {end} by {clock(plan.end_s)},"
        f" and draw up to the mark. {plan.task}"
    ).strip()
    how = "Take up the slack gently. The wagons' brakes are slow to bite, so brake early."
    return [task, " ".join(filter(None, (how, _grades(plan, STEEP_FOR_FREIGHT))))]


def _shunting(plan: JobPlan) -> list[str]:
    task = f"{plan.task} Be back at the mark, with all done, by {clock(plan.end_s)}."
    how = (
        "The objectives give the moves. Between them, draw out to the mark, which is clear of the"
        " points; the signaller then sets them as you work the reverser."
        f" Couple at under {figure(6, 'km/h')}, and uncouple from the"
        " Shunting screen ({shunting}). The shunter sees to the handbrakes."
    )
    return [task, how]


def _grades(plan: JobPlan, steep: float) -> str:
    grades = np.concatenate([passage.grades for passage in plan.course]).round(4)
    points = np.concatenate([passage.ahead for passage in plan.course])
    parts = [
        f"{verb} at 1 in {1 / abs(grades[at]):.0f}{near(plan.ground.near(float(points[at])))}"
        for at, verb, sign in sorted(
            ((int(grades.argmax()), "climbs", 1), (int(grades.argmin()), "falls", -1))
        )
        if sign * grades[at] >= steep
    ]
    return f"The line {', and '.join(parts)}." * bool(parts)
