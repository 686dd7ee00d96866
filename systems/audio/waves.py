"""Building blocks for tables and clips."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from systems.audio.patch import Maker, Samples
from systems.audio.synth import RATE

TABLE = 4096
FADE_S = 0.002


def harmonics(*levels: float) -> Maker:
    """One turn of a wave with these levels of its harmonics."""
    return partial(_harmonics, levels)


def _harmonics(levels: Iterable[float]) -> Samples:
    strengths = np.array([0.0, *levels])
    phases = np.random.default_rng(len(strengths)).random(len(strengths))
    wave = np.fft.irfft(strengths * np.exp(2j * np.pi * phases), TABLE)
    return wave / wave.std()


def beats(strengths: Iterable[float], rise: float, fall: float, floor: float = 0.0) -> Samples:
    """One turn of evenly spaced puffs; `rise` and `fall` are shares of the gap between two."""
    levels = np.array(list(strengths))
    since = (np.arange(TABLE)[:, None] * len(levels) / TABLE - np.arange(len(levels))) % len(levels)
    puffs = (levels * (1 - np.exp(-since / rise)) * np.exp(-since / fall)).sum(axis=1)
    return floor + (1 - floor) * puffs / puffs.max()


def beep(turns: int, *levels: float) -> Maker:
    """One beep of so many turns of a wave, and a silence as long."""

    def make() -> Samples:
        angles = np.arange(64 * turns) * (np.pi / 16)
        note = sum(level * np.sin(number * angles) for number, level in enumerate(levels, 1))
        edges = np.minimum(angles, 2 * np.pi * turns - angles) / (12 * np.pi)
        return np.asarray(np.sqrt(2) * note * np.clip(edges, 0, 1))

    return make


def band_limited(wave: Samples, highest: int) -> Samples:
    """A turn of a wave without its mean, rolled off above harmonic number `highest`."""
    spectrum = np.fft.rfft(wave - wave.mean())
    wave = np.fft.irfft(spectrum * np.exp(-((np.arange(len(spectrum)) / highest) ** 2)))
    return wave / wave.std()


def ring(seconds: float, *modes: tuple[float, float, float]) -> Samples:
    """Something struck. A mode is a frequency, a level and the time in which it dies to 1/e."""
    time = np.arange(int(seconds * RATE), dtype=np.float32) / RATE
    parts = [
        level * np.exp(-time / life) * np.sin(2 * np.pi * hz * time) for hz, level, life in modes
    ]
    return np.asarray(np.sum(parts, axis=0))


def burst(seconds: float, hz: float, octaves: float, rise_s: float, fall_s: float) -> Samples:
    """Noise around `hz` that swells and dies away, with a level of about 1 at its height."""
    count = int(seconds * RATE)
    padded = 1 << count.bit_length()
    frequencies = np.maximum(np.fft.rfftfreq(padded, 1 / RATE), 1.0)
    spectrum = np.fft.rfft(np.random.default_rng(int(hz)).standard_normal(padded))
    noise = np.fft.irfft(spectrum * np.exp(-((np.log2(frequencies / hz) / octaves) ** 2)))[:count]
    time = np.arange(count) / RATE
    return noise / noise.std() * (1 - np.exp(-time / rise_s)) * np.exp(-time / fall_s)


def faded(samples: Samples, out_s: float = 0.05) -> Samples:
    """The samples, starting and ending at nothing."""
    index = np.arange(len(samples))
    rise = np.minimum(index / (FADE_S * RATE), 1.0)
    fall = np.minimum(index[::-1] / min(out_s * RATE, len(samples) / 2), 1.0)
    return samples * rise * fall
