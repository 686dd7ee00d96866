"""Keeps a room's sheet up to date, before the world is begun.

A graphics card draws the room afresh whenever the head sways. Without one, the sheet is only
shifted for sway; it is drawn small and rough while the head turns, and smoothed in strips
once it rests.
"""

import math
from typing import Any

import esper
import moderngl
import numpy as np

from components.cab import Box
from components.train import Controls
from components.view import Camera, Canvas, Head, Lighting, Viewport
from systems.cab.art import Art
from systems.cab.lighting import CabLight, cab_light
from systems.cab.painter import SOLID, TILE_PX, boxes_touch, tile_kinds
from systems.cab.room import Room, pose_parts
from systems.cab.rooms.fitting import FittedItem, Fittings
from systems.cab.rooms.meshes import RoomMeshes
from systems.cab.rooms.painter import RoomRenderer, Sun
from systems.cab.rooms.seated import RoomFitting, face_size, seated_sight
from systems.cab.sight import Sight
from systems.cab.stage import ShownCab
from systems.core.entities import resource
from systems.core.models import player_cab
from systems.core.phases import Frame
from systems.render import lens
from systems.render.quality import PRESETS, is_software
from systems.render.stage import RenderResources

MARGIN = 0.017  # of the canvas's height, all round the sheet, for the head to sway into
SWAY_DEPTH_M = 1.15  # the sheet shifts as something this far away would
REST_S = 0.2  # the head is still for this long before the picture is smoothed
BANDS, STRIPS = 6, 24  # frames in which it is then drawn at full size, and smoothed
FACES_SHARE = 0.008  # of the sheet: no more faces are begun in a frame once they cover this
SLICE_PX = 9000  # of a moved part, that are smoothed in a frame
TURNING_ROWS = 240  # of the sheet while the head turns
TRAVEL_PER_S = 5.0  # of a lever's whole travel
PAD_M = 0.016  # round a moving part a metre away, for its shadow
HULL_POINTS = 26
SUN_STRENGTH = 0.85
FIRELIGHT, BULBS = (0.85, 0.36, 0.1), (0.3, 0.26, 0.18)


