"""Saves the player's drive every two minutes, and keeps the checkpoints that a retry needs."""

import datetime
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from components.world import TICK_S, Clock
from game.formats.saves import SAVE_SUFFIX, pack_save
from game.formats.text import write_atomic
from game.home import user_folder
from game.replay import Checkpoints, frozen_snapshot
from game.saving import save_header
from game.screens import previous
from game.setup import Setup
from game.shell import theme
from game.shell.dialogs import Answers, Message
from game.shell.shell import Shell
from systems.core.app import App
from systems.core.entities import resource
from systems.core.snapshot import Snapshot

EVERY_S = 120.0  # of the game's time
LEAST_GAP_S = 15.0  # of real time, however fast the game's runs


def autosave_file() -> Path:
    return user_folder() / "saves" / f"Autosave{SAVE_SUFFIX}"


def _write(snapshot: Snapshot, header: dict[str, object], keep: Callable[[bytes], None]) -> None:
    keep(packed := pack_save(snapshot, header))
    write_atomic(autosave_file(), packed)


class Autosave:
    """The snapshot is taken between frames. It shares nothing, so a thread can write it."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._game: App | None = None
        self._saved_tick, self._waited_s = 0, 0.0
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None

    def update(self, dt_s: float) -> None:
        shell, app = self.shell, self.shell.app
        if self._writing and self._writing.done():
            written, self._writing = self._writing, None
            if error := written.exception():
                shell.toast(f"The autosave failed. {error}", theme.WARNING, "autosave")
        if app is None or shell.trial:
            return
        tick = resource(Clock).ticks
        if app is not self._game:
            self._game, self._saved_tick = app, tick
        self._waited_s += dt_s
        due = (tick - self._saved_tick) * TICK_S >= EVERY_S and self._waited_s >= LEAST_GAP_S
        if due and not self._writing:
            self._saved_tick, self._waited_s = tick, 0.0
            keep = partial(resource(Checkpoints).keep, tick)
            self._writing = self._writer.submit(_write, frozen_snapshot(app), save_header(), keep)

    def finish(self) -> None:
        """A drive that was left in good order is The Previous Situation, and needs no other."""
        wait(filter(None, [self._writing]))
        if self._game is self.shell.own_game and previous.exact_file().is_file():
            autosave_file().unlink(missing_ok=True)


def offer_autosave(shell: Shell) -> None:
    """One that is still there at a launch is of a drive that was cut off. It is kept by date."""
    if not autosave_file().is_file():
        return
    at = datetime.datetime.fromtimestamp(autosave_file().stat().st_mtime)
    kept = autosave_file().replace(autosave_file().with_stem(f"Autosave {at:%Y-%m-%d %H.%M.%S}"))
    words = f"Your last drive was cut off. It is saved as “{kept.stem}”, which Load lists."
    answers: Answers = {"Carry on": lambda: shell.start(Setup(file=str(kept))), "Not now": None}
    shell.open(Message(shell, "Carry on from the autosave?", words, answers))
