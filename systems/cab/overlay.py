"""Draws the windscreen and the cab over the world, in the light of the moment."""

from typing import Any

import esper
import moderngl
import numpy as np

from components.motion import Motion
from components.problems import AssetChanged, Problem
from components.train import Controls
from components.view import Canvas, Lighting, Viewport
from components.world import Weather
from systems.cab.art import Layer, Sprite
from systems.cab.drawn.relief import polar
from systems.cab.layout import CabLayout, Wiper
from systems.cab.lighting import CabLight, cab_light
from systems.cab.painter import (
    CLEAR,
    MIXED,
    SHADERS,
    TILE_PX,
    CabRenderer,
    SheetTiles,
    backdrop,
    boxes_touch,
    compile_programs,
    tile_kinds,
)
from systems.cab.room import Room
from systems.cab.rooms.drawing import RoomSheet
from systems.cab.rooms.glass import RoomGlass
from systems.cab.stage import CitPicture, ShownCab, cab_items
from systems.cab.windscreen import ARM_WIDTH, MOST_DROPS, Windscreen, wiper_picture
from systems.core.entities import resource
from systems.core.journal import report
from systems.core.models import Cab, player_cab
from systems.core.phases import Frame
from systems.render.lens import window_box
from systems.render.stage import View

REFERENCE_HEIGHT = 1080  # drops have their sizes in pixels on a canvas of this height


