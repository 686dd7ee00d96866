"""The editor lays a route again after every change, and most of the work comes out the same."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


class RecentAnswers:
    def __init__(self, most: int) -> None:
        self._answers: Callable[[Hashable], list[Any]] = lru_cache(most)(lambda _inputs: [])

    def get(self, inputs: Hashable, work: Callable[[], T]) -> T:
        """`inputs` are all that the work depends on. The answer is shared, so is not to change."""
        if not (answers := self._answers(inputs)):
            answers.append(work())
        answer: T = answers[0]
        return answer