class RoomSheet(esper.Processor):
    renderer: RoomRenderer
    fittings: Fittings

    def __init__(self, fitting: RoomFitting) -> None:
        self._fitting = fitting
        self.software = is_software(resource(Canvas).context.info["GL_RENDERER"])
        self.margin, self.shift = 0, (0, 0)
        self.coarseness = 1  # of the canvas's pixels to the sheet's
        self.tiles: Any = None  # which of the sheet's are clear; not known with a graphics card
        self._room: Room | None = None
        self._revision = 0
        self._drawn: object = None
        self._zoom: object = None
        self._light: CabLight | None = None
        self._rested_s, self._bands, self._strips = 0.0, 0, 0
        self._areas: dict[FittedItem, Box] = {}  # on the sheet
        self._waiting: dict[FittedItem, None] = {}  # whose faces have changed, in order
        self._jagged: dict[Box, None] = {}  # slices of moved parts, yet to be smoothed
        self._coarse: list[FittedItem] = []  # whose faces may not suit their size on the canvas

    def process(self, frame: Frame) -> None:
        stage, canvas = resource(ShownCab), resource(Canvas)
        if not (stage.visible and stage.room):
            self._drawn = None
            return
        if stage.revision != self._revision:
            self._fit(stage, stage.room, canvas.context)
        live = not self.software or canvas.quality == "high"
        sight, sun = self._sight(stage.room, live), _sun(live)
        stage.sight = sight._replace(ahead=tuple(np.add(sight.ahead, self.shift)))
        moved, relit = self._move_parts(frame.dt_s), self._relight(stage.room)
        drawn = sight, sun, self.renderer.shaders.revision
        self._rested_s += frame.dt_s
        at_once = live or self._drawn is None or frame.dt_s > REST_S * 2
        zoom = sight.focal_px, resource(Head).in_room, sight.yaw_rad, sight.pitch_rad
        if drawn != self._drawn or (moved and sun):
            self._drawn, self._rested_s = drawn, 0.0
            coarseness = max(round(sight.size[1] / TURNING_ROWS), 2)
            self._paint_all(sight, sun, at_once, 1 if at_once else coarseness)
        elif self.coarseness > 1 and at_once:
            self._paint_all(sight, sun, True, 1)
        elif self.coarseness > 1 and self._rested_s > REST_S:
            self._paint_band(sight, sun)
        else:
            self._paint_changes(stage, moved, relit)
        if zoom != self._zoom:
            self._zoom, self._coarse = zoom, [item for item in self._areas if item.mount]
        while self._coarse and not self._strips and not self._sharpen(self._coarse.pop()):
            continue
        stage.changed.clear()
        self._show_where()

    def _fit(self, stage: ShownCab, room: Room, context: Any) -> None:
        if room is not self._room:
            self.renderer = RoomRenderer(context, resource(RenderResources).shaders, room)
        self.fittings = self._fitting.fittings
        # What each item shows as, and all that it can cover; points repeat to fill the rows.
        items, shape = self.fittings.items.values(), (HULL_POINTS, 3)
        pairs = [(item.reach, item.part.reach if item.part else item.reach) for item in items]
        hulls = [[np.resize(points, shape) for points in pair] for pair in pairs]
        self._hulls = np.reshape(hulls, (-1, 2, *shape)).swapaxes(0, 1)
        self.renderer.meshes[1:] = [RoomMeshes(context, self.fittings.model(), True)]
        self._room, self._revision, self._drawn, self._light = room, stage.revision, None, None

    def _sight(self, room: Room, live: bool) -> Sight:
        head, sight = resource(Head), seated_sight(room)
        self.margin = 0 if live else math.ceil(sight.size[1] * MARGIN)
        if live:
            self.shift = (0, 0)
            return sight._replace(eye=tuple(np.add(sight.eye, np.round(head.sway, 5)).tolist()))
        right, up, _ = np.array(lens.axes(sight.yaw_rad, sight.pitch_rad)) @ head.sway
        across, down = np.tanh(np.array((-right, up)) * sight.focal_px / SWAY_DEPTH_M / self.margin)
        self.shift = round(across * self.margin), round(down * self.margin)
        return sight

    def _move_parts(self, dt_s: float) -> list[FittedItem]:
        moved = []
        for item in self.fittings.items.values():
            if item.part and abs(gap := item.wanted - item.share) > 1e-3:
                eased = item.share >= 0 and item.face.kind.works
                step = TRAVEL_PER_S * dt_s if eased else math.inf
                item.share += max(-step, min(step, gap))
                moved.append(item)
        shares = {i.part: i.share for i in self.fittings.items.values() if i.part} if moved else {}
        for meshes, added in zip(self.renderer.meshes, (False, True), strict=True):
            if any((item.part in self.fittings.parts) == added for item in moved):
                own = {p: s for p, s in shares.items() if (p in self.fittings.parts) == added}
                meshes.poses = pose_parts(meshes.model, own)
                meshes.lit = {n: s for p, s in own.items() if p.lights for n in p.nodes}
        return moved

    def _relight(self, room: Room) -> bool:
        cab = player_cab()
        light = cab_light(
            resource(Camera).mode == "passenger" or bool(cab and cab.get(Controls).cab_light)
        )
        if light == self._light:
            return False
        self._light = light
        desk = tuple(level * light.darkness for level in (FIRELIGHT if room.fire else BULBS))
        self.renderer.uniforms |= {
            "ambient": light.ambient,
            "cab_light": light.lamp,
            "desk_light": desk,
        }
        return True

    def _paint_all(self, sight: Sight, sun: Sun | None, smooth: bool, coarseness: int) -> None:
        self.coarseness, self._strips = coarseness, 0 if smooth else STRIPS
        self._bands, self._waiting, self._jagged = BANDS, {}, {}
        self._look(sight, sun)
        self._paint([(0, 0, *self.renderer.size)], smooth, [], classify=True)

    def _paint_band(self, sight: Sight, sun: Sun | None) -> None:
        """Of the sheet at full size. The small one shows until that is whole."""
        coarseness, self.coarseness, self._bands = self.coarseness, 1, self._bands - 1
        self._look(sight, sun)
        width, height = self.renderer.size
        band = 0, self._bands * height / BANDS, width, height / BANDS
        self.renderer.draw_room(band, smooth=False, whole=False)
        if self._bands:
            self.coarseness = coarseness
            self._look(sight, sun)
        else:
            self._paint([], False, [(0, 0, width, height)], classify=True)

    def _paint_changes(self, stage: ShownCab, moved: list[FittedItem], relit: bool) -> None:
        """In play in software, a part is smoothed once it stops, and faces take turns."""
        (width, height), sharp = self.renderer.size, self.coarseness == 1
        sparing = self.software and resource(RenderResources).streaming
        boxes = [self._areas[item] for item in moved if item in self._areas]
        if sparing and sharp:
            self._paint(boxes, False, [], any(map(self._over_glass, boxes)), whole=True)
            self._jagged |= dict.fromkeys(each for box in boxes for each in _slices(box))
            boxes = [self._jagged.popitem()[0]] if self._jagged and not moved else []
        classify = any(map(self._over_glass, boxes))
        if self._rested_s > REST_S and self._strips:
            self._strips -= 1
            boxes.append((0, self._strips * height / STRIPS, width, height / STRIPS))
            classify |= not self._strips
        items = [self.fittings.items[e] for e in stage.changed if e in self.fittings.items]
        self._waiting |= dict.fromkeys(item for item in items if item.mount)
        most_px = FACES_SHARE * width * height if sparing else math.inf
        faces = _take_turns(self._waiting, self._areas, most_px)
        self._paint(boxes, sharp, [(0, 0, width, height)] if relit else faces, classify)

    def _look(self, sight: Sight, sun: Sun | None) -> None:
        padded, self._areas = sight.padded(self.margin).reduced(self.coarseness), {}
        self.renderer.look(padded)
        filtering = moderngl.LINEAR if self.coarseness > 1 else moderngl.NEAREST
        self.renderer.sheet_texture.filter = filtering, filtering
        self.renderer.shine(sun)
        boxes = padded.boxes_of(self._hulls[1]), sight.boxes_of(self._hulls[0])
        for item, box, sighted in zip(self.fittings.items.values(), *boxes, strict=True):
            if box:
                pad = PAD_M * padded.focal_px if item.part and not item.mount else 2
                self._areas[item] = box[0] - pad, box[1] - pad, box[2] + 2 * pad, box[3] + 2 * pad
            item.face.sighted = sighted

    def _sharpen(self, item: FittedItem) -> bool:
        """A face is drawn again, in the next frame, at a size that suits the zoom."""
        size, art = face_size(item, self.renderer.sight), item.face.art
        if item in self._areas and not 0.75 < size[0] / art.size[0] < 1.3:
            item.face.art, item.face.look = Art(art.item, size), None
        return item.face.art is not art

    def _paint(
        self, rooms: list[Box], smooth: bool, faces: list[Box], classify: bool, whole: bool = False
    ) -> None:
        for box in rooms:
            self.renderer.draw_room(box, smooth, smooth or whole)
        for box in (*rooms, *faces):
            near = (i for i, area in self._areas.items() if boxes_touch(box, area))
            self.renderer.draw_sheet(box, [(i.mount, i.face.layers) for i in near if i.mount])
        if classify:
            known = self.margin > 0
            self.tiles = (
                tile_kinds(self.renderer.coverage(), [*self._areas.values()]) if known else None
            )

    def _over_glass(self, box: Box) -> bool:
        if self.tiles is None:
            return False
        left, top, right, bottom = (
            max(0, int(edge // TILE_PX)) for edge in (*box[:2], box[0] + box[2], box[1] + box[3])
        )
        return bool((self.tiles[top : bottom + 1, left : right + 1] != SOLID).any())

    def _show_where(self) -> None:
        """The world is drawn only round the windows."""
        viewport, (width, height) = resource(Viewport), resource(Canvas).size
        if self.tiles is None:
            return
        rows, columns = (np.flatnonzero((self.tiles != SOLID).any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            viewport.bounds = (0.0, 0.0, 0.0, 0.0)
            return
        tile_px = TILE_PX * self.coarseness
        left, top = (int(tiles[0]) * tile_px - 2 * self.margin for tiles in (columns, rows))
        right, bottom = ((int(tiles[-1]) + 1) * tile_px for tiles in (columns, rows))
        viewport.bounds = left / width, top / height, right / width, bottom / height


def _slices(box: Box) -> list[Box]:
    x, y, width, height = box
    count = math.ceil(width * height / SLICE_PX)
    return [(x, y + height * number / count, width, height / count) for number in range(count)]


def _take_turns(
    waiting: dict[FittedItem, None], areas: dict[FittedItem, Box], most_px: float
) -> list[Box]:
    """The areas of those that have waited longest, until they cover this many pixels."""
    boxes = []
    while waiting and most_px > 0:
        del waiting[item := next(iter(waiting))]
        if box := areas.get(item):
            boxes.append(box)
            most_px -= box[2] * box[3]
    return boxes


def _sun(live: bool) -> Sun | None:
    lighting, head = resource(Lighting), resource(Head)
    colour = np.multiply(lighting.sunlight, SUN_STRENGTH * (1 - lighting.in_tunnel))
    if not (live and PRESETS[resource(Canvas).quality].shadow_px) or colour.max() < 0.15:
        return None
    # Rows are the room's forward, left and up. The world's shadow map is that of the last frame.
    right, up, forward = np.array(lens.axes(*head.attitude))
    rows, to_world = np.array([forward, -right, up]), np.eye(4)
    to_world[:3, :3], to_world[3, :3] = rows, -np.array(head.own_eye or (0, 0, 0)) @ rows
    towards = tuple(np.round(rows @ lighting.to_sun, 4).tolist())
    return Sun(
        towards, tuple(np.round(colour, 2).tolist()), tuple(to_world.round(4).ravel().tolist())
    )
