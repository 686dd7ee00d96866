"""The unsaved route as the game draws it."""

import gc
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from imgui_bundle import imgui

from components.route import Route
from components.scenery import WorldPlan
from components.view import Camera, Canvas, Vector
from game.editors.route.workspace import RouteWorkspace
from game.play.scene import set_scene
from game.play.setup import Setup
from game.play.worlds import add_picture, new_app
from game.ui import widgets
from game.ui.pen import Pen, place_of, vec
from systems.core.app import App
from systems.core.entities import resource, set_resource
from systems.core.phases import Frame
from systems.render.stage import RenderResources
from systems.scenery.edits import LandChange
from systems.scenery.land import Land
from systems.scenery.streaming import SMALL_PX, SceneryStreaming
from systems.scenery.track_changes import TrackChange
from systems.signalling.sectioning import make_layout
from systems.track.fouled import foulings_of
from systems.track.geometry import pose_on

SMALL = (512, 288)
EYE_M = 5.0  # above the rails
TURN_A_PIXEL = 0.006
SETTLING_FRAMES = 2
DRAW_EVERY = 8  # frames, while the scenery catches up
STEPS_S, WORK_S = 0.005, 0.02  # in a frame, on the new land and on its tiles; a step may overrun
MORNING_S = 10 * 3600
STILL = Frame(1.0, 0.0, 1.0)


class Viewpoint(NamedTuple):
    eye: Vector
    yaw_rad: float
    pitch_rad: float = 0.0


