"""The automatic driver as a feature."""

from components.driver import AutoDriver
from components.train import Controls
from systems.core.app import App
from systems.core.entities import ensure
from systems.core.models import Cab, SimModel
from systems.core.phases import Phase
from systems.driver.driving import AutomaticDriving


def _is_driving(cab: Cab) -> float:
    driver = cab.find(AutoDriver)
    return float(bool(driver and driver.active))


def _hand_over(cab: Cab, on: float) -> None:
    """Either way the handles stay where they are, so a change of driver is smooth."""
    if on or cab.find(AutoDriver) is not None:
        ensure(cab.train, AutoDriver).active = bool(on)
        cab.get(Controls).sander = False


def install(app: App) -> None:
    app.system(AutomaticDriving(), Phase.DRIVERS, every=5)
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
