"""A square of land as it is drawn. Its buffers are caches of its entities, built in steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product
from typing import Any

import moderngl
import numpy as np

from components.columns import Table
from components.scenery import LandTile, Prop, Structure
from systems.render.geometry import QUAD
from systems.render.mesh import (
    NOTHING,
    OPEN,
    UV,
    VERTEX_FORMAT,
    VERTEX_NAMES,
    Mesh,
    Paint,
    Vertices,
)
from systems.render.quality import Preset, is_software
from systems.render.signs import Signs
from systems.render.stage import RenderResources
from systems.scenery import sprites, surface
from systems.scenery.culling import CulledMesh, boxes_of, shared
from systems.scenery.furnishing import furnish, possible_structures
from systems.scenery.land import Land
from systems.scenery.landmarks import Landmarks
from systems.scenery.props import PropKinds
from systems.scenery.sieves import box_facets, ground_facets, triangle_facets
from systems.scenery.site import Board, SiteInputs, TileWorks
from systems.scenery.squares import RATIO, Square
from systems.scenery.trackwork import BALLAST_FORMAT, BALLAST_OPEN

RELIEF_UNIT = 11
HORIZON_DROP_M = 900.0  # the last level has no next, and sinks instead
NEAR_LAYERS = ("details", "rails", "grass", "boards", "near wires", "small plants", "deep plants")
WIRE_FORMAT = "4f", "in_point"


@dataclass(frozen=True, eq=False)
class TileInputs:
    site: SiteInputs
    stage: RenderResources
    catalogue: PropKinds
    landmarks: Landmarks
    preset: Preset
    levels: int

    @property
    def land(self) -> Land:
        return self.site.terrain.land

    @cached_property
    def small_reach_m(self) -> float:
        """Small things have dwindled to nothing by here."""
        return min(0.3 * self.preset.line_reach_m, 400.0)


@dataclass
class Lot:
    """What is lent entities together: all that is on one segment, or in one part of a tile."""

    middle: tuple[float, ...]
    props: list[Prop] = field(default_factory=list)
    structures: list[Structure] = field(default_factory=list)


class GroundPictures:
    def __init__(self, context: Any, picture: Table, relief: Table | None, size_m: float) -> None:
        self.hilly = relief is not None
        images = [picture] if relief is None else [picture, relief]
        self._textures = [context.texture(i.shape[:2], i.shape[2], i.tobytes()) for i in images]
        for texture in self._textures:
            texture.repeat_x = texture.repeat_y = False
            if not is_software(context.info["GL_RENDERER"]):
                texture.build_mipmaps()
                texture.anisotropy = 8.0
        # From metres to each picture, whose edge pixels lie on the square's edges
        self.scales = tuple((1 - 1 / len(images[at])) / size_m for at in (0, -1))

    def use(self, unit: int) -> None:
        for texture, at in zip(self._textures, (unit, RELIEF_UNIT), strict=False):
            texture.use(at)


class StreamedTile:
    """`layers` holds what there is to draw, by name. It has more while the camera is near."""

    def __init__(self, setting: TileInputs, square: Square) -> None:
        self._setting, self._context, self.square = setting, setting.stage.context, square
        self._terrain = setting.site.terrain
        self.record = LandTile(*square)
        self.layers: dict[str, CulledMesh] = {}
        self.pictures: GroundPictures
        self.lots: dict[tuple[Any, ...], Lot] = {}
        self.models: list[Prop] = []
        self.roaming: list[Prop] = []
        self.lamps: list[list[float]] = []
        self.gates: dict[Any, Any] = {}
        self.feet: dict[str, Table] = {}  # of the plants in each layer, from the origin
        self.grounded = self.built = self.near = False
        self.plain = False  # its ground may be coloured at the vertices alone
        self._paced = False  # its steps are spread over frames, so none may be long
        self._props: list[Prop] = []
        self._structures: dict[bool, list[Structure]] = {}  # by whether they show only near
        self._far = TileWorks()  # what is left of the works until the camera comes near
        self._boards: list[Board] = []
        self._lettered = -1
        self.steps: Iterator[None] | None = self._build()

    @property
    def origin(self) -> list[float]:
        x, y, _ = Square(self.square.level, self.record.column, self.record.row).origin.tolist()
        return [x, y, self.record.lift_m]

    @property
    def _is_sifted(self) -> bool:
        return not self._setting.preset.detail

    def move_to(self, setting: TileInputs, *renumberings: dict[int, int]) -> None:
        """When the land has changed elsewhere, and perhaps the numbers of the segments."""
        self._setting, self._terrain = setting, setting.site.terrain
        for numbers in renumberings:
            for thing in chain[Prop | Structure](self._props, *self._structures.values()):
                thing.segment = numbers.get(thing.segment, -1)
            self.gates = {
                tuple(place._replace(segment=numbers[place.segment]) for place in places): gates
                for places, gates in self.gates.items()
                if all(place.segment in numbers for place in places)
            }
        if renumberings:
            self._divide_into_lots()
            if self.steps:
                self.go_far()

    def step(self, paced: bool) -> bool:
        """Does a little of its work. Returns whether that finished a stage."""
        if self.steps is None:
            self.near, self.steps = True, self._come_near()
        grounded, self._paced = self.grounded, paced
        if next(self.steps, StopIteration) is StopIteration:
            self.steps = None
        return self.steps is None or self.grounded != grounded

    def _build(self) -> Iterator[None]:
        square, terrain = self.square, self._terrain
        yield from terrain.prepare(square)
        if square.level + 1 < self._setting.levels:
            yield from terrain.prepare(square.parent)
        patch = terrain.patch(square)
        patch.blend_into(self._coarse_heights)
        content = [(self._context.buffer(patch.vertices), surface.FORMAT, *surface.NAMES)]
        corners = patch.vertices[patch.triangles, :4]
        low, high = corners.min(axis=1), corners.max(axis=1)
        low[:, 2], high[:, 2] = low[:, 2:].min(axis=1), high[:, 2:].max(axis=1)
        facets = ground_facets(corners) if self._is_sifted else None
        self.layers["ground"] = CulledMesh(
            content, patch.triangles, low[:, :3], high[:, :3], square, facets=facets
        )
        self.pictures = GroundPictures(self._context, patch.picture, patch.relief, square.size_m)
        self.plain, self.grounded = patch.plain, True
        yield
        for i, j in product((-1, 0, 1), repeat=2) if square.level < 2 else ():
            if self._paced:  # or a builder would wait for them
                yield from terrain.prepare(Square(square.level, square.column + i, square.row + j))
        yield from self._furnish_far()
        self.built = True

    def _coarse_heights(self, places: Table) -> Table:
        if self.square.level + 1 < self._setting.levels:
            return self._terrain.patch(self.square.parent).heights(places)
        return self._terrain.patch(self.square).heights(places) - HORIZON_DROP_M

    def _furnish(self, near: bool, works: TileWorks) -> Iterator[None]:
        inputs, first = self._setting.site, near not in self._structures
        wanted = possible_structures(inputs, self.square, near) if first else self._structures[near]
        yield from furnish(inputs, self.square, near, wanted, works)
        if first:
            self._structures[near] = [structure for structure in wanted if structure.kind]
            self._props += works.props
            self._divide_into_lots()

    def _furnish_far(self) -> Iterator[None]:
        works = TileWorks()
        yield from self._furnish(False, works)
        origin, kinds = self.square.origin, self._setting.site.kinds
        large = [prop for prop in self._props if prop.kind in kinds and not kinds[prop.kind].small]
        batch = self._setting.catalogue.batch(large, origin)
        yield
        yield from self._solid(
            "solids", np.concatenate([works.solids.vertices(), batch.vertices()])
        )
        yield
        yield from self._solid("buildings", works.buildings.vertices())
        yield
        yield from self._solid("roads", works.roads.vertices())
        yield
        works.plants = [np.vstack([batch.plants, *works.plants])]
        self._plants("plants", works.plants[0])
        ballast = np.concatenate([NOTHING[:, :10], *works.ballast])
        yield from self._triangles("ballast", ballast, BALLAST_OPEN, *BALLAST_FORMAT)
        self._wires("wires", works.wires)
        self.models, self.gates = batch.models, works.gates
        self.lamps = (np.reshape(works.lamps, (-1, 3)) + origin).tolist()
        self._far = TileWorks(
            details=works.details, rails=works.rails, boards=works.boards, plants=works.plants,
            grass=works.grass,
        )  # fmt: skip

    def _come_near(self) -> Iterator[None]:
        """Adds the small things."""
        works, kinds = TileWorks(), self._setting.site.kinds
        works.absorb(self._far)
        yield from self._furnish(True, works)
        small = [prop for prop in self._props if prop.kind in kinds and kinds[prop.kind].small]
        self.roaming = [prop for prop in small if kinds[prop.kind].roams]
        small = [prop for prop in small if not kinds[prop.kind].roams]
        batch = self._setting.catalogue.batch(small, self.square.origin)
        yield
        yield from self._solid(
            "details", np.concatenate([works.details.vertices(), batch.vertices()])
        )
        yield
        yield from self._solid("rails", works.rails.vertices())
        self._wires("near wires", works.wires)
        self._boards, self._lettered = works.boards, -1
        yield
        self._plants("small plants", np.vstack([batch.plants, *works.plants[1:]]))
        self._plants("grass", np.vstack([batch.plants[:0], *works.grass]))
        if self._setting.preset.detail:
            yield
            self._plants("deep plants", works.plants[0])

    def go_far(self) -> None:
        for name in NEAR_LAYERS:
            self.layers.pop(name, None)
        self.near, self.steps, self._boards = False, None, []

    def follow_entities(self) -> None:
        """Builds it again from its props and structures, as they are now."""
        for _ in self.steps or ():
            pass
        self.steps = None
        for _ in (*self._furnish_far(), *(self._come_near() if self.near else ())):
            pass

    def _divide_into_lots(self) -> None:
        middles, cell_m = self._setting.land.middles, self.square.size_m / RATIO
        lots: dict[tuple[Any, ...], Lot] = {}

        def lot(segment: int, x: float = 0.0, y: float = 0.0) -> Lot:
            cell = (x // cell_m, y // cell_m)
            key = (self.square, segment, *cell * (segment < 0))
            if key not in lots:
                lots[key] = Lot((x, y) if segment < 0 else tuple(middles[segment, :2].tolist()))
            return lots[key]

        for prop in self._props:
            lot(prop.segment, *prop.position[:2]).props.append(prop)
        for structures in self._structures.values():
            for structure in structures:
                lot(structure.segment).structures.append(structure)
        self.lots = lots

    def letter(self, signs: Signs) -> None:
        """Keeps the boards' places in the atlas of signs up to date."""
        if self.near and self._lettered != signs.revision:
            self._lettered = signs.revision
            faces = [_lettered(board, signs) for board in self._boards]
            list(self._solid("boards", np.concatenate([NOTHING, *faces])))

    def _triangles(self, name: str, vertices: Table, light: int, *layout: str) -> Iterator[None]:
        """`light` is the column that has a vertex's share of the daylight."""
        if not len(vertices):
            self.layers.pop(name, None)
            return
        yield
        points = vertices[:, :3].reshape(-1, 3, 3)
        daylight = boxes_of(vertices[:, light].reshape(-1, 3))[1]
        vertices, corners = shared(vertices.astype(np.float32, copy=False))
        yield
        facets = triangle_facets(points, daylight) if self._is_sifted else None
        yield
        self.layers[name] = CulledMesh(
            [(self._context.buffer(vertices), *layout)], corners, *boxes_of(points), self.square,
            facets=facets,
        )  # fmt: skip

    def _solid(self, name: str, vertices: Vertices) -> Iterator[None]:
        return self._triangles(name, vertices, OPEN, VERTEX_FORMAT, *VERTEX_NAMES)

    def _wires(self, name: str, wires: list[Table]) -> None:
        ends = np.concatenate([np.zeros((0, 2, 4), np.float32), *wires], dtype=np.float32)
        self.layers.pop(name, None)
        if len(ends):
            content = [(self._context.buffer(ends), *WIRE_FORMAT)]
            corners, boxes = np.arange(2 * len(ends)).reshape(-1, 2), boxes_of(ends[..., :3])
            self._boxed(name, content, corners, *boxes, moderngl.LINES)

    def _plants(self, name: str, rows: Table) -> None:
        self.layers.pop(name, None)
        if name in ("plants", "small plants"):
            self.feet[name] = rows[:, :2].astype(np.float32)
        if not len(rows):
            return
        atlas, rows = self._setting.catalogue.sprites, rows.copy()
        rows[:, sprites.COARSE_Z] = rows[:, 2]
        if name == "plants":
            places = rows[:, :2] + self.square.origin[:2]
            ground = self._terrain.heights(places, self.square.level)
            rows[:, sprites.COARSE_Z] += self._coarse_heights(places) - ground
        vertices = atlas.deep_vertices(rows) if name == "deep plants" else atlas.vertices(rows)
        feet, size = vertices[:, 0, :3], np.abs(vertices[..., 4:6]).max(axis=1)
        low, high = feet - size[:, [0, 0, 1]] * (1, 1, 0), feet + size[:, [0, 0, 1]]
        corners = sprites.plant_indexes(len(vertices))
        self._boxed(name, atlas.content(vertices), corners, low, high, moderngl.TRIANGLES)

    def _boxed(
        self, name: str, content: list[Any], corners: Table, low: Table, high: Table, mode: int
    ) -> None:
        facets = box_facets(low, high) if self._is_sifted else None
        self.layers[name] = CulledMesh(content, corners, low, high, self.square, mode, facets)


def _lettered(board: Board, signs: Signs) -> Vertices:
    mesh = Mesh()
    mesh.polygon(board.corners, Paint("#fff", glow=0.12, lamp=board.glow))
    width_m, height_m = (np.linalg.norm(board.corners[at] - board.corners[0]) for at in (1, 3))
    aspect = round(float(width_m / height_m), 1)
    left, bottom, right, top = signs.region(board.text, board.ink, board.ground, aspect)
    vertices = mesh.vertices()
    vertices[:, UV] = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])[QUAD]
    return vertices