class RoutePreview:
    """A world of its own, which is drawn only while something in it is changing."""

    def __init__(self, workspace: RouteWorkspace) -> None:
        self.workspace = workspace
        self.target: Any = None
        self.camera: Camera
        self.scenery: SceneryStreaming
        self.land: Land
        self._app: App | None = None
        self._route: Route | None = None
        self._plan: WorldPlan | None = None
        self._steps: Iterator[None] | None = None  # that bring the world up to the draft
        self._holds = False  # the old picture, until the new one is whole
        self._seen: object = None
        self._turn, self._frames, self._size = 0.0, 0, SMALL
        self._waited = 0  # frames; 0 once the picture is whole

    def draw_small(self) -> None:
        """From the marker, for the side panel."""
        route, place = self.workspace.laid.route, self.workspace.watched_place
        if route is None or place is None:
            widgets.note("Lay some track first.")
            return
        width, at = imgui.get_content_region_avail().x, pose_on(route, place)
        size = complex(width, width * SMALL[1] / SMALL[0])
        corner = place_of(imgui.get_cursor_screen_pos())
        self.follow_draft()
        viewpoint = Viewpoint((at.x, at.y, at.z + EYE_M), at.heading + self._turn)
        self.show(viewpoint, self._size, corner, size)
        imgui.invisible_button("##Preview", vec(size))
        if imgui.is_item_active():
            self._turn += imgui.get_io().mouse_delta.x * TURN_A_PIXEL
        else:
            widgets.tip("Drag to look around")
        self.marker_slider()

    def marker_slider(self) -> None:
        workspace, drawn = self.workspace, self.workspace.watched
        assert drawn
        imgui.set_next_item_width(-1)
        ends_km = drawn.from_m / 1000, drawn.to_m / 1000
        moved, km = imgui.drag_float(
            "##Marker", workspace.watched_m / 1000, 0.005, *ends_km, "km %.2f"
        )
        widgets.tip("Drag to travel along the line")
        if moved:
            workspace.watch(drawn.name, km * 1000)

    def follow_draft(self) -> None:
        """The first time, at once. After that a step in each frame, so that no edit waits."""
        route, plan = self.workspace.land.route, self.workspace.land.plan
        if is_new := route is not self._route or plan is not self._plan:
            follow = self._begin if self.target is None else self._take_up
            self._steps, self._route, self._plan = follow(route, plan), route, plan
        shell, at_once = self.workspace.shell, self.target is None
        until_s = time.perf_counter() + STEPS_S
        try:
            while self._steps:
                self._app = self._app or new_app(shell.library.folders, shell.library.mods)
                self._app.activate()
                if next(self._steps, StopIteration) is StopIteration:
                    self._steps = None
                elif not at_once and (is_new or time.perf_counter() > until_s):
                    break
        finally:
            shell.activate()

    def _begin(self, route: Route, plan: WorldPlan) -> Iterator[None]:
        app = self._app
        assert app
        set_scene(Setup(time_s=MORNING_S), route)
        add_picture(app, self.workspace.shell.context, self._resized(SMALL), SMALL, "low")
        app.deliver()
        set_resource(plan)
        scenery: Any = app.systems["SceneryStreaming"].processor
        self.scenery, self.camera = scenery, resource(Camera)
        yield
        self._hold()

    def _take_up(self, route: Route, plan: WorldPlan) -> Iterator[None]:
        """The route and its land change in one step, so a later edit can start this again."""
        from systems.scenery.mapped.land_map import map_begun  # which brings shapely

        app, old = self._app, self.land
        assert app
        yield
        edits = LandChange(old.plan, plan)
        if route is not old.route or edits.shapes_land or not edits.is_local:
            change: LandChange | TrackChange = edits
            land = Land(route, plan, old.date, at_once=False)
            yield from land.steps
            yield from map_begun(land).steps
            if route is not old.route:
                change = TrackChange(old, land)
                yield from change.compare([*self.scenery.tiles]) if change.is_local else ()
                for prepare in (foulings_of, make_layout):  # which the signals will ask for
                    yield
                    prepare(route)
                yield
                set_scene(Setup(time_s=MORNING_S), route)
            self.scenery.take_up(land, change)
            self.land = land
            yield
        app.deliver()
        set_resource(plan)  # after the new route has loaded the saved one
        self._hold()
        yield  # the tiles can wait for the next frame

    def _hold(self) -> None:
        assert self._app
        self.land = self.scenery.land
        self._app.systems["CameraPlacing"].processor.process(STILL)  # or it starts on the track
        self._frames, self._waited, self._holds = 0, 1, True

    def _resized(self, pixels: tuple[int, int]) -> Any:
        context = self.workspace.shell.context
        colour, depth = context.texture(pixels, 3), context.depth_renderbuffer(pixels)
        self.target = context.framebuffer(colour, depth)
        return self.target

    def show(
        self, viewpoint: Viewpoint, pixels: tuple[int, int], corner: complex, size: complex
    ) -> None:
        """Puts a picture of so many pixels in a rectangle of the screen."""
        if pixels[1] >= SMALL_PX:  # changing back would build all the land again
            self._size = (SMALL_PX * SMALL[0] // SMALL[1] + 1, SMALL_PX)
        # The eye rises and falls with the edited ground, which is no reason to show it half built.
        seen = viewpoint.eye[:2], viewpoint[1:], pixels
        if self._seen != seen:
            self._seen, self._frames, self._holds = seen, SETTLING_FRAMES, False
        if self.is_busy and not self._steps:
            try:
                self._render(viewpoint, pixels)
            finally:
                self.workspace.shell.activate()
        texture = self.workspace.shell.textures.ref(self.target.color_attachments[0])
        Pen().list.add_image(texture, vec(corner), vec(corner + size), (0, 1), (1, 0))

    @property
    def is_busy(self) -> bool:
        return bool(self._steps or self._frames or self._waited)

    def _render(self, viewpoint: Viewpoint, pixels: tuple[int, int]) -> None:
        assert self._app
        self._app.activate()
        until_s = time.perf_counter() + WORK_S
        camera, canvas, stage = self.camera, resource(Canvas), resource(RenderResources)
        if canvas.size != pixels:
            canvas.target, canvas.size = self._resized(pixels), pixels
        camera.eye = viewpoint.eye
        camera.look_yaw_rad += viewpoint.yaw_rad - camera.yaw_rad
        camera.look_pitch_rad += viewpoint.pitch_rad - camera.pitch_rad
        camera.yaw_rad, camera.pitch_rad = viewpoint[1:]  # tiles are built before it is placed
        if stage.streaming:
            self.scenery.forgive_jump()
        draws = self._frames or not (self._holds or self._waited % DRAW_EVERY)
        (self._app.frame if draws else self.scenery.process)(STILL)
        while self._holds and time.perf_counter() < until_s and self.scenery.is_missing_any:
            self.scenery.process(STILL)
        if not stage.streaming:  # the first picture is whole, and moving about is then smooth
            stage.streaming = True
            gc.freeze()  # or a collection would walk all of it again, in the middle of an edit
        self._waited = (self._waited + 1) * self.scenery.is_missing_any
        self._frames = max(self._frames - 1, not (draws or self._waited))
        if self._holds and not self._waited:
            self._frames, self._holds, self._steps = SETTLING_FRAMES, False, self._bring_to_life()

    def _bring_to_life(self) -> Iterator[None]:
        """In a frame of its own, rather than in that of the picture."""
        assert self._app
        self._app.systems["LinesideLife"].processor.process(STILL)
        yield

    def close(self) -> None:
        if self._app:
            self._app.close()
