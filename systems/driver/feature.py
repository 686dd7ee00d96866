"""The automatic driver as a feature."""

import esper

from components.driver import AutoDriver, DriverSpec, Lap, Outlook
from components.events import Diagnosing
from components.route import Jumped, RouteChanged
from components.train import Controls
from systems.core.app import App
from systems.core.entities import ensure
from systems.core.models import Cab, SimModel
from systems.core.phases import Phase
from systems.driver import slow_speed
from systems.driver.driving import LOOK_TICKS, AutomaticDriving
from systems.driver.precautions import WAITS, refusal_of


def _is_driving(cab: Cab) -> float:
    driver = cab.find(AutoDriver)
    return float(bool(driver and driver.active))


def _hand_over(cab: Cab, on: float) -> None:
    """Either way the handles stay where they are, so a change of driver is smooth."""
    if on or cab.find(AutoDriver) is not None:
        driver = ensure(cab.train, AutoDriver)
        if driver.active != bool(on):
            _look_afresh(cab.train)
        controls = cab.get(Controls)
        driver.active, controls.sander, controls.bail_off = bool(on), False, False


def _look_afresh(train: int) -> None:
    esper.try_remove_component(train, Outlook)
    esper.try_remove_component(train, Lap)
    if (driver := esper.try_component(train, AutoDriver)) and driver.doing in (*WAITS, "emergency"):
        driver.doing = "running"


def _route_changed(_: RouteChanged) -> None:
    for train, _driver in list(esper.get_component(AutoDriver)):
        _look_afresh(train)


def _explain(event: Diagnosing) -> None:
    """With no trouble to tell of, the handles are the driver's business and not the player's."""
    driver = esper.try_component(event.cab.train, AutoDriver)
    if not (driver and driver.active):
        return
    if why := refusal_of(event.cab.train):
        event.reasons.insert(0, f"The automatic driver will not go on: {why}")
    elif driver.doing in WAITS:
        event.reasons.insert(0, f"The automatic driver waits: {WAITS[driver.doing]}")
    elif driver.doing == "standing" and not driver.stuck_s:
        event.waits.append("The automatic driver is at a stop")


def install(app: App) -> None:
    app.section("driver", DriverSpec)
    app.on(Jumped, lambda event: _look_afresh(event.train))
    app.on(RouteChanged, _route_changed)
    app.on(Diagnosing, _explain)
    app.system(AutomaticDriving(), Phase.DRIVERS, every=LOOK_TICKS)
    slow_speed.install(app)
    app.model(
        SimModel(
            "auto_drive",
            _is_driving,
            _hand_over,
            label="Automatic driver",
            help="Hands the train to the automatic driver, and takes it back",
            keys=("z",),
        )
    )
