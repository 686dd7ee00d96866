"""Cruise control: holds a chosen speed with the throttle and the dynamic brake."""

from dataclasses import dataclass

import esper

from game.api import App, Cab, Controls, Motion, Notch, Phase, SimModel, Tick, Train, ensure, notify

SETTINGS = tuple(Notch(f"{kmh}" if kmh else "off", kmh / 3.6) for kmh in range(0, 201, 10))
GAIN_PER_MPS, TRIM_PER_M = 0.5, 0.01


@dataclass
class Cruise:
    speed_mps: float = 0.0  # 0 is off
    trim: float = 0.0  # what the grade and the drag take


class Cruising(esper.Processor):
    def process(self, tick: Tick) -> None:
        for entity, (cruise, train, controls) in esper.get_components(Cruise, Train, Controls):
            if not cruise.speed_mps:
                continue
            if controls.independent_brake or controls.train_brake:
                cruise.speed_mps = controls.throttle = 0.0
                notify("cruise", "The brake has switched cruise control off", entity)
                continue
            short_mps = cruise.speed_mps - abs(Cab(entity, train.cab).get(Motion).speed_mps)
            effort = GAIN_PER_MPS * short_mps + cruise.trim
            if abs(effort) < 1:
                cruise.trim += TRIM_PER_M * short_mps * tick.dt_s
            controls.throttle = min(max(effort, 0.0), 1.0)
            controls.dynamic_brake = min(max(-effort, 0.0), 1.0)


def choose(cab: Cab, speed_mps: float) -> None:
    ensure(cab.train, Cruise).speed_mps = speed_mps


def install(app: App) -> None:
    app.system(Cruising(), Phase.DRIVERS, every=4)
    app.model(
        SimModel(
            "cruise_speed",
            read=lambda cab: (cab.find(Cruise) or Cruise()).speed_mps,
            write=choose,
            help="The speed that cruise control holds",
            unit="km/h",
            notches=lambda cab: SETTINGS,
            keys=("9", "0"),
        )
    )
