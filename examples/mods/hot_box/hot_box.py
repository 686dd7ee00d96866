"""A hot-axle-box detector: bearings warm with speed, and a cab light warns of a hot one."""

from dataclasses import dataclass

import esper

from game.api import App, Motion, Phase, SimModel, Tick, field_in


@dataclass(frozen=True)
class BearingSpec:
    wear: float = field_in(default=1, help="1 is a sound bearing; a worn one runs hotter")


@dataclass
class Bearing:
    heat_c: float = 20.0


class BearingHeat(esper.Processor):
    def process(self, tick: Tick) -> None:
        for _, (spec, bearing, motion) in esper.get_components(BearingSpec, Bearing, Motion):
            settles_at_c = 20 + spec.wear * abs(motion.speed_mps)
            bearing.heat_c += (settles_at_c - bearing.heat_c) * tick.dt_s / 120


def install(app: App) -> None:
    app.section("bearings", BearingSpec, state=Bearing, always=True)
    app.system(BearingHeat(), Phase.REPORT, every=20)
    app.model(SimModel("hot_box", lambda cab: any(b.heat_c > 90 for b in cab.every(Bearing))))
