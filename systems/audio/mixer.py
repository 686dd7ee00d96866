"""A fixed number of voices, shared between the game's frames and the device's thread."""

import math
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

import numpy as np

from systems.audio.patch import Clip, Maker, Patch, Samples, Voice
from systems.audio.synth import AIMS, ECHOES, NO_TABLE, RATE, ROOM, STEP, VOICE, VOICES, render

CLIP_VOICES = 48
HELD_VOICES = VOICES - CLIP_VOICES
MASTER = 1.6
FAINT, KEPT_FOR_LOUD = 0.05, 16  # faint clips leave this many voices free
SKIRT = 3.5  # plain noise is cut off at this many times its band, so that a rumble has no hiss
INAUDIBLE = 4e-4
LEAD_S = 0.06  # clips are booked this far past what is mixed, so that uneven frames keep time
MOST_LEAD_S = 0.2
_LEFT, _RIGHT = 1, 2  # columns of AIMS


class Heard(NamedTuple):
    """How a place sounds from the listener's."""

    left: float = 1.0
    right: float = 1.0
    cutoff_hz: float = 16_000.0
    doppler: float = 1.0
    delay_s: float = 0.0


class Mixer:
    """Each frame calls `begin`, then `hold` and `play`, then `commit`.

    A held sound that a frame does not ask for again fades out, so none can be left behind.
    """

    def __init__(self) -> None:
        self.voices = np.zeros(VOICES, VOICE)
        self.locked: Callable[[], AbstractContextManager[None]] = nullcontext  # a device sets this
        self.addresses = np.zeros(5, np.uintp)  # for its callback
        self._cells = self.voices.view(np.float64).reshape(len(self.voices), -1)
        self._room = np.zeros(1, ROOM)
        self._echoes = np.zeros(ECHOES)
        self._seed = np.ones(1, np.int64)
        self._use_bank(np.zeros(0, np.float32))
        self._tables: dict[Maker, tuple[int, int]] = {}  # start and size in the bank
        self._slots: dict[tuple[Hashable, Voice], int] = {}
        self._asked: dict[tuple[Hashable, Voice], tuple[float, ...]] = {}
        self._frame_start = self._frame_end = 0.0  # on the mixer's clock

    @property
    def clock(self) -> int:
        """How many samples have been mixed."""
        return int(self._room["clock"][0])

    @property
    def channels(self) -> int:
        """How many voices are sounding."""
        return int(self.voices["live"].sum())

    def begin(self, dt_s: float) -> None:
        """Starts a frame that stands for the next `dt_s` of sound."""
        lead = self._frame_end - self.clock
        lead += 0.02 * (LEAD_S * RATE - lead)
        self._frame_start = self.clock + min(max(lead, 0.0), MOST_LEAD_S * RATE)
        self._frame_end = self._frame_start + dt_s * RATE
        self._asked = {}

    def hold(
        self, owner: Hashable, patch: Patch, heard: Heard, gain: float, pitch: float, load: float
    ) -> None:
        left, right, cutoff_hz, doppler, _ = heard
        for layer in patch:
            level = MASTER * gain * layer.level * (layer.idle + (1 - layer.idle) * load)
            if level * (left + right) > INAUDIBLE:
                band_hz = layer.band_hz * pitch**layer.band_follows * doppler
                hz = layer.hz * pitch * doppler
                top_hz = cutoff_hz if layer.wave else min(cutoff_hz, SKIRT * band_hz)
                self._asked[owner, layer] = (hz, level * left, level * right, top_hz, band_hz)

    def play(self, clip: Clip, heard: Heard, gain: float, pitch: float, after_s: float) -> None:
        """Books a clip for `after_s` into this frame. With no voice free, it is dropped."""
        level = MASTER * gain * clip.level
        left, right = level * heard.left, level * heard.right
        if left + right < 4 * INAUDIBLE:
            return
        start, size = self._table(clip.samples)
        aims = (clip.speed * pitch * heard.doppler, left, right, heard.cutoff_hz, 0.0)
        made_of = (start, NO_TABLE, size, 0, 1, 0, 1, 0, 0, 0.1)
        with self.locked():
            live = self.voices["live"][HELD_VOICES:]
            slot = int(live.argmin())
            if live.sum() < CLIP_VOICES - KEPT_FOR_LOUD * (left + right < FAINT):
                wait = self._frame_start + (after_s + heard.delay_s) * RATE - self.clock
                self._start(HELD_VOICES + slot, (*aims, *aims, *made_of, max(wait, 0.0), 1))

    def commit(self, volume: float, echo: float) -> None:
        rows = {}
        for key, (hz, *rest) in self._asked.items():
            maker = key[1].wave or key[1].gate
            rows[key] = (hz * self._table(maker)[1] / RATE if maker else 0.0, *rest)
            if key[1].gate:
                self._table(key[1].gate)
        with self.locked():
            self._room["aim_volume"], self._room["aim_wet"] = volume, echo
            self._room["asked_at"] = self.clock
            self._cells[:HELD_VOICES, _LEFT : _RIGHT + 1] = 0.0
            live = self.voices["live"][:HELD_VOICES].tolist()
            self._slots = {key: slot for key, slot in self._slots.items() if live[slot]}
            for key in rows.keys() - self._slots.keys():
                if all(live):
                    del rows[key]
                    continue
                self._slots[key] = slot = live.index(0.0)
                live[slot] = 1.0
                self._start_layer(slot, key[1], rows[key])
            if rows:
                self._cells[[self._slots[key] for key in rows], : len(AIMS)] = list(rows.values())

    def hush(self) -> None:
        """Fades everything out, until a frame asks for sound again."""
        with self.locked():
            self._cells[:, _LEFT : _RIGHT + 1] = 0.0
            self._room["aim_volume"] = 0.0

    def forget(self, maker: Maker) -> None:
        """Frees a table that will not be asked for again, and stops what is reading it."""
        if maker not in self._tables:
            return
        start, size = self._tables.pop(maker)
        self._tables = {
            other: (at - (size + 1) * (at > start), length)
            for other, (at, length) in self._tables.items()
        }
        bank = np.delete(self._bank, slice(start, start + size + 1))
        with self.locked():
            self._use_bank(bank)
            self.voices["live"][self.voices["wave"] == start] = 0.0
            for column in ("wave", "gate"):
                self.voices[column][self.voices[column] > start] -= size + 1

    def render(self, count: int) -> Samples:
        """At least `count` more stereo samples, where no device is taking them."""
        out = np.empty((math.ceil(count / STEP) * STEP, 2), np.float32)
        render(*self._state, out)
        return out

    def prepare(self, makers: Iterable[Maker]) -> None:
        """Builds these tables now, so that no frame waits for one when it is first heard."""
        tables, end = [self._bank], len(self._bank)
        for maker in makers:
            if maker not in self._tables:
                tables += [samples := maker(), samples[:1]]
                self._tables[maker], end = (end, len(samples)), end + len(samples) + 1
        bank = np.concatenate(tables, dtype=np.float32)
        with self.locked():
            self._use_bank(bank)

    def _table(self, maker: Maker) -> tuple[int, int]:
        if maker not in self._tables:
            self.prepare([maker])
        return self._tables[maker]

    def _use_bank(self, bank: Samples) -> None:
        self._bank, self._room["bank_size"] = bank, len(bank)
        self._state = self.voices, bank, self._room, self._echoes, self._seed
        self.addresses[:] = [array.ctypes.data for array in self._state]

    def _start_layer(self, slot: int, layer: Voice, aims: tuple[float, ...]) -> None:
        wave, size = self._tables[layer.wave] if layer.wave else (NO_TABLE, 1)
        gate, size = self._tables[layer.gate] if layer.gate else (NO_TABLE, size)
        ease = 1 - math.exp(-STEP / (layer.ease_s * RATE))
        made_of = (wave, gate, size, 1, 1, layer.noise, 1 / layer.q, layer.wander, layer.flutter)
        self._start(slot, (*aims, aims[0], 0, 0, *aims[3:], *made_of, ease, 0, 1))

    def _start(self, slot: int, cells: tuple[float, ...]) -> None:
        self._cells[slot] = 0.0
        self._cells[slot, : len(cells)] = cells
