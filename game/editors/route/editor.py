"""The route editor's screen: tools, the map, the gradient profile and the side panel."""

import gc
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from imgui_bundle import imgui

from components.problems import ContentError, raise_any
from game.authoring.draft import Draft
from game.content.trains import list_trains
from game.editors.route import backdrop, placing, profile_graph, scene_view
from game.editors.route.document import RouteDocument
from game.editors.route.land_tools import LandTool
from game.editors.route.land_views import LandView, MapLandView
from game.editors.route.object_tools import MoveObjectTool, PlaceTool
from game.editors.route.painting import MapPainter
from game.editors.route.preview import RoutePreview
from game.editors.route.selecting import SelectTool
from game.editors.route.side_panel import RouteSidePanel
from game.editors.route.toolbox import MAP_TOOLS, Toolbox, bar_tab
from game.editors.route.tools import LayTool, ScaleMapTool, Tool
from game.editors.route.workspace import RouteWorkspace
from game.play.setup import Setup
from game.ui import theme, widgets
from game.ui.canvas import CanvasPointer, canvas
from game.ui.collecting import USUAL_SPACING, collect_now
from game.ui.credit import draw_credit_on_map
from game.ui.editor_frame import Editor
from game.ui.pen import Pen, place_of, vec
from game.ui.pickers import FilePicker
from game.ui.shell import Shell
from game.ui.theme import em
from systems.track.earth import projection_of

TOOLS_EM, PANEL_EM, PROFILE_EM = 6.4, 16.5, 7.5
TITLE_LETTERS = 20  # more would push the toolbar off a small window
LIGHT_FRAME_S = 0.01
OVERDUE = 20  # times the usual spacing of collections, after which any frame will do
TEST_TRAIN = "light-engine"
MOVING_HINT = "The wheel zooms. Drag with the right button to move about."


