"""What everything that draws the world shares: the stage, its passes, and a view of it."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, ClassVar, Protocol, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.view import Vector
from systems.core.app import App
from systems.core.content import Content
from systems.core.phases import Frame
from systems.render.glance import GLANCE_M, GLANCE_RAD, Findings, Glance
from systems.render.model import Model
from systems.render.models import Models
from systems.render.quality import Preset
from systems.render.shaders import Shaders
from systems.render.signs import Signs
from systems.render.textures import WorldTextures

PASSES = "draw passes"
REHEARSALS = "rehearsals"  # passes that are drawn once, unseen, to compile their shaders
LAND = "land"  # a registry, by which the scenery gives its `ground` to the layers below it
T = TypeVar("T")


class DrawOrder(IntEnum):
    """Near things come first, so that what they hide is never shaded."""

    TRAINS = auto()
    SOLID = auto()
    PLANTS = auto()
    GROUND = auto()
    DISTANCE = auto()
    SKY = auto()
    BLENDED = auto()  # with alpha blending, and without writing depth
    GLARE = auto()  # the same, after all else


class RenderResources:
    transient: ClassVar[bool] = True

    def __init__(self, context: Any, content: Content) -> None:
        self.context = context
        self.shaders = Shaders(context, content)
        self.signs = Signs(context)
        self.models = Models(content)
        self.shapes: dict[Callable[..., None], Model | None] = {}  # by what builds each
        self.textures = WorldTextures(context, content)
        self.uploads: WeakKeyDictionary[Any, dict] = WeakKeyDictionary()  # of each drawn model
        self.images: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()  # their textures
        self.streaming = False  # in play, a picture does not wait for a model that is on its way
        self.playing = False  # frames keep coming, so new scenery may show a few of them late
        self.began_s = 0.0  # the window's frame, by `perf_counter`
        self.catching_up = False  # on the scenery after a jump, which makes frames slow for a while
        self.glance = Glance()  # see `View.kept`
        self.glares: list[tuple[float, ...]] = []

    def lead_s(self) -> float:
        """How long this frame has taken so far, in play."""
        return time.perf_counter() - self.began_s if self.began_s else 0.0

    def glare(self, position: Any, colour: Any, size_m: float) -> None:
        """A halo round a lamp, for this frame. It stays a few pixels wide however far away."""
        self.glares.append((*position, *colour, size_m))


@dataclass(slots=True)
class View:
    """One drawing of the world: for the picture, or for a shadow map."""

    stage: RenderResources
    frame: Frame
    preset: Preset
    eye: NDArray[np.float64]  # positions are drawn relative to this
    right: Vector
    up: Vector
    forward: Vector
    pixels_per_rad: float
    planes: NDArray[np.float64]  # the four sides of what is seen, facing inward
    findings: Findings
    night: float = 0.0  # 0 by day, and 1 when the lamps are lit
    gloomy: bool = False  # dark enough for a headlight to show on the land
    defines: tuple[str, ...] = ()
    shadow: int = 0  # which shadow map it is for, from 1
    hand_over: Callable[[int], None] = lambda _: None  # is told how many vertices were just drawn

    def offset(self, point: Sequence[float]) -> tuple[float, float, float]:
        """A point relative to the eye."""
        x, y, z = self.eye.tolist()
        return point[0] - x, point[1] - y, point[2] - z

    def program(self, name: str, *defines: str) -> Any:
        return self.stage.shaders.program(name, *self.defines, *defines)

    def visible(self, centres: NDArray[Any], radii: ArrayLike) -> NDArray[np.bool_]:
        """Which of these spheres may be in sight, now or before the eye looks afresh."""
        away = centres - self.eye
        inside = away @ self.planes[:, :3].T + self.planes[:, 3]
        slack_m = GLANCE_M + GLANCE_RAD * np.sqrt((away * away).sum(axis=-1))
        return inside.min(axis=-1) + slack_m > -np.asarray(radii)

    def kept(self, find: Callable[..., T], *arguments: Hashable) -> T:
        """`find(view, *arguments)`, which is worked out again only when the eye looks afresh."""
        sought, answers = (self.shadow, find, arguments), self.findings.answers
        if sought not in answers:
            answers[sought] = find(self, *arguments)
        return answers[sought]


@dataclass(frozen=True, slots=True)
class DrawPass:
    """Register one under `PASSES`. With `shadows` it is also drawn into each shadow map."""

    draw: Callable[[View], None]
    layer: DrawOrder = DrawOrder.SOLID
    shadows: bool = False


class Rehearsed(Protocol):
    def draw(self, view: View) -> None: ...

    def rehearse(self, view: View) -> None: ...


def add_pass(
    app: App, name: str, drawer: Rehearsed, layer: DrawOrder, shadows: bool = False
) -> None:
    app.register(PASSES, name, DrawPass(drawer.draw, layer, shadows))
    app.register(REHEARSALS, name, DrawPass(drawer.rehearse, layer, shadows))
