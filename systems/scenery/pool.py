"""The fixed pool of entities that take turns at being the scenery near the camera."""

import esper

from components.route import Segment
from components.scenery import Prop
from systems.core.entities import create_derived

POOL_SIZE = 2400
RECYCLE_M = 500.0


class Pool:
    """Entities are made once. Recycling changes only their fields, so no query is disturbed."""

    def __init__(self) -> None:
        props = [Prop() for _ in range(POOL_SIZE)]
        self._props = {create_derived(prop): prop for prop in props}
        self._spare = list(self._props)
        self._lent: dict[int, list[int]] = {}
        self._segments: dict[int, Segment] = {}

    def reset(self) -> None:
        """Takes everything back, and finds the route's segments again."""
        for index in list(self._lent):
            self.take_back(index)
        self._segments = {segment.index: segment for _, segment in esper.get_component(Segment)}

    def lend(self, index: int, wanted: list[Prop]) -> list[Prop]:
        """Stands entities on a segment as the wanted things, for as long as any are spare."""
        entities = self._lent[index] = [self._spare.pop() for _ in wanted[: len(self._spare)]]
        props = [self._props[entity] for entity in entities]
        for prop, model in zip(props, wanted, strict=False):
            prop.kind, prop.segment, prop.position = model.kind, index, model.position
            prop.yaw_rad, prop.scale, prop.look = model.yaw_rad, model.scale, model.look
        self._segments[index].scenery = list(entities)
        return props

    def take_back(self, index: int) -> None:
        for entity in self._lent.pop(index):
            prop = self._props[entity]
            prop.kind, prop.segment = "", -1
            self._spare.append(entity)
        self._segments[index].scenery = []
