"""Keeps Python's garbage collector out of the frames and the launches."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Collections of the young, to each of everything. That one takes 20 ms in a city.
USUAL_SPACING, PUT_OFF_SPACING = gc.get_threshold()[2], 2000


def put_off_collecting(put_off: bool) -> None:
    """A full collection waits for a pause, or else for some hours."""
    gc.set_threshold(*gc.get_threshold()[:2], PUT_OFF_SPACING if put_off else USUAL_SPACING)


def collect_now() -> None:
    """Frees what earlier games left, and spares later collections from walking the rest."""
    if gc.isenabled():  # it is not during the launch, which leaves little garbage
        gc.unfreeze()
        gc.collect()
    gc.freeze()


@contextmanager
def uncollected() -> Iterator[None]:
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@contextmanager
def built_to_last() -> Iterator[None]:
    """Nothing made in it, or before it, is walked by the collector until `gc.unfreeze`."""
    with uncollected():
        try:
            yield
        finally:
            gc.freeze()
