"""A car as a source of sound."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import esper

from components.brakes import AirBrake
from components.motion import Motion, Wheels
from components.power import EngineSpec
from components.sound import SoundsSpec
from components.transmission import MotorSpec
from components.vehicle import Car, PhysicsSpec
from systems.audio import library
from systems.audio.patch import Patch
from systems.audio.recordings import sound_key
from systems.bodies.design import design_of, style_of

T = TypeVar("T")
HIGH_SPEED_RPM = 1300
_HORNS = {
    "steam": "whistle",
    "tram": "gong",
    "hood": "chime",
    "road-switcher": "chime",
    "box-electric": "chime",
    "shunter": "single",
}


@dataclass
class Source:
    entity: int
    last: dict[str, float] = field(default_factory=dict)  # figures when it was last heard

    def __post_init__(self) -> None:
        self.car = esper.component_for_entity(self.entity, Car)
        self.motion = esper.component_for_entity(self.entity, Motion)
        self.wheels = esper.component_for_entity(self.entity, Wheels)
        self.brake = esper.component_for_entity(self.entity, AirBrake)
        self.physics = self.car.vehicle[PhysicsSpec]
        self.spec = self.car.vehicle.find(SoundsSpec) or SoundsSpec()
        self.files = {sound_key(key): file for key, file in self.spec.files.items()}
        parts: tuple[Any, ...] = esper.components_for_entity(self.entity)
        self._parts = {type(part): part for part in parts}

    def find(self, kind: type[T]) -> T | None:
        return self._parts.get(kind)

    def change(self, name: str, value: float) -> float:
        """How much a figure has grown since it was last asked about; 0 the first time."""
        before, self.last[name] = self.last.get(name, value), value
        return value - before

    @cached_property
    def style(self) -> str:
        return style_of(self.car.vehicle)

    @cached_property
    def axles_m(self) -> tuple[float, ...]:
        return design_of(self.car.vehicle).axle_offsets_m

    @cached_property
    def middle_rpm(self) -> float:
        engine = self.find(EngineSpec) or EngineSpec()
        return (engine.idle_rpm + engine.max_rpm) / 2

    @cached_property
    def diesel(self) -> Patch:
        engine, power_w = self.find(EngineSpec) or EngineSpec(), self.physics.power_w
        kind = self.spec.engine_kind
        if kind == "auto":
            slow = "two-stroke" if self.style in ("hood", "road-switcher") else "four-stroke"
            kind = "high-speed" if engine.max_rpm > HIGH_SPEED_RPM else slow
        cylinders = self.spec.cylinders or (6 if power_w < 500e3 else 8 if power_w < 1e6 else 12)
        return library.diesel(kind, cylinders, self.middle_rpm)

    @cached_property
    def motor_kind(self) -> str:
        motors = self.find(MotorSpec)
        if self.spec.motor_kind != "auto":
            return self.spec.motor_kind
        return "gears" if motors is None else "inverter" if motors.kind == "ac" else "dc"

    @cached_property
    def horn_kind(self) -> str:
        kind = self.spec.horn_kind
        return _HORNS.get(self.style, "two-tone") if kind == "auto" else kind
