"""Saves the player's drive every two minutes, and keeps the checkpoints that a retry needs."""

import datetime
import itertools
import re
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from components.world import TICK_S, Clock
from game.content.home import user_folder
from game.formats.saves import SAVE_SUFFIX, pack_save
from game.formats.text import write_atomic
from game.play.keyframes import Checkpoints
from game.play.saving import save_header
from game.play.setup import Setup
from game.screens import previous
from game.ui import theme
from game.ui.collecting import uncollected
from game.ui.dialogs import Answers, Message
from game.ui.events import Updating
from game.ui.shell import Shell
from systems.core.app import App
from systems.core.entities import resource
from systems.core.snapshot import WorldCopy

EVERY_S = 120.0  # of the game's time
LEAST_GAP_S = 15.0  # of real time, however fast the game's runs
PUT_OFF_S = 0.5  # at most, for a frame that has little else to do
WORKS_S, RESTS_S = 0.001, 0.006  # the writer's turns, so that it takes a seventh of a frame

_RUNNING = re.compile(rf"Autosave( \(game \d+\))?\{SAVE_SUFFIX}")


def autosave_file(game: int = 1) -> Path:
    """Games that run at once in one user's folder are numbered from 1."""
    return user_folder() / "saves" / f"Autosave{f' (game {game})' * (game > 1)}{SAVE_SUFFIX}"


def _claim(file: Path) -> BaseFileLock | None:
    """None if a running game has it. The system frees a lock however its game ends."""
    lock = FileLock(user_folder() / "cache" / f"{file.stem}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


class Autosave:
    """The world is copied between frames. A thread encodes and writes the copy, in short turns."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._game: App | None = None
        self._saved_tick, self._waited_s, self._overdue_s = 0, 0.0, 0.0
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._rests_at_s, self._awaited = 0.0, False
        self._file: Path | None = None
        self._lock: BaseFileLock | None = None

    def update(self, event: Updating) -> None:
        shell, app = self.shell, self.shell.game.app
        if self._writing and self._writing.done():
            written, self._writing = self._writing, None
            if error := written.exception():
                shell.messages.toast(f"The autosave failed. {error}", theme.WARNING, "autosave")
        if app is None or shell.trials.current:
            return
        tick = resource(Clock).ticks
        if app is not self._game:
            self._game, self._saved_tick = app, tick
        self._waited_s += event.dt_s
        due = (tick - self._saved_tick) * TICK_S >= EVERY_S and self._waited_s >= LEAST_GAP_S
        self._overdue_s = (self._overdue_s + event.dt_s) * due
        quiet = tick % 5 in (2, 3)  # every fifth tick has the most to do, so its frame is spared
        if due and (quiet or self._overdue_s > PUT_OFF_S) and not self._writing:
            self._saved_tick, self._waited_s = tick, 0.0
            keep = partial(resource(Checkpoints).keep, tick)
            with uncollected():
                world = WorldCopy(app)
            self._writing = self._writer.submit(self._write, world, save_header(), keep)

    def _write(
        self, world: WorldCopy, header: dict[str, object], keep: Callable[[bytes], None]
    ) -> None:
        keep(packed := pack_save(world.streamed(self._pause), header, self._pause))
        write_atomic(self._own_file(), packed)

    def _pause(self) -> None:
        """Python runs one thread at a time, so the game gets on only while the writer rests."""
        if time.perf_counter() > self._rests_at_s and not self._awaited:
            time.sleep(RESTS_S)
            self._rests_at_s = time.perf_counter() + WORKS_S

    def _own_file(self) -> Path:
        """The first that no running game has, and that no cut-off game has left."""
        files = map(autosave_file, itertools.count(1))
        while self._file is None:
            if lock := _claim(file := next(files)):
                if file.exists():
                    lock.release()
                else:
                    self._file, self._lock = file, lock
        return self._file

    def finish(self) -> None:
        """A drive that was left in good order is The Previous Situation, and needs no other."""
        self._awaited = True
        wait(filter(None, [self._writing]))
        self._awaited = False
        if (
            self._file
            and self._game is self.shell.trials.own_game
            and previous.exact_file().is_file()
        ):
            self._file.unlink(missing_ok=True)


def keep_cut_off_drives() -> list[Path]:
    """Renames by its date each autosave whose game is no longer running. The latest is first."""
    kept = []
    for file in autosave_file().parent.glob("Autosave*"):
        with suppress(OSError):  # it stays as it is, for the next launch
            if _RUNNING.fullmatch(file.name) and (lock := _claim(file)):
                try:
                    at = datetime.datetime.fromtimestamp(file.stat().st_mtime)
                    dated = file.with_stem(f"{file.stem} {at:%Y-%m-%d %H.%M.%S}")
                    kept.append((at, file.replace(dated)))
                finally:
                    lock.release()
    return [file for _, file in sorted(kept, reverse=True)]


def offer_autosave(shell: Shell) -> None:
    if not (kept := keep_cut_off_drives()):
        return
    latest, *others = kept
    words = f"Your last drive was cut off. It is saved as “{latest.stem}”, which Load lists."
    words += "".join(f" Another is “{file.stem}”." for file in others)
    answers: Answers = {
        "Carry on": lambda: shell.game.start(Setup(file=str(latest))),
        "Not now": None,
    }
    shell.open(Message(shell, "Carry on from the autosave?", words, answers))
