"""What the frame systems share. None of it is saved, and none of it moves a train."""

from dataclasses import dataclass
from typing import Any, ClassVar

Vector = tuple[float, float, float]
CAMERAS = ("cab", "head-out", "chase", "rear", "trackside", "free")
QUALITIES = ("low", "medium", "high")


@dataclass
class Canvas:
    transient: ClassVar[bool] = True
    context: Any  # a moderngl.Context
    target: Any  # the moderngl.Framebuffer that ends up on screen
    size: tuple[int, int]  # in pixels
    quality: str = "low"


@dataclass
class Camera:
    """The window sets the first group from the player's input; a camera system works the rest."""

    transient: ClassVar[bool] = True
    mode: str = "cab"  # one of CAMERAS
    train: int = 0  # the one to watch; 0 for the player's
    car: int = 0  # the one of it that the chase camera circles; 0 for the first
    look_yaw_rad: float = 0.0  # the player's turn to the left of the mode's own view
    look_pitch_rad: float = 0.0
    zoom: float = 1.0
    move: Vector = (0.0, 0.0, 0.0)  # free camera: right, forward and up, each -1 to 1

    eye: Vector = (0.0, 0.0, 0.0)
    yaw_rad: float = 0.0  # anticlockwise from east
    pitch_rad: float = 0.0
    roll_rad: float = 0.0
    fov_rad: float = 0.8  # over the canvas's full height
    segment: int = 0  # the nearest piece of track


@dataclass
class Viewport:
    """Where the world shows, as fractions of the canvas from its top left. The cab sets it."""

    transient: ClassVar[bool] = True
    bounds: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)  # left, top, right, bottom
    vanishing: tuple[float, float] = (0.5, 0.5)  # where straight ahead is


@dataclass
class Lighting:
    """The light at the camera. The sky sets it; the cab and the sound read it."""

    transient: ClassVar[bool] = True
    daylight: float = 1.0  # 0 at night and deep in a tunnel
    tint: Vector = (1.0, 1.0, 1.0)
    in_tunnel: float = 0.0


@dataclass
class Listening:
    transient: ClassVar[bool] = True
    on: bool = True
    volume: float = 0.8


@dataclass
class Display:
    transient: ClassVar[bool] = True
    imperial: bool = False