class RouteEditor(Editor):
    collects = True

    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell, draft)
        self.workspace = RouteWorkspace(shell, RouteDocument(draft))
        route_id = self.workspace.document.id
        self.title = f"Route: {route_id[:TITLE_LETTERS]}{'…' * (len(route_id) > TITLE_LETTERS)}"
        self.painter, self.side_panel = MapPainter(self.workspace), RouteSidePanel(self.workspace)
        self.preview = RoutePreview(self.workspace)
        self.profile = profile_graph.ProfileGraph(self.workspace)
        self.scene, self.in_3d = scene_view.SceneView(self.workspace, self.preview), False
        self.toolbox = Toolbox(self.workspace, self.painter)
        self.tool = self.toolbox.usual
        self._trains = {entry.id: entry.name for entry in list_trains(shell.library.content)}
        self._train, self._from_here = TEST_TRAIN, False
        self._to_fit = True
        self._status = ""
        self._revision = draft.revision
        self.workspace.document.read_ahead()
        collect_now()  # so that no edit waits while the collector walks the game

    def tools(self) -> None:
        imgui.set_next_item_width(em(9))
        self._train = widgets.choice("##Test train", self._train, self._trains)
        widgets.tip("The train for a test drive")
        imgui.same_line()
        _, self._from_here = imgui.checkbox("From the marker", self._from_here)
        widgets.tip("Start the test drive at the red marker: where you last clicked the track")
        imgui.same_line(spacing=em(1.2))
        if widgets.button("Map image", help="Put a scanned map under the track"):
            self.shell.open(
                FilePicker(self.shell, "Choose a map", self._load_map, "open", backdrop.SUFFIXES)
            )
        imgui.same_line()
        if widgets.button("Fit", help="Show the whole route (Home)"):
            self._to_fit = True
        imgui.same_line()

    def body(self) -> None:
        """A full garbage collection waits for a frame with no edit and little else to do."""
        started_s = time.perf_counter()
        self._parts()
        is_light = time.perf_counter() - started_s < LIGHT_FRAME_S
        is_edited, self._revision = self._revision != self.draft.revision, self.draft.revision
        has_time = is_light and not (is_edited or imgui.is_any_mouse_down())
        if gc.get_count()[2] > USUAL_SPACING * (1 if has_time else OVERDUE):
            gc.collect()

    def _parts(self) -> None:
        if self.workspace.laid.source is None:
            widgets.text("This route's files cannot be read. Correct them, then open it again.")
            self.side_panel.problems()
            return
        if self.tool.finished or not self.toolbox.usable(self.tool):
            self.tool.finished = False
            self._choose(self.toolbox.usual)
        imgui.begin_child("tools", (em(TOOLS_EM), 0))
        if clicked := self.toolbox.draw_list(self.tool):
            self._choose(clicked)
        imgui.end_child()
        imgui.same_line()
        still = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
        imgui.begin_child("canvases", (-em(PANEL_EM), 0), window_flags=still)
        self._canvases()
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child("panel")
        if not self.in_3d and imgui.collapsing_header("3D view from the red marker"):
            self.preview.draw_small()
        self._panel()
        imgui.end_child()
        self._keys()

    def _choose(self, tool: Tool) -> None:
        item = self.workspace.item
        if isinstance(tool, LayTool) and item and item.kind == "branch":
            tool.line = item.name
        self.tool.leave()
        self.tool = tool
        self.in_3d &= isinstance(tool, LandTool)

    def _land_bar(self) -> None:
        """Above the map, since the list of tools has no room."""
        imgui.begin_disabled(not self.workspace.laid.route)
        if bar_tab("2D map", not self.in_3d):
            self.tool.cancel()
            self.in_3d = False
        if bar_tab("3D view", self.in_3d) and not self.in_3d:
            self._choose(self.tool if isinstance(self.tool, LandTool) else self.toolbox[PlaceTool])
            self.scene.enter()
            self.in_3d = True
        if clicked := self.toolbox.draw_land_bar(self.tool):
            self._choose(clicked)
        imgui.end_disabled()
        imgui.new_line()

    def _scene(self, room: complex) -> None:
        corner = place_of(imgui.get_cursor_screen_pos())
        size = complex(
            max(room.real, 50), max(room.imag - imgui.get_frame_height_with_spacing(), 50)
        )
        with canvas("Scene", size) as (pointer, _):
            self.scene.draw(pointer, corner, size)
            with theme.font(0.85):
                Pen().label(corner + size, scene_view.HINT, theme.MUTED, -1 - 1j)
            self._use_tool(self.scene, pointer, corner + size.real)
        self.preview.marker_slider()
        self._status = ""

    def _use_tool(self, view: LandView, pointer: CanvasPointer, top_right: complex) -> None:
        route = self.workspace.laid.route
        if isinstance(self.tool, LandTool):
            self.tool.view = view
        if route:
            draw_credit_on_map(route, raised_em=1.8)
        with theme.font(0.85):
            projection = projection_of(route) if route and pointer.over else None
            if projection and (spot := view.spot(pointer.at)) is not None:
                east, north = map(float, projection.degrees(spot.real, spot.imag))
                words = f"{abs(north):.5f}° {'NS'[north < 0]}, {abs(east):.5f}° {'EW'[east < 0]}"
                Pen().label(top_right, words, theme.TEXT, -1 + 1j)
            self.tool.use(pointer, Pen())

    def _canvases(self) -> None:
        workspace, view = self.workspace, self.workspace.view
        self._land_bar()
        imgui.text_colored(theme.ACCENT, self._status or self.tool.hint)
        room = place_of(imgui.get_content_region_avail())
        if self.in_3d and not self._to_fit:
            self._scene(room)
            return
        gap = imgui.get_style().item_spacing.y
        view.corner = place_of(imgui.get_cursor_screen_pos())
        view.size = complex(max(room.real, 50), max(room.imag - em(PROFILE_EM) - gap, 50))
        if self._to_fit:
            self._to_fit = self.in_3d = False
            workspace.fit()
        with canvas("Map view", view.size) as (pointer, pen):
            self._map(pointer, pen)
        corner, size = (
            place_of(imgui.get_cursor_screen_pos()),
            complex(view.size.real, em(PROFILE_EM)),
        )
        with canvas("Profile", size) as (pointer, pen):
            self.profile.draw(pointer, pen, corner, size)
        self._status = profile_graph.HINT if pointer.over and workspace.laid.route else ""

    def _map(self, pointer: CanvasPointer, pen: Pen) -> None:
        workspace, view = self.workspace, self.workspace.view
        view.navigate(pointer)
        self.painter.paint(pen, self.tool.shows_corners)
        if (watched := workspace.watched) and (line := workspace.drawing.of(workspace.line)):
            place, forward = watched.pixel(view, workspace.watched_m)
            tip, left, right = (vec(place + forward * at) for at in (11, -4 + 7j, -4 - 7j))
            pen.list.add_triangle_filled(tip, left, right, theme.packed(theme.DANGER))
            if pointer.over:
                spot = line.nearest(view, pointer.at)
                workspace.pointed_m = spot.at_m if spot.gap_px < placing.SNAP_PX else None
            elif workspace.pointed_m is not None and self._status:
                pen.dot(line.pixel(view, workspace.pointed_m)[0], theme.ACCENT)
        self._readout()
        workspace.notice = ""
        self._use_tool(MapLandView(workspace), pointer, view.corner + view.size.real)
        self._notice(pen)

    def _notice(self, pen: Pen) -> None:
        """Across the top of the map, since it may be too long to go by the pointer."""
        view, words = self.workspace.view, self.workspace.notice
        if words:
            width = view.size.real - em(1)
            size = imgui.calc_text_size(words, wrap_width=width)
            pen.box(
                view.corner, view.corner + complex(view.size.real, size.y + em(0.6)), theme.PANEL
            )
            corner, colour = (
                vec(view.corner + complex(em(0.5), em(0.3))),
                theme.packed(theme.DANGER),
            )
            pen.list.add_text(imgui.get_font(), em(), corner, colour, words, wrap_width=width)

    def _readout(self) -> None:
        figures, view = self._track_figures(), self.workspace.view
        words, colour = (figures, theme.TEXT) if figures else (MOVING_HINT, theme.MUTED)
        with theme.font(0.85):
            Pen().label(view.corner + view.size, words, colour, -1 - 1j)

    def _track_figures(self) -> str:
        """Of the track under the pointer."""
        at_m, watched = (
            self.workspace.pointed_m,
            self.workspace.laid.track_plan(self.workspace.line),
        )
        if at_m is None or watched is None:
            return ""
        here, line = np.array([at_m]), watched.line
        (z, grade), curvature = line.heights.at(here), abs(line.plan.at(here)[1][0])
        curve = f"radius {1 / curvature:.0f} m" if curvature > 5e-5 else "straight"
        limit = f"{line.limits.at(here)[0] * 3.6:.0f} km/h"
        return f"km {at_m / 1000:.2f}    {z[0]:.1f} m    {grade[0]:+.1%}    {curve}    {limit}"

    def _panel(self) -> None:
        if not imgui.begin_tab_bar("tabs"):
            return
        if imgui.begin_tab_item("Properties")[0]:
            imgui.begin_child("properties")
            self.side_panel.problems()
            self.tool.options()
            self.side_panel.selection()
            if isinstance(self.tool, MAP_TOOLS) and widgets.button("Remove the map"):
                self.workspace.attempt(backdrop.remove_map)
            imgui.end_child()
            imgui.end_tab_item()
        if imgui.begin_tab_item("Contents")[0]:
            self.side_panel.contents()
            imgui.end_tab_item()
        imgui.end_tab_bar()

    def _keys(self) -> None:
        if imgui.get_io().want_text_input or self.shell.panels.dialog:
            return
        if any(imgui.is_key_pressed(key, False) for key in (imgui.Key.delete, imgui.Key.backspace)):
            self.workspace.delete_selected()
        self._to_fit |= imgui.is_key_pressed(imgui.Key.home, False)

    def escape(self) -> None:
        if not self.tool.cancel():
            self._choose(self.toolbox[MoveObjectTool if self.in_3d else SelectTool])

    def _load_map(self, path: Path) -> None:
        backdrop.load_map(self.workspace.document, path, self.workspace.view.middle)
        self._choose(self.toolbox[ScaleMapTool])
        if found := self.workspace.map_picture():
            self.workspace.view.fit(np.array(found[1:]), 0)

    def dropped(self, path: Path) -> bool:
        is_map = path.suffix.lower() in backdrop.SUFFIXES
        if is_map:
            self._load_map(path)
        return is_map

    def test_setup(self) -> Setup:
        laid = self.workspace.laid
        raise_any(laid.problems)
        if laid.route is None:
            raise ContentError("", 0, "Lay some track first.")
        setup = Setup(route=self.workspace.document.file, train=self._train, time_s=10 * 3600)
        place, watched = self.workspace.watched_place, self.workspace.watched
        if not (self._from_here and place and watched):
            return setup
        if watched.number:
            return replace(setup, segment=place.segment)
        return replace(setup, km=self.workspace.watched_m / 1000)

    def saved(self) -> None:
        if self.workspace.laid.problems or not self.workspace.laid.route:
            self.shell.messages.toast(
                "It cannot be driven until it has track and no problems.", theme.WARNING
            )

    def closed(self) -> None:
        self.workspace.forget_map()
        self.workspace.underlay.forget()
        self.preview.close()
