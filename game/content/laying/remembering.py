"""The editor lays a route again after every change, and most of its tracks come out the same."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


def remembered(inputs: Hashable, work: Callable[[], T]) -> T:
    """`inputs` are all that the work depends on. Its answer is shared, so must not be changed."""
    if not (answers := _answers(inputs)):
        answers.append(work())
    answer: T = answers[0]
    return answer


@lru_cache(maxsize=1024)
def _answers(_inputs: Hashable) -> list[Any]:
    return []
