"""Draws the world: shadow maps, then each registered pass in order of its layer."""

import math
from dataclasses import replace
from typing import Any

import esper
import moderngl
import numpy as np
from pyglm import glm

from components.route import Route
from components.view import Camera, Canvas, Viewport
from systems.core.app import App
from systems.core.entities import resource
from systems.core.phases import Frame
from systems.render import lens
from systems.render.daylight import Daylight
from systems.render.drawable import Drawable
from systems.render.freeing import free_dropped
from systems.render.glance import GLANCE_RAD
from systems.render.quality import PRESETS, is_software
from systems.render.scene import BLOCK_BYTES, GLOOM, Sunlight, scene_figures, share_light
from systems.render.shaders import SCENE_BINDING, UNITS, set_uniform
from systems.render.software import flusher, layer_texture
from systems.render.stage import PASSES, REHEARSALS, DrawOrder, DrawPass, RenderResources, View

CASCADE_RADII_M = (48.0, 340.0)  # `lighting.glsl` has their ratio
SUN_STEP_RAD = 0.002  # shadows turn by steps, since a turning map shimmers
HAND_OVER = 7000  # vertices, that are drawn before a software rasteriser's threads are given them
LEAST_SCALE, WORTH_SCALE = 0.5, 0.9  # above the second, enlarging costs more than it saves
_SOLID_STATE = moderngl.DEPTH_TEST | moderngl.CULL_FACE
_NO_MATRIX = glm.mat4()
_WHOLE_SCREEN = np.array([(-1, -1), (1, -1), (-1, 1), (-1, 1), (1, -1), (1, 1)], np.float32)


