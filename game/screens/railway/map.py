"""The map: trains, signals and points on a diagram or a plan, where the player can set routes."""

from functools import partial

import esper
from imgui_bundle import imgui, implot

from components.route import Place, Route
from components.train import Train
from components.world import Player
from game.screens.railway.map_sheet import MapSheet, MapTarget
from game.screens.railway.map_trains import about_train, draw_trains, find_trains, name_trains
from game.screens.railway.map_views import FIRST_SPAN_M, DiagramView, PlanView
from game.screens.railway.overview import RouteOverview
from game.screens.railway.trains import watch_train
from game.screens.train_path import TrainCorridor, leading_end
from game.ui import charts, theme, widgets
from game.ui.credit import draw_credit_on_map
from game.ui.long_choice import LongChoice
from game.ui.panels import Panel
from game.ui.pen import place_of
from game.ui.shell import Shell
from game.ui.theme import em
from game.ui.units import Units
from systems.core.entities import by_id, resource
from systems.signalling.centre import SignalCentre, current_centre
from systems.signalling.panel import routes_from
from systems.track.corridor import Corridor, line_corridor, line_of
from systems.track.geometry import km_range, place_at

OVERVIEW_SHARE, LEAST_DIAGRAM_EM = 0.36, 12.0  # in height; the diagram comes first
REACH_EM = 0.6
PLATFORM_EM, PLATFORM_M = 0.3, 4.0  # from its track, on the diagram and on the plan
LINE_KINDS = ("main", "branch")
HINT = "Click a signal, points or a train. Drag to move; the wheel zooms."


def _room() -> complex:
    room = imgui.get_content_region_avail()
    return complex(max(room.x, em(8)), max(room.y, em(3)))


