"""With many trains, a system that visits them all fills a frame, so systems then take turns."""

from components.train import Train
from systems.core.entities import count_of

CROWD = 20  # trains


def is_crowded() -> bool:
    return count_of(Train) > CROWD
