"""The sound card, fed through SDL's queue.

pygame offers only callbacks, which wait for Python's lock on the audio thread and so stutter
whenever a frame is slow. SDL drains its queue without Python, and a thread of ours tops it up.
"""

import ctypes
import sys
import threading
import time

from systems.audio.mixer import Mixer
from systems.audio.synth import RATE

AHEAD_S = 0.11  # what is kept in the queue
MOST_AHEAD_S = 0.25  # it grows towards this on a machine that lets the queue run low
NAP_S = 0.015
FADE_S = 0.1
STALE_S = 0.7  # with no frame for this long, the sound fades
_INIT_AUDIO, _FLOAT32, _BYTES = 0x10, 0x8120, 8


class _AudioSpec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int), ("format", ctypes.c_uint16), ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8), ("samples", ctypes.c_uint16), ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32), ("callback", ctypes.c_void_p), ("userdata", ctypes.c_void_p),
    )  # fmt: skip


class Device:
    """Plays a mixer until it is closed. Raises OSError if there is nothing to play it on."""

    def __init__(self, mixer: Mixer) -> None:
        import pygame.base

        # pygame has loaded SDL already; elsewhere than Windows its symbols show through pygame's.
        self._sdl = ctypes.PyDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        if self._sdl.SDL_InitSubSystem(_INIT_AUDIO):
            raise OSError("there is no sound system")
        wanted = _AudioSpec(freq=RATE, format=_FLOAT32, channels=2, samples=512)
        self._id = self._sdl.SDL_OpenAudioDevice(None, 0, ctypes.byref(wanted), None, 0)
        if not self._id:
            self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)
            raise OSError("there is no sound device")
        self.dropouts = 0
        self._mixer, self._ahead_s, self._frame_at = mixer, AHEAD_S, time.monotonic()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._feed, name="sound", daemon=True)
        self._thread.start()

    def keep_playing(self) -> None:
        self._frame_at = time.monotonic()

    def close(self) -> None:
        """Plays out a short fade first, since a cut would click."""
        self._closing.set()
        self._thread.join()
        self._mixer.hush()
        self._queue(FADE_S)
        time.sleep(min(self._queued_s(), MOST_AHEAD_S + FADE_S))
        self._sdl.SDL_CloseAudioDevice(self._id)
        self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)

    def _queued_s(self) -> float:
        return float(self._sdl.SDL_GetQueuedAudioSize(self._id) / (_BYTES * RATE))

    def _queue(self, seconds: float) -> None:
        block = self._mixer.render(int(seconds * RATE)).tobytes()
        self._sdl.SDL_QueueAudio(self._id, block, len(block))

    def _feed(self) -> None:
        Mixer().render(1)  # the first run compiles the kernel, which must not hold up a frame
        self._queue(self._ahead_s)
        self._sdl.SDL_PauseAudioDevice(self._id, 0)
        while not self._closing.wait(NAP_S):
            if time.monotonic() - self._frame_at > STALE_S:
                self._mixer.hush()
            queued_s = self._queued_s()
            self.dropouts += queued_s == 0
            grown_s = self._ahead_s + 0.03 if queued_s < 2 * NAP_S else self._ahead_s - 2e-5
            self._ahead_s = min(max(grown_s, AHEAD_S), MOST_AHEAD_S)
            if queued_s < self._ahead_s:
                self._queue(self._ahead_s - queued_s)
