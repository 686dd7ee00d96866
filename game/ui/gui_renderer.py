"""Draws Dear ImGui's lists with moderngl, and lends it textures."""

import ctypes
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

import moderngl
import numpy as np
from imgui_bundle import imgui

MAKING_S = 0.02
KEPT_IMAGES = 400
_BEHIND = moderngl.ONE_MINUS_SRC_ALPHA
_OVER = moderngl.SRC_ALPHA, _BEHIND, moderngl.ONE, _BEHIND  # on a clear layer, it premultiplies
_VERTEX = """#version 330 core
uniform vec2 size;
in vec2 position;
in vec2 uv;
in vec4 colour;
out vec2 at;
out vec4 tint;
void main() {
    at = uv;
    tint = colour;
    gl_Position = vec4(position / size * vec2(2, -2) + vec2(-1, 1), 0, 1);
}"""
_FRAGMENT = """#version 330 core
uniform sampler2D picture;
in vec2 at;
in vec4 tint;
out vec4 pixel;
void main() { pixel = tint * texture(picture, at); }"""


class GuiTextures:
    def __init__(self, context: Any) -> None:
        self.context = context
        self.lent: dict[int, Any] = {}  # until the end of this frame
        self.spent_s = 0.0  # on making images, in this frame
        self._images: OrderedDict[Hashable, Any] = OrderedDict()

    def ref(self, texture: Any) -> imgui.ImTextureRef:
        """What `imgui.image` takes for a moderngl texture. It holds for this frame only."""
        self.lent[texture.glo] = texture
        return imgui.ImTextureRef(texture.glo)

    def image(self, key: Hashable, make: Callable[[], Any], shrinks: bool = True) -> Any:
        """The texture of the Pillow image that `make` returns, kept under `key`.

        If `make` returns None, so does this. Only one that `shrinks` gets mipmaps, which are slow
        to make without a graphics card.
        """
        if key not in self._images:
            started = time.perf_counter()
            picture, texture = make(), None
            self.spent_s += time.perf_counter() - started
            if picture is not None:
                texture = self.context.texture(picture.size, 4, picture.convert("RGBA").tobytes())
                texture.repeat_x = texture.repeat_y = False
                if shrinks:
                    texture.build_mipmaps()
                    texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
            self._images[key] = texture
            if len(self._images) > KEPT_IMAGES:
                self._images.popitem(last=False)
        self._images.move_to_end(key)
        return self._images[key]

    def affordable(self, key: Hashable) -> bool:
        """Whether it is made already, or this frame has time left to make it."""
        return key in self._images or self.spent_s < MAKING_S

    def forget(self, key: Hashable) -> None:
        self._images.pop(key, None)


class GuiRenderer:
    def __init__(self, context: Any) -> None:
        self.context, self.textures = context, GuiTextures(context)
        self._atlases: dict[int, Any] = {}
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._meshes: list[tuple[Any, Any]] = []  # a vertex buffer and its array, for each list
        self._calls: list[tuple[tuple[int, ...], Any, Any, int, int]] = []
        self._lists: list[tuple[bytes, bytes]] = []  # the vertices and indexes of each
        self.layouts = 0
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures.value

    def take(self, data: imgui.ImDrawData, size: tuple[int, int]) -> None:
        """Uploads a frame's lists, which `render` then draws any number of times."""
        for atlas in imgui.get_platform_io().textures:
            if atlas.status != imgui.ImTextureStatus.ok:
                self._update(atlas)
        self._program["size"].value = size
        textures, self._calls = self._atlases | self.textures.lent, []
        self._lists, self.layouts = [], self.layouts + 1
        for number, commands in enumerate(data.cmd_lists):
            if number == len(self._meshes):
                self._meshes.append(self._new_mesh())
            vertices, array = self._meshes[number]
            points = _fill(vertices, commands.vtx_buffer, imgui.VERTEX_SIZE)
            corners = _fill(array.index_buffer, commands.idx_buffer, imgui.INDEX_SIZE)
            self._lists.append((points, corners))
            for command in commands.cmd_buffer:
                clip, count = command.clip_rect, command.elem_count
                box = int(clip.x), int(size[1] - clip.w), int(clip.z - clip.x), int(clip.w - clip.y)
                if count and min(box[2:]) > 0:
                    texture = textures[command.get_tex_id()]
                    self._calls.append((box, texture, array, count, command.idx_offset))
        self.textures.lent.clear()
        self.textures.spent_s = 0.0

    def triangles(self) -> np.ndarray:
        """Where those of the last layout are: by triangle, corner and axis."""
        found = [
            np.frombuffer(points, "f4")
            .reshape(-1, imgui.VERTEX_SIZE // 4)[:, :2]
            .take(np.frombuffer(corners, f"u{imgui.INDEX_SIZE}"), axis=0)
            for points, corners in self._lists
        ]
        return np.concatenate([np.zeros((0, 2), "f4"), *found]).reshape(-1, 3, 2)

    def render(self, target: Any) -> None:
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_func = _OVER
        self.context.blend_equation = moderngl.FUNC_ADD
        for box, texture, array, count, first in self._calls:
            target.scissor = box
            texture.use(0)
            array.render(vertices=count, first=first)
        target.scissor = None
        self.context.enable_only(moderngl.NOTHING)
        self.context.blend_func = moderngl.DEFAULT_BLENDING

    def _new_mesh(self) -> tuple[Any, Any]:
        vertices, indexes = (self.context.buffer(reserve=1 << 12, dynamic=True) for _ in range(2))
        layout = [(vertices, "2f 2f 4f1", "position", "uv", "colour")]
        return vertices, self.context.vertex_array(self._program, layout, indexes, imgui.INDEX_SIZE)

    def _update(self, atlas: imgui.ImTextureData) -> None:
        """ImGui rasterises glyphs as it first needs them, and asks for the uploads."""
        status = imgui.ImTextureStatus
        if atlas.status == status.want_create:
            texture = self.context.texture((atlas.width, atlas.height), 4, atlas.get_pixels_array())
            texture.repeat_x = texture.repeat_y = False
            self._atlases[texture.glo] = texture
            atlas.set_tex_id(texture.glo)
            atlas.set_status(status.ok)
        elif atlas.status == status.want_updates:
            self._atlases[atlas.get_tex_id()].write(atlas.get_pixels_array())
            atlas.set_status(status.ok)
        elif atlas.status == status.want_destroy:
            self._atlases.pop(atlas.get_tex_id(), None)
            atlas.set_tex_id(0)
            atlas.set_status(status.destroyed)


def _fill(buffer: Any, vector: Any, item_bytes: int) -> bytes:
    if not (count := vector.size() * item_bytes):
        return b""
    buffer.orphan(max(count, buffer.size))
    buffer.write(data := ctypes.string_at(vector.data_address(), count))
    return data
