"""What a saved game knows of the lesson that was being taught in it."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass
class LessonPlace:
    hashed: ClassVar[bool] = False
    lesson: str = ""  # its id
    step: int = 0  # the one that is being waited for
