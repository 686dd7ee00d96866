"""The large 3D view: moving about in it, and finding what the pointer is on."""

import cmath
import math

import numpy as np
from imgui_bundle import imgui

from components.scenery import ClearingSpec
from game.editors.route.land_views import CIRCLE, PickedObject, building_at, round_spot
from game.editors.route.preview import TURN_A_PIXEL, RoutePreview, Viewpoint
from game.editors.route.workspace import RouteWorkspace
from game.ui.canvas import ZOOM_STEP, CanvasPointer, Points
from systems.render import lens
from systems.render.camera import FREE_RANGE_M
from systems.scenery.edits import is_building
from systems.scenery.squares import Square, square_at

HINT = "The wheel zooms. Drag with the right button to turn. W, A, S and D move about."
RANGE_M, PITCH_RAD = (8.0, FREE_RANGE_M / 4), (-1.45, -0.02)
MOST_PX = 1400  # across; a wider view is stretched
PACE = 1.2  # ranges a second
RAY_M = np.geomspace(1.0, 8000.0, 120)
TREE_M, CROWN_M, NEAR_M = 2.5, 14.0, 40.0  # cleared round a tree; its reach; and any thing's
KEYS = {
    1 + 0j: (imgui.Key.w, imgui.Key.up_arrow), -1 + 0j: (imgui.Key.s, imgui.Key.down_arrow),
    1j: (imgui.Key.a, imgui.Key.left_arrow), -1j: (imgui.Key.d, imgui.Key.right_arrow),
}  # fmt: skip


