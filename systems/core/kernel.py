"""The decorator for compiled kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compiles on first use and caches on disk. No fast-math: results must repeat bit for bit.

    The cache notices a change only in the kernel's own file, so after editing a kernel that
    another file's kernel calls, touch that file too.
    """
    return cast(F, numba.njit(cache=True, error_model="numpy")(function))