class WorldDrawing(esper.Processor):
    def __init__(self, app: App, stage: RenderResources) -> None:
        self._app, self._stage = app, stage
        self._passes = app.registry(PASSES)
        self._sunlight = Sunlight()
        self._block = stage.context.buffer(reserve=BLOCK_BYTES, dynamic=True)
        self._screen = Drawable([(stage.context.buffer(_WHOLE_SCREEN), "2f", "in_corner")])
        self._rehearsed: set[str] = set()  # presets
        self._rehearsals: dict[str, DrawPass] = {}  # for this frame
        self._lit: object = None
        self._software = is_software(stage.context.info["GL_RENDERER"])
        self._flush, self._unflushed = flusher(stage.context), 0  # vertices
        self._shadow_map: Any = None
        self._apart: Any = None
        self._unshown: tuple[tuple[float, ...], lens.Box] | None = None  # its part, and where to
        self._smooth: tuple[Any, Any, int] | None = None  # multisampled, resolved, and samples

    def process(self, frame: Frame) -> None:
        canvas, camera, context = resource(Canvas), resource(Camera), self._stage.context
        free_dropped(context)
        light = self._sunlight.now(resource(Route).latitude_deg, resource(Route).longitude_deg)
        share_light(light)
        viewport = resource(Viewport) if camera.mode in ("cab", "passenger") else Viewport()
        box = lens.window_box(viewport, canvas.size)
        self._look(camera, light, (box, viewport.vanishing, canvas.quality))
        view, matrix = self._view(frame, viewport, box)
        view.night, view.gloomy = light.night, light.level < GLOOM
        view.defines, glance = ("FINE",) if view.preset.detail else (), self._stage.glance
        glance.views, self._rehearsals = {0: view}, {}
        if self._stage.playing and canvas.quality not in self._rehearsed:
            self._rehearsed.add(canvas.quality)
            self._rehearsals = self._app.registry(REHEARSALS).active
        figures = scene_figures(view, light)
        self._stage.textures.bind(view.preset)
        self._block.bind_to_uniform_block(SCENE_BINDING)
        cascades = self._cast_shadows(view, light, figures) if view.preset.shadow_px else []
        self._write_block([matrix, *(cascades or [_NO_MATRIX] * 2)], figures)
        samples = min(view.preset.samples, context.max_samples)
        if samples > 1:
            self._draw_smoothly(view, canvas.target, box, samples)
        elif (scale := self._scale(view)) < 1 or not canvas.target.depth_attachment:
            self._draw_apart(view, box, scale)
        else:
            self._draw(view, canvas.target, box)
        self._stage.glares.clear()
        if self._stage.playing and not self._stage.catching_up:
            glance.work_ahead()

    def show(self) -> None:
        """Puts what was drawn apart on the canvas, and leaves the canvas ready for the overlay."""
        canvas = resource(Canvas)
        if self._unshown:
            self._copy(self._apart, self._unshown[0], canvas.target, self._unshown[1])
            self._unshown = None
        self._stage.context.enable_only(moderngl.NOTHING)
        canvas.target.scissor = None
        canvas.target.viewport = (0, 0, *canvas.size)
        canvas.target.use()

    def _look(self, camera: Camera, light: Daylight, framing: object) -> None:
        stage, zoom = self._stage, math.log(camera.fov_rad) // (GLANCE_RAD / 2)
        if (lit := (round(light.source[0], 2), light.level < GLOOM)) != self._lit:
            stage.glance.age()
        angles, self._lit = (camera.yaw_rad, camera.pitch_rad, camera.roll_rad), lit
        patient = stage.playing and not stage.catching_up
        stage.glance.look(camera.eye, angles, (framing, zoom, camera.mode), patient)

    def _view(self, frame: Frame, viewport: Viewport, box: lens.Box) -> tuple[View, glm.mat4]:
        canvas, camera = resource(Canvas), resource(Camera)
        preset = PRESETS[canvas.quality]
        rows = lens.axes(camera.yaw_rad, camera.pitch_rad, camera.roll_rad)
        focal_px = lens.focal_length_px(camera, canvas.size)
        across, down = viewport.vanishing
        vanishing_px = across * canvas.size[0], (1 - down) * canvas.size[1]
        matrix = lens.perspective(focal_px, box, vanishing_px) * lens.turning(rows)
        eye, planes = np.array(camera.eye), lens.side_planes(matrix)
        findings = self._stage.glance.findings
        return View(self._stage, frame, preset, eye, *rows, focal_px, planes, findings), matrix

    def _write_block(self, matrices: list[glm.mat4], figures: bytes) -> None:
        self._block.orphan()
        self._block.write(b"".join(map(glm.mat4.to_bytes, matrices)) + figures)

    def _run(self, view: View, name: str, entry: DrawPass) -> None:
        self._app.guarded(self._passes.owners.get(name, ""), entry.draw, view)

    def _draw(self, view: View, target: Any, box: lens.Box) -> None:
        for passes in filter(None, (self._rehearsals, self._passes.active)):
            self._draw_passes(view, passes, target, box)

    def _draw_passes(
        self, view: View, passes: dict[str, DrawPass], target: Any, box: lens.Box
    ) -> None:
        context = self._stage.context
        target.use()
        target.scissor = None
        self._clear(target)
        target.viewport = target.scissor = box
        context.enable_only(_SOLID_STATE)
        context.depth_func = "<="
        view.hand_over = self._hand_over
        for name, entry in sorted(passes.items(), key=lambda item: item[1].layer):
            if entry.layer >= DrawOrder.BLENDED:
                context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
                context.blend_func = moderngl.DEFAULT_BLENDING
                target.depth_mask = False
            self._run(view, name, entry)
        target.depth_mask = True
        context.blend_func = moderngl.DEFAULT_BLENDING
        self._hand_over(HAND_OVER)

    def _clear(self, target: Any) -> None:
        """The whole, as a software rasteriser clears a part pixel by pixel.

        In play it is spared the colours, since the sky and the cab paint every pixel.
        """
        painted = self._software and self._stage.streaming and "sky" in self._passes.active
        target.color_mask = (not painted,) * 4
        target.clear(depth=1.0)
        target.color_mask = (True,) * 4
        target.use()  # moderngl only now hands the mask on

    def _hand_over(self, vertices: int) -> None:
        self._unflushed += vertices
        if self._unflushed >= HAND_OVER:
            self._unflushed = 0
            self._flush()

    def _draw_smoothly(self, view: View, target: Any, box: lens.Box, samples: int) -> None:
        context, size = self._stage.context, box[2:]
        if self._smooth is None or (self._smooth[0].size, self._smooth[2]) != (size, samples):
            colour = context.renderbuffer(size, samples=samples)
            many = context.framebuffer(colour, context.depth_renderbuffer(size, samples=samples))
            self._smooth = many, context.framebuffer(context.texture(size, 4)), samples
        many, resolved, _ = self._smooth
        self._draw(view, many, (0, 0, *size))
        context.copy_framebuffer(resolved, many)
        self._copy(resolved, (1.0, 1.0, 0.0, 0.0), target, box, "OPAQUE")

    def _scale(self, view: View) -> float:
        """Of the world's pixels to the canvas's. Only play without a graphics card has fewer."""
        scale = max(view.preset.software_rows / resource(Canvas).size[1], LEAST_SCALE)
        return scale if self._software and self._stage.streaming and scale < WORTH_SCALE else 1.0

    def _draw_apart(self, view: View, box: lens.Box, scale: float) -> None:
        """For a smaller picture, or a target that has no depth, as the window has none."""
        context = self._stage.context
        size = tuple(math.ceil(side * scale) for side in resource(Canvas).size)
        if self._apart is None or self._apart.size != size:
            colour = layer_texture(context, size)
            self._apart = context.framebuffer(colour, context.depth_renderbuffer(size))
        width, height = (math.ceil(side * scale) for side in box[2:])
        self._draw(view, self._apart, (0, 0, width, height))
        inset = 0.5 * (scale < 1)  # to the middles of the outer pixels, as those beyond are stale
        part = np.divide((width - 2 * inset, height - 2 * inset, inset, inset), size * 2)
        self._unshown = tuple(part.tolist()), box

    def _copy(
        self, source: Any, part: tuple[float, ...], target: Any, box: lens.Box, *defines: str
    ) -> None:
        program = self._stage.shaders.program("copy", *defines)
        set_uniform(program, "part", part)
        target.use()
        target.viewport = target.scissor = box
        self._stage.context.enable_only(moderngl.NOTHING)
        source.color_attachments[0].use(0)
        self._screen.draw(program)

    def _cast_shadows(self, view: View, light: Daylight, figures: bytes) -> list[glm.mat4]:
        """Draws the cascades side by side in one depth texture, and returns their matrices."""
        context, side = self._stage.context, view.preset.shadow_px
        if self._shadow_map is None or self._shadow_map.height != side:
            depth = context.depth_texture((2 * side, side))
            depth.filter = (moderngl.LINEAR, moderngl.LINEAR)
            self._shadow_map = context.framebuffer(depth_attachment=depth)
        self._shadow_map.use()
        self._shadow_map.clear(depth=1.0)
        context.enable_only(moderngl.DEPTH_TEST)
        x, y, z = light.source.tolist()
        angles = math.atan2(-y, -x), -math.asin(min(max(z, 0.03), 1.0))
        rows = lens.axes(*(round(angle / SUN_STEP_RAD) * SUN_STEP_RAD for angle in angles))
        matrices = []
        for cascade, radius_m in enumerate(CASCADE_RADII_M):
            middle = view.eye + np.array(view.forward) * 0.75 * radius_m
            matrices.append(lens.sun_box(rows, view.eye, middle, radius_m, side))
            self._write_block([matrices[-1]] * 3, figures)
            self._shadow_map.viewport = (cascade * side, 0, side, side)
            planes = lens.side_planes(matrices[-1])
            from_sun = replace(view, planes=planes, defines=("SHADOW_PASS",), shadow=cascade + 1)
            self._stage.glance.views[from_sun.shadow] = from_sun
            for name, entry in [*self._rehearsals.items(), *self._passes.active.items()]:
                if entry.shadows:
                    self._run(from_sun, name, entry)
        self._shadow_map.depth_attachment.use(UNITS["shadow_map"])
        return matrices


class WorldShowing(esper.Processor):
    """A software rasteriser finishes the world before it copies it, so other work goes between."""

    def __init__(self, drawing: WorldDrawing) -> None:
        self._drawing = drawing

    def process(self, frame: Frame) -> None:
        self._drawing.show()
