"""The sections of a vehicle's file that describe its looks, and their checks."""

from components.body import BodySpec, LiverySpec
from components.problems import Problem
from components.vehicle import Vehicle
from systems.bodies.livery import livery_files
from systems.core.app import App


def body_problems(app: App, vehicle: Vehicle) -> list[Problem]:
    body, problems = vehicle.find(BodySpec) or BodySpec(), []
    known = livery_files(app.content) if body.livery else {}
    if body.livery and body.livery.casefold() not in known:
        cause = f"there is no livery '{body.livery[:40]}': use one of {', '.join(known)}"
        problems.append(Problem(str(app.content.find(vehicle.file) or vehicle.file), 0, cause))
    if body.model:
        from systems.render.models import model_problems

        problems += model_problems(app.content, body.model)
    return problems


def install(app: App) -> None:
    app.section("body", BodySpec)
    app.section("livery", LiverySpec)
    app.hook("check vehicle", lambda vehicle: body_problems(app, vehicle))
