"""Sound as one feature."""

from dataclasses import dataclass, field
from typing import ClassVar

import esper

from components.events import Closing, Restored
from components.motion import Derailed
from components.problems import AssetChanged
from components.train import Impact
from components.view import Listening
from systems.audio import library, outdoors
from systems.audio.device import Device
from systems.audio.mixer import Mixer
from systems.audio.soundscape import Knocks, Soundscape
from systems.core.app import App
from systems.core.entities import resource
from systems.core.phases import Frame, Phase

# Each takes some milliseconds to make, so they are made as the device opens.
LONG_CLIPS = (
    *library.CLIPS.values(),
    outdoors.STATION_CHIME,
    outdoors.LOWING,
    *outdoors.BUSH_BIRDS,
)


@dataclass
class Speakers:
    """With `connect` off no device is opened, and the caller takes the samples from `mixer`."""

    transient: ClassVar[bool] = True
    mixer: Mixer = field(default_factory=Mixer)
    device: Device | None = None
    connect: bool = True


class SoundOutput(esper.Processor):
    """Opens the device when sound is first wanted. Without one, nothing is mixed."""

    def __init__(self, soundscape: Soundscape) -> None:
        self._soundscape, self._silent = soundscape, False

    def process(self, frame: Frame) -> None:
        speakers = resource(Speakers)
        if not speakers.device and speakers.connect and resource(Listening).on:
            try:
                speakers.device = Device(speakers.mixer)
                speakers.mixer.prepare(clip.samples for clip in LONG_CLIPS)
            except OSError:
                speakers.connect, self._silent = False, True
        if not self._silent:
            self._soundscape.update(frame)


def _close(_: Closing) -> None:
    speakers = resource(Speakers)
    if speakers.device:
        speakers.device.close()
    speakers.device, speakers.connect = None, False


def install(app: App) -> None:
    knocks = Knocks()
    soundscape = Soundscape(app, resource(Speakers).mixer, knocks)
    app.system(knocks, Phase.REPORT)
    app.system(SoundOutput(soundscape), Phase.AUDIO)
    app.on(AssetChanged, soundscape.desk.reload)
    app.on(Derailed, soundscape.derailed)
    app.on(Impact, soundscape.collided)
    app.on(Restored, soundscape.forget)
    app.on(Closing, _close)
