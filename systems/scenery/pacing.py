"""How much of each frame goes on building scenery, and which squares the camera faces."""

import math
import time

from components.view import Camera
from systems.scenery.squares import Square

# Each pace is a share of a frame's length, and the least and most seconds that it comes to.
EASY = 0.13, 0.0015, 0.005
HURRIED = 0.25, 0.005, 0.012  # when a gap may show
CATCHING_UP = 0.5, 0.02, 0.25  # when many do, after a jump or a turn of the head
MOST_OWED_S = 0.01
SMOOTHING = 0.1  # of the usual time that a frame's drawing takes
WIDER_RAD = 0.2  # than the lens: a cab's view is off centre, and shadows fall into it


class Allowance:
    """A step cannot be cut short, so one that overruns is made up for in the next frames."""

    def __init__(self) -> None:
        self._started = time.perf_counter()
        self._frame_s = self._easy_s = self._owed_s = 0.0
        self._paused = self._lead_s = self._idle_s = self._drawing_s = 0.0

    def begin(self, lead_s: float = 0.0) -> None:
        """Once in every frame, of which `lead_s` has gone already."""
        now, self._lead_s = time.perf_counter(), lead_s
        self._frame_s, self._started = now - self._started, now
        self._easy_s = self.time_s(EASY) - self._owed_s
        self._owed_s, self._idle_s = max(-self._easy_s, 0.0), 0.0

    def pause(self) -> None:
        self._paused = time.perf_counter()

    def resume(self) -> None:
        """What the frame's other work took beyond its usual time counts as spent."""
        drawing_s = time.perf_counter() - self._paused + self._lead_s
        self._idle_s = min(drawing_s, self._drawing_s) - self._lead_s
        self._drawing_s += SMOOTHING * (drawing_s - self._drawing_s)

    def time_s(self, pace: tuple[float, float, float]) -> float:
        share, least_s, most_s = pace
        return min(max(share * self._frame_s, least_s), most_s)

    @property
    def spent_s(self) -> float:
        return time.perf_counter() - self._started - self._idle_s

    def runs_out(self) -> bool:
        over_s = self.spent_s - self._easy_s
        self._owed_s = min(max(over_s, 0.0), MOST_OWED_S)
        return over_s > 0


class ViewWedge:
    """What a camera may see, in plan."""

    def __init__(self, camera: Camera, size: tuple[int, int]) -> None:
        half_rad = math.atan(math.tan(camera.fov_rad / 2) * size[0] / size[1]) + WIDER_RAD
        half_rad += 2 * camera.pitch_rad**2
        outward = (camera.yaw_rad + way * (half_rad + math.pi / 2) for way in (1, -1))
        self._sides = [(math.cos(angle), math.sin(angle)) for angle in outward]
        self._eye, self._half_rad = camera.eye, half_rad

    def touches(self, square: Square, spill_m: float) -> bool:
        size_m = square.size_m
        x = (square.column + 0.5) * size_m - self._eye[0]
        y = (square.row + 0.5) * size_m - self._eye[1]
        within = [
            x * east + y * north < (abs(east) + abs(north)) * size_m / 2 + spill_m
            for east, north in self._sides
        ]
        if self._half_rad < math.pi / 2:
            return all(within)
        return self._half_rad > math.pi or any(within)