class Map(Panel):
    title = "Map"
    docked = needs_game = True
    flags = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_nav

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shows_plan, self.follows = False, True
        self.watched = 0  # another train than the player's
        self.targets: dict[str, MapTarget] = {}  # the signals, points and trains in view
        self._signal = ""  # whose menu is open
        self._choice, self._corridor = LongChoice(), TrainCorridor()
        self._read_route(resource(Route))

    def _read_route(self, route: Route) -> None:
        self.route, self.plan, self.overview = route, PlanView(route), RouteOverview(route)
        self.diagram: DiagramView | None = None
        lines = {n: run.name for n, run in enumerate(route.tracks) if run.kind in LINE_KINDS}
        self._lines = {-1: "Go to a line", **lines}
        self.plan.follow(place_at(route, km_range(route)[0]))

    @property
    def units(self) -> Units:
        return self.shell.units

    def draw(self) -> None:
        if resource(Route) is not self.route:
            self._read_route(resource(Route))
        centre = current_centre()
        self._tools()
        view = self.plan if self.shows_plan else self._diagram_under_overview()
        size = _room()
        if self.follows and (train := self._train()):
            view.follow(leading_end(train))
        self.targets = {}
        with charts.chart("Plan" if self.shows_plan else "Diagram", (-1, size.imag)) as shown:
            pointed = shown and self._draw_view(view, size, centre)
        draw_credit_on_map(self.route, 1.3)  # clear of the scale
        if pointed:
            self._point()
        if centre and imgui.begin_popup("signal"):
            self._signal_menu(centre)
            imgui.end_popup()

    def _train(self) -> int:
        """The one that is watched, or 0."""
        is_there = self.watched and esper.entity_exists(self.watched)
        if not (is_there and esper.has_component(self.watched, Train)):
            self.watched = 0
        return self.watched or resource(Player).train

    def watch(self, train: int) -> None:
        self.watched, self.follows = train * (train != resource(Player).train), True

    def _tools(self) -> None:
        if widgets.button("Diagram" if self.shows_plan else "Plan", width=4.5):
            self._switch()
        imgui.same_line()
        self.follows = imgui.checkbox("Follow", self.follows)[1]
        train, trains = self._train(), {e: t.name for e, t in by_id(esper.get_component(Train))}
        imgui.same_line()
        imgui.set_next_item_width(-1)
        if (chosen := self._choice.draw("##Train", train, trains or {0: "No train"})) != train:
            self.watch(chosen)
        if self.watched:
            if widgets.button("Watch", help="From outside. View > Trains can take it over"):
                watch_train(self.shell, train)
            imgui.same_line()
        whole = self.shows_plan and widgets.button("Whole route")
        if not self.shows_plan:
            imgui.set_next_item_width(-1)
            if (line := self._choice.draw("##Line", -1, self._lines)) >= 0:
                self._show(line_corridor(self.route, line))
                self._go_to(place_at(self.route, sum(km_range(self.route, line)) / 2, line))
        words = about_train(train, self.units) if self.watched else HINT
        widgets.text(words, theme.TEXT if self.watched else theme.MUTED)
        if whole:
            self.follows = False
            self.plan.show_all(_room())

    def _switch(self) -> None:
        """The other view opens on the same place."""
        if self.shows_plan and not self.follows:
            self._go_to(self.plan.nearest_place())
        elif self.diagram and not self.follows:
            middle_m = self.diagram.across.low + self.diagram.span_m / 2
            self.plan.follow(self.diagram.diagram.corridor.place_at(middle_m))
        self.shows_plan = not self.shows_plan

    def _show(self, corridor: Corridor) -> DiagramView:
        if self.diagram is None or self.diagram.diagram.corridor is not corridor:
            span_m = self.diagram.span_m if self.diagram else FIRST_SPAN_M
            self.diagram = DiagramView(corridor, span_m)
        return self.diagram

    def _go_to(self, place: Place) -> None:
        """On the diagram in view if that has the place; else on that of its line, or its track."""
        self.follows, track = False, int(self.route.segments["track"][place.segment])
        corridor = self.diagram.diagram.corridor if self.diagram else None
        for number in (line_of(self.route, track), track):
            if corridor is None or not corridor.has(place.segment):
                corridor = line_corridor(self.route, number)
        assert corridor
        self._show(corridor).centre(float(corridor.along(place.segment, place.offset_m)))

    def _diagram_under_overview(self) -> DiagramView:
        if self.follows and (train := self._train()):
            self._show(self._corridor.of(train))
        view = self.diagram or self._show(line_corridor(self.route, 0))
        room = _room()
        size = complex(room.real, room.imag * OVERVIEW_SHARE)
        fits = room.imag - size.imag >= em(LEAST_DIAGRAM_EM)
        if fits and (place := self.overview.draw(size, view, self.units)) is not None:
            self._go_to(place)
        return self.diagram or view

    def _draw_view(
        self, view: PlanView | DiagramView, size: complex, centre: SignalCentre | None
    ) -> bool:
        """Returns whether the pointer is over it."""
        view.set_axes(size, self.units)
        sheet = MapSheet(view.drawing)
        corners, trains = view.corners(sheet), find_trains(sheet, self._train())
        in_detail = sheet.m_per_px * em() < view.detail_m_per_em
        off_px = max(em(PLATFORM_EM), self.shows_plan * PLATFORM_M / sheet.m_per_px)
        view.track.draw_platforms(sheet, off_px)
        sheet.line(view.drawing.spots[corners], theme.MUTED, 0.1)
        if centre:
            view.signals(centre).draw_paths(sheet)
        implot.push_plot_clip_rect()
        if in_detail:
            view.track.draw_buffers(sheet)
        if centre and in_detail:
            throw = partial(self.shell.game.do, "throw points")
            view.signals(centre).draw_points(sheet, throw, self.shows_plan)
            view.signals(centre).draw_signals(sheet, self._open_menu, self.shows_plan)
        draw_trains(sheet, trains)
        name_trains(sheet, trains, self.units, self.watch)
        view.annotate(sheet, self.units)
        view.track.name_tracks(sheet, corners)
        implot.pop_plot_clip_rect()
        self.targets = sheet.targets
        return implot.is_plot_hovered()

    def _point(self) -> None:
        if imgui.is_mouse_dragging(0):
            self.follows = False
            return
        pointer = place_of(imgui.get_mouse_pos())
        near = [t for t in self.targets.values() if abs(t.at - pointer) < em(REACH_EM)]
        if near:
            _, tip, act = min(near, key=lambda target: abs(target.at - pointer))
            imgui.set_tooltip(tip())
            if act and imgui.is_mouse_released(0) and not place_of(imgui.get_mouse_drag_delta(0)):
                act()

    def _open_menu(self, name: str) -> None:
        self._signal = name
        imgui.open_popup("signal")

    def _signal_menu(self, centre: SignalCentre) -> None:
        name, layout = self._signal, centre.layout
        for number in (n for n, signal in enumerate(centre.signals) if signal.name == name):
            widgets.section(name)
            for choice, block in enumerate(routes_from(layout, number)):
                tracks = list(dict.fromkeys(map(layout.track_name, block.sections)))
                end = layout.track_name(block.sections[-1])
                via = ", ".join(t for t in tracks if t not in (end, tracks[0]))
                label = widgets.plain(f"Route to {end}" + f" by {via}" * bool(via))
                if imgui.menu_item(f"{label}##{choice}", "", False)[0]:
                    self.shell.game.do("set route", name, choice)
            held = number in centre.dispatcher.box.at_stop
            if imgui.menu_item("Hold at stop", "", held)[0]:
                self.shell.game.do("hold signal", name, not held)
