"""How a vehicle sounds."""

from dataclasses import dataclass

from components.fields import field_in, other_keys


@dataclass(frozen=True, slots=True)
class SoundsSpec:
    """What the synthesised sounds are like, and recordings that replace any of them."""

    engine_kind: str = field_in(
        default="auto",
        choices=("auto", "two-stroke", "four-stroke", "high-speed"),
        help="The character of a diesel engine",
    )
    cylinders: int = field_in(default=0, high=24, help="Of the diesel; 0 estimates it from power")
    motor_kind: str = field_in(
        default="auto",
        choices=("auto", "dc", "inverter", "gears"),
        help="What is heard from the drive: gear growl, inverter song or a plain gearbox",
    )
    horn_kind: str = field_in(
        default="auto",
        choices=("auto", "chime", "two-tone", "single", "whistle", "gong"),
        help="The horn",
    )
    horn_notes: tuple[float, ...] = field_in(
        default=(), low=100, high=3000, help="The horn's own notes, in Hz"
    )
    files: dict[str, str] = other_keys(
        "path",
        help="`event or sim model = file`, such as `horn = horn.wav` (WAV, OGG, FLAC or MP3)",
    )
