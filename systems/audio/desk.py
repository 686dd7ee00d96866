"""Asking for sounds by name. A vehicle's recordings take the place of the synthesised ones."""

from components.problems import AssetChanged, ContentError
from systems.audio import library
from systems.audio.mixer import Heard, Mixer
from systems.audio.patch import Clip, Patch
from systems.audio.recordings import Recording, placeholder, read_recording, sound_key
from systems.audio.sources import Source
from systems.core.content import Content, content_key
from systems.core.journal import report

AT_ONCE = -1.0  # as `after_s`: without waiting for its place in the rhythm
RECORDED_PITCH = (0.25, 4.0)


class Desk:
    def __init__(self, mixer: Mixer, content: Content) -> None:
        self.mixer, self._content = mixer, content
        self._recordings: dict[str, Recording] = {}
        self.sim_s = self.real_s = 0.0  # what the present update stands for

    def hold(
        self,
        source: Source,
        name: str,
        heard: Heard,
        gain: float = 1.0,
        pitch: float = 1.0,
        load: float = 1.0,
        patch: Patch | None = None,
    ) -> None:
        """Sounds for as long as it is asked for in every update."""
        if gain <= 0:
            return
        if source.files and (recording := self.recording(source, name)):
            patch, pitch = recording.looped, min(max(pitch, RECORDED_PITCH[0]), RECORDED_PITCH[1])
        self.mixer.hold(
            (source.entity, name), patch or library.HELD[name], heard, gain, pitch, load
        )

    def play(
        self,
        source: Source,
        name: str,
        heard: Heard,
        gain: float = 1.0,
        pitch: float = 1.0,
        after_s: float = AT_ONCE,
    ) -> None:
        recording = self.recording(source, name) if source.files else None
        clip: Clip = recording.once if recording else library.CLIPS[name]
        self.mixer.play(clip, heard, gain, pitch, after_s)

    def recording(self, source: Source, name: str) -> Recording | None:
        file = source.files.get(sound_key(name))
        return self.load(file) if file else None

    def load(self, file: str) -> Recording:
        if file not in self._recordings:
            self._recordings[file] = self._read(file) or placeholder()
        return self._recordings[file]

    def reload(self, event: AssetChanged) -> None:
        """The last good version stays while a file is broken."""
        for file, old in self._recordings.items():
            if content_key(file) == content_key(event.name) and (new := self._read(file)):
                self._recordings[file] = new
                self._forget(old)

    def keep_only(self, files: set[str]) -> None:
        """Frees the recordings that no vehicle names any more, and clears their faults."""
        for file in self._recordings.keys() - files:
            self._forget(self._recordings.pop(file))
            report(file)

    def _forget(self, recording: Recording) -> None:
        for maker in filter(None, (recording.looped[0].wave, recording.once.samples)):
            self.mixer.forget(maker)

    def _read(self, file: str) -> Recording | None:
        try:
            recording = read_recording(self._content.find(file), file)
        except ContentError as error:
            report(file, *error.problems)
            return None
        report(file)
        return recording
