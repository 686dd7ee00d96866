from dataclasses import dataclass, field

import numpy as np

from components.railway import Goal, Hold
from components.sessions import Instruction
from systems.core.copying import copies


@dataclass
class Box:
    held: object = None
    more: list = field(default_factory=list)


def test_copies_are_as_the_values_were_when_they_were_asked_for():
    def made():
        return [
            Box({"tags": ["a"], 2: Box({1})}, [(1, [2]), Hold("lost"), None]),
            Box(Goal(1, (2,), (3.0,)), []),
            [[], {}, ()],
            1.5,
        ]

    values = made()
    later = copies(values)
    values[0].held["tags"].append("b")
    values[0].held[2].held.add(5)
    values[0].more[0][1].clear()
    values[1].more.append(1)
    values[1].held = None
    values[2][1]["new"] = 1
    assert list(later) == made()


def test_arrays_and_generators_are_copied_too():
    table, chance = np.zeros(4, [("a", "i4"), ("b", "f8")])[::2], np.random.default_rng(1)
    later = copies([table, chance])
    table["b"], drawn = 7, chance.random()
    was, same = later
    assert was.tolist() == [(0, 0.0)] * 2 and same.random() == drawn


def test_what_cannot_change_is_not_copied():
    values = [(Instruction("stop"),), (Instruction("wait"), "text")]
    assert copies(values) is values