class SceneView:
    """A `LandView`. The eye circles a `focus` on the ground."""

    def __init__(self, workspace: RouteWorkspace, preview: RoutePreview) -> None:
        self.workspace, self.preview = workspace, preview
        self.focus, self.range_m, self.yaw_rad, self.pitch_rad = 0j, 110.0, 0.0, -0.42
        self.corner, self.size = 0j, 1 + 1j
        self._marker: tuple[str, float] | None = None
        self._spot: tuple[object, complex | None] = (None, None)

    def enter(self) -> None:
        """At the marker, unless the map shows somewhere else."""
        view, (marker, _) = self.workspace.view, self._marker_pose()
        self._marker = None
        if not view.shows(np.array(view.pixel(marker))):
            self._marker = self._marker_post()
            self.focus, self.yaw_rad = view.middle, math.pi / 2

    def _marker_post(self) -> tuple[str, float]:
        """Not its segment, whose number an edit elsewhere changes."""
        drawn = self.workspace.watched
        return drawn.name if drawn else "", self.workspace.watched_m

    def _marker_pose(self) -> tuple[complex, float]:
        workspace, drawn = self.workspace, self.workspace.watched
        assert drawn
        pixel, forward = drawn.pixel(workspace.view, workspace.watched_m)
        return workspace.view.on_ground(pixel), -cmath.phase(forward)

    def draw(self, pointer: CanvasPointer, corner: complex, size: complex) -> None:
        self.corner, self.size = corner, size
        self.preview.follow_draft()
        if (post := self._marker_post()) != self._marker:
            self._marker, (self.focus, self.yaw_rad) = post, self._marker_pose()
        self._navigate(pointer)
        forward = np.array(lens.axes(self.yaw_rad, self.pitch_rad)[2])
        x, y, z = (self._points(np.array([self.focus]))[0] - forward * self.range_m).tolist()
        pixels = size * min(1.0, MOST_PX / size.real)
        viewpoint = Viewpoint((x, y, z), self.yaw_rad, self.pitch_rad)
        self.preview.show(viewpoint, (round(pixels.real), round(pixels.imag)), corner, size)

    def _navigate(self, pointer: CanvasPointer) -> None:
        io, ahead = imgui.get_io(), cmath.rect(self.range_m, self.yaw_rad)
        if pointer.over and io.mouse_wheel:
            self.range_m = float(np.clip(self.range_m / ZOOM_STEP**io.mouse_wheel, *RANGE_M))
        if imgui.is_item_active() and not (pointer.held or imgui.is_item_activated()):
            if imgui.is_mouse_down(1) and not io.key_shift:
                self.yaw_rad -= pointer.moved.real * TURN_A_PIXEL
                pitch_rad = self.pitch_rad - pointer.moved.imag * TURN_A_PIXEL
                self.pitch_rad = float(np.clip(pitch_rad, *PITCH_RAD))
            else:
                self.focus += ahead * 1j * pointer.moved.conjugate() / self.size.imag
        if not (io.want_text_input or io.key_ctrl or self.workspace.shell.panels.dialog):
            way = sum(way for way, keys in KEYS.items() if any(map(imgui.is_key_down, keys)))
            self.focus += ahead * way * PACE * min(io.delta_time, 0.1)

    def _points(self, spots: Points) -> np.ndarray:
        places = np.column_stack([spots.real, spots.imag])
        return np.column_stack([places, self.preview.land.heights(places)])

    def _lens(self) -> tuple[np.ndarray, np.ndarray, float]:
        """The eye; rows for right, up and forward; and the focal length in pixels."""
        camera = self.preview.camera
        focal_px = lens.focal_length_px(camera, (1, round(self.size.imag)))
        return np.array(camera.eye), np.array(lens.axes(camera.yaw_rad, camera.pitch_rad)), focal_px

    def _ray(self, pixel: complex) -> tuple[np.ndarray, np.ndarray]:
        """The eye, and the step for each metre of depth."""
        (eye, rows, focal_px), off = self._lens(), pixel - self.corner - self.size / 2
        return eye, (off.real / focal_px, -off.imag / focal_px, 1.0) @ rows

    def pixels(self, spots: Points) -> Points:
        eye, rows, focal_px = self._lens()
        right, up, depth = rows @ (self._points(spots) - eye).T
        off = (right - 1j * up) * focal_px / np.maximum(depth, lens.NEAR_M)
        return np.where(depth > lens.NEAR_M, self.corner + self.size / 2 + off, np.nan)

    def spot(self, pixel: complex) -> complex | None:
        eye, step = self._ray(pixel)
        if self._spot[0] != (key := (*eye, *step, self.preview.land)):
            self._spot = key, self._on_ground(eye, step)
        return self._spot[1]

    def _on_ground(self, eye: np.ndarray, step: np.ndarray) -> complex | None:
        depths_m = RAY_M
        for _ in range(2):
            points = eye + depths_m[:, None] * step
            above_m = points[:, 2] - self.preview.land.heights(points)
            if not (first := int(np.argmax(above_m < 0))):
                return None
            pair_m, gaps_m = depths_m[first - 1 : first + 1], -above_m[first - 1 : first + 1]
            depths_m = np.linspace(pair_m[0], pair_m[1], 12)
        return complex(*(eye + step * np.interp(0, gaps_m, pair_m))[:2])

    def _hit(self, pixel: complex) -> np.ndarray | None:
        """What the picture shows there, from its depth."""
        target, off = self.preview.target, pixel - self.corner
        across, up = off.real / self.size.real, 1 - off.imag / self.size.imag
        if not (0 <= across < 1 and 0 <= up < 1):
            return None
        box = int(across * target.width), int(up * target.height), 1, 1
        stored = np.frombuffer(target.read(box, 1, attachment=-1, dtype="f4"), np.float32).item()
        depth_m = lens.NEAR_M / (1 - stored * (1 - lens.NEAR_M / lens.FAR_M))
        eye, step = self._ray(pixel)
        return eye + step * depth_m if depth_m < RAY_M[-1] else None

    def struck(self, pixel: complex) -> complex | None:
        hit = self._hit(pixel)
        return None if hit is None else complex(*hit[:2])

    def standing(self, pixel: complex) -> PickedObject | None:
        if (hit := self._hit(pixel)) is None:
            return None
        spot, above_m = complex(*hit[:2]), hit[2] - self.preview.land.heights(hit[None])[0]
        return self._building(spot) or self._scattered(spot, above_m)

    def _squares(self, spot: complex) -> set[Square]:
        corners = (spot + NEAR_M * way for way in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j))
        near = {square_at(0, (corner.real, corner.imag)) for corner in corners}
        return near & self.preview.scenery.tiles.keys()

    def _building(self, spot: complex) -> PickedObject | None:
        from systems.scenery.mapped.land_map import map_of  # which brings shapely

        land_map = map_of(self.preview.land)
        found = [land_map.mapped(land_map.index.buildings.touching(round_spot(spot, 2.0)))]
        found += [land_map.spared(land_map.generated(s.bounds)) for s in self._squares(spot)]
        return building_at(spot, np.concatenate([each.shapes for each in found]))

    def _scattered(self, spot: complex, above_m: float) -> PickedObject | None:
        """The plant or prop with the nearest foot. A tree is wider the higher it is struck."""
        scenery, reach_m = self.preview.scenery, min(1.0 + 1.2 * max(above_m, 0), CROWN_M)
        kinds = scenery.setting.site.kinds
        found: list[tuple[float, complex, float, str]] = []
        for square in self._squares(spot):
            tile = scenery.tiles[square]
            for feet in (feet for feet in tile.feet.values() if len(feet)):
                spots = (feet + square.origin[:2]) @ (1, 1j)
                foot = spots[abs(spots - spot).argmin()]
                found.append((abs(foot - spot) / reach_m, foot, TREE_M, "plants"))
            for prop in (prop for lot in tile.lots.values() for prop in lot.props if prop.kind):
                foot, radius_m = complex(*prop.position[:2]), kinds[prop.kind].radius_m * prop.scale
                of = "buildings" if is_building(prop) else "plants"
                found.append((abs(foot - spot) / (radius_m + 0.3), foot, radius_m, of))
        gap, foot, radius_m, of = min(found, key=lambda each: each[0], default=(1, 0j, 0, ""))
        clearing = ClearingSpec(foot.real, foot.imag, TREE_M, of or "plants")
        return PickedObject(foot + CIRCLE * radius_m, clearing) if gap < 1 else None
