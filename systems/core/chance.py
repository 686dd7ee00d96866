"""Seeded randomness that is saved with the world."""

import zlib

import numpy as np

from components.world import Chance
from systems.core.entities import resource


def generator(subject: str) -> np.random.Generator:
    """The subject's own stream, so that one feature's draws never shift another's."""
    chance = resource(Chance)
    if subject not in chance.streams:
        chance.streams[subject] = np.random.default_rng([chance.seed, zlib.crc32(subject.encode())])
    return chance.streams[subject]
