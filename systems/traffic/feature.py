"""A session's trains as one feature."""

from components.events import Diagnosing
from components.sessions import Duty
from systems.core.app import App
from systems.core.phases import Phase
from systems.signalling.railway_system import ROUND_TICKS
from systems.traffic import passengers, rounds, scoring, taking_over, trouble
from systems.traffic.briefing import DriverTargets
from systems.traffic.leaving import TrainRemoval
from systems.traffic.spawning import EARLY_TICKS, TrainSpawning
from systems.traffic.standing import excuse_standing
from systems.traffic.working import Duties


def install(app: App) -> None:
    app.system(TrainRemoval(), Phase.SPAWN, every=ROUND_TICKS, needs=Duty)
    app.system(TrainSpawning(), Phase.SPAWN, every=EARLY_TICKS)
    app.system(Duties(), Phase.RAILWAY, every=ROUND_TICKS)
    app.system(DriverTargets(), Phase.RAILWAY, every=ROUND_TICKS)
    app.on(Diagnosing, excuse_standing)
    passengers.install(app)
    rounds.install(app)
    scoring.install(app)
    taking_over.install(app)
    trouble.install(app)