class CabOverlay(esper.Processor):
    painter: CabRenderer
    windscreen: Windscreen

    def __init__(self, sheet: RoomSheet) -> None:
        self._sheet = sheet
        self._programs = compile_programs(resource(Canvas).context)
        self._revision = 0
        self._light: CabLight | None = None
        self._neighbours: dict[int, list[CitPicture]] = {}  # by item, itself among them
        self._arms: list[Sprite] = []
        self._glass: RoomGlass | None = None
        self._tiles: tuple[Any, SheetTiles] | None = None  # of a room, with what they were made of
        self._drops: tuple[Any, Any] = (None, None)  # buffer and vertex array
        self._corners = 0  # how many of them are in use
        self._drops_seen: object = ()
        self._rehearsed = False

    def reload_shaders(self, change: AssetChanged) -> None:
        if change.name.startswith(f"{SHADERS}/"):
            try:
                self._programs, self._revision = compile_programs(resource(Canvas).context), 0
                report(SHADERS)
            except (moderngl.Error, OSError) as error:
                report(SHADERS, Problem(change.path, 0, " ".join(str(error).split())))

    def process(self, frame: Frame) -> None:
        stage, canvas, cab = resource(ShownCab), resource(Canvas), player_cab()
        if not (stage.visible and (stage.room or stage.picture) and cab):
            return
        weather, controls = resource(Weather), cab.get(Controls)
        fall = max(weather.rain, weather.snow) * (resource(Lighting).in_tunnel < 0.5)
        if stage.revision != self._revision:
            self._set_up(stage, canvas.context)
            self.windscreen.soak(fall, controls.wipers)
        relit = self._relight(controls.cab_light)
        if not stage.room:
            self._update_sheet(stage, relit)
        canvas.target.use()
        canvas.target.viewport, canvas.target.scissor = (0, 0, *canvas.size), None
        canvas.context.enable_only(moderngl.BLEND)
        canvas.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._draw_drops(frame, stage, cab, fall, weather.snow > weather.rain)
        if self._glass and stage.sight:
            self._sheet.renderer.draw_faces(self._glass.arms(), stage.sight.matrix())
            place = self._place((0, 0, *canvas.size))
            self._room_tiles().copy(self._sheet.renderer.sheet_texture, place)
        else:
            self._draw_arms()
            self.painter.copy_sheet()
        canvas.context.enable_only(moderngl.NOTHING)
        canvas.context.blend_func = moderngl.DEFAULT_BLENDING

    def draw_items(self) -> None:
        stage = resource(ShownCab)
        if stage.visible and not stage.room and stage.revision == self._revision:
            self._update_sheet(stage, relit=False)

    def mask_world(self, view: View) -> None:
        """A draw pass that keeps the world from being shaded behind a room's walls and pillars."""
        stage = resource(ShownCab)
        if stage.visible and stage.room and self._sheet.tiles is not None:
            box = window_box(resource(Viewport), resource(Canvas).size)
            view.stage.context.disable(moderngl.CULL_FACE)
            self._room_tiles().mask(self._place(box))
            view.stage.context.enable(moderngl.CULL_FACE)

    def _place(self, box: tuple[int, ...]) -> tuple[float, ...]:
        """The scale and shift that put a room's sheet on the canvas, in a viewport of this box."""
        (width, height), (across, down) = resource(Canvas).size, self._sheet.shift
        x, y = width + 2 * across - 2 * box[0] - box[2], height - 2 * down - 2 * box[1] - box[3]
        size = [side * self._sheet.coarseness for side in self._sheet.renderer.size]
        return size[0] / box[2], size[1] / box[3], x / box[2], y / box[3]

    def _room_tiles(self) -> SheetTiles:
        kinds, size = self._sheet.tiles, self._sheet.renderer.size
        if not self._tiles or self._tiles[0] is not kinds or self._tiles[1].size != size:
            mixed = np.full((size[1] // TILE_PX + 1, size[0] // TILE_PX + 1), MIXED)
            context, shown = resource(Canvas).context, mixed if kinds is None else kinds
            self._tiles = kinds, SheetTiles(context, self._programs, shown, size)
        return self._tiles[1]

    def _set_up(self, stage: ShownCab, context: Any) -> None:
        if stage.room:
            self._set_up_room(stage.room)
        elif stage.picture:
            self._set_up_picture(stage, stage.picture, context)
        buffer = context.buffer(reserve=MOST_DROPS * 6 * 16, dynamic=True)
        self._drops = buffer, context.vertex_array(self._programs["drop"], buffer, "drop")
        self._programs["drop"]["canvas"].value, self._rehearsed = stage.size, False
        self._revision, self._light, self._drops_seen = stage.revision, None, ()

    def _set_up_room(self, room: Room) -> None:
        self._glass, self._tiles = RoomGlass(room.panes, np.array(room.eye)), None
        self.windscreen = self._glass.windscreen

    def _set_up_picture(self, stage: ShownCab, layout: CabLayout, context: Any) -> None:
        faces = {entity: face for entity, (_, _, face) in cab_items()}
        boxes, placed = [face.box for face in faces.values()], stage.fit
        picture = backdrop(layout.background, placed, stage.size)
        self.painter, self._glass = CabRenderer(context, self._programs, picture, boxes), None
        self._neighbours = {
            entity: [other for other in faces.values() if boxes_touch(face.box, other.box)]
            for entity, face in faces.items()
        }
        wipers = [
            Wiper(*placed.point(w.x, w.y), max(8, w.length * placed.scale), *w[3:])
            for w in layout.wipers
        ]
        clear = np.argwhere(tile_kinds(np.asarray(picture.getchannel(3)), []) == CLEAR)
        scale = stage.size[1] / REFERENCE_HEIGHT
        self.windscreen = Windscreen(wipers, clear[:, ::-1] * TILE_PX, TILE_PX, scale)
        self._arms = [Sprite(wiper_picture(round(min(w.length, 2000)))) for w in wipers]

    def _relight(self, lamp_on: bool) -> bool:
        """Whether the light has changed enough to show."""
        light, sprites = cab_light(lamp_on), self._programs["sprite"]
        if light == self._light:
            return False
        self._light = light
        sprites["ambient"].value, sprites["cab_light"].value, sprites["darkness"].value = light
        self._programs["drop"]["sky"].value = tuple(0.2 + 0.7 * c for c in light.ambient)
        return True

    def _update_sheet(self, stage: ShownCab, relit: bool) -> None:
        if not (relit or stage.changed):
            return
        faces = {entity: face for entity, (_, _, face) in cab_items()}
        areas = [(faces[e].box, self._neighbours[e]) for e in stage.changed if e in faces]
        if relit:
            areas = [((0, 0, *stage.size), list(faces.values()))]
        self.painter.repaint([(box, [(f.box, f.layers) for f in near]) for box, near in areas])
        stage.changed.clear()

    def _draw_drops(self, frame: Frame, stage: ShownCab, cab: Cab, fall: float, snow: bool) -> None:
        glass, (buffer, drops) = self.windscreen, self._drops
        speed_mps, wiping = abs(cab.get(Motion).speed_mps), cab.get(Controls).wipers
        seen = stage.sight if glass.wet else None
        if glass.step(frame.sim_dt_s, fall, speed_mps, wiping) or seen != self._drops_seen:
            in_room = self._glass and stage.sight and self._glass.drops(stage.sight)
            rows = (
                in_room if isinstance(in_room, np.ndarray) else glass.drops[glass.drops[:, 2] > 0]
            )
            corners, self._drops_seen = np.repeat(rows, 6, axis=0), seen
            self._corners, self._programs["drop"]["snow"].value = len(corners), float(snow)
            buffer.orphan()
            buffer.write(corners.tobytes())
        if self._corners:
            drops.render(vertices=self._corners)
        elif not self._rehearsed:  # one of no size, so that the first rain need not compile it
            buffer.write(bytes(3 * 16))
            drops.render(vertices=3)
        self._rehearsed = True

    def _draw_arms(self) -> None:
        for wiper, arm in zip(self.windscreen.wipers, self._arms, strict=True):
            angle_deg, width = self.windscreen.angle_of(wiper), wiper.length * ARM_WIDTH
            x, y = polar((wiper.x, wiper.y), wiper.length / 2, angle_deg)
            box = x - width / 2, y - wiper.length / 2, width, wiper.length
            self.painter.draw(Layer(arm, angle_deg=angle_deg), box)


class CabSheet(esper.Processor):
    """Draws the items that changed before the world is begun.

    A software rasteriser would otherwise stop to finish the world first.
    """

    def __init__(self, overlay: CabOverlay) -> None:
        self._overlay = overlay

    def process(self, frame: Frame) -> None:
        self._overlay.draw_items()
