"""Choosing an activity, or a train of a timetable."""

from pathlib import Path

from imgui_bundle import imgui

from components.problems import ContentError
from components.sessions import Service
from game.content.routes import list_routes
from game.formats.logbook import LoggedDrive
from game.formats.session_keys import SessionKeys
from game.formats.sessions import SessionPlan, can_be_driven
from game.formats.values import format_time
from game.play.sessions import is_made_job, list_sessions, read_session
from game.play.setup import FIRST_DRIVE, Setup
from game.screens.railway.briefing_text import draw_briefing
from game.screens.railway.instructions import what_to_do
from game.screens.ticks import draw_at_right, open_logbook, record_in_words, tick_of
from game.ui import theme, widgets
from game.ui.credit import draw_credit
from game.ui.dialogs import DOUBLE_CLICKS
from game.ui.panels import Panel
from game.ui.shell import Shell
from game.ui.theme import em

LIST_EM = 17.0


class Activities(Panel):
    title = "Activities and timetables"
    modal = True
    size = (52, 29)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        names = {route.id.casefold(): route.name for route in list_routes(shell.library.content)}
        self.by_route: dict[str, list[tuple[Path, SessionKeys]]] = {}
        first, found = shell.library.content.find(FIRST_DRIVE), list_sessions(shell.library.content)
        found.sort(
            key=lambda s: (s[0] != first, is_made_job(s[0]), s[1].kind != "activity", s[1].name)
        )
        book, content = open_logbook(shell), shell.library.content
        self.drives = {path: book.drives_of(content.name_of(path)) for path, _ in found}
        for path, keys in found:
            route = keys.route or path.parent.name
            group = "Jobs: " * is_made_job(path) + names.get(route.casefold(), route)
            self.by_route.setdefault(group, []).append((path, keys))
        self.path: Path | None = None
        self.plan: SessionPlan | None = None
        self.fault, self.symbol, self.search = "", "", ""
        self._scroll, self.units = False, shell.units
        for sessions in list(self.by_route.values())[:1]:
            self._choose(sessions[0][0])

    def _choose(self, path: Path) -> None:
        self.path, self.plan, self.fault, self._scroll = path, None, "", True
        self.shell.library.app.activate()
        try:
            self.plan = read_session(self.shell.library.app, path)
            self.symbol, self.units = self.plan.player, self.shell.units_on(self.plan.route)
        except ContentError as error:
            self.fault = str(error)
        finally:
            self.shell.activate()

    def draw(self) -> None:
        below = -widgets.buttons_height()
        imgui.begin_child("sessions", (em(LIST_EM), below), imgui.ChildFlags_.borders)
        opened = self._list()
        imgui.end_child()
        imgui.same_line(spacing=em(0.9))
        imgui.begin_child("about", (0, below))
        if self.plan:
            opened |= self._about(self.plan)
        else:
            widgets.text(self.fault, theme.DANGER)
        imgui.end_child()
        pressed = widgets.buttons("Drive", "Cancel", ready=self.plan is not None)
        if pressed == "Cancel":
            self.close()
        elif self.plan and (pressed or opened):
            self.close()
            self.shell.game.start(Setup(file=str(self.path), train=self.symbol))

    def _list(self) -> bool:
        opened = False
        for route, sessions in self.by_route.items():
            widgets.section(route)
            for path, keys in sessions:
                tick, colour = tick_of(self.drives[path])
                room = imgui.get_content_region_avail().x - imgui.calc_text_size(f"{tick}  ").x
                name = widgets.plain(widgets.elided(keys.name, room))
                label = f"{name}##{widgets.plain(str(path))}"
                if imgui.selectable(label, path == self.path, DOUBLE_CLICKS)[0]:
                    opened = imgui.is_mouse_double_clicked(0)
                    if path != self.path:
                        self._choose(path)
                draw_at_right(tick, colour)
        return opened

    def _about(self, plan: SessionPlan) -> bool:
        keys = plan.keys
        widgets.heading(keys.name, 1.4)
        facts = [plan.route.name, keys.weather.capitalize()]
        drivable = sorted(filter(can_be_driven, plan.services), key=lambda s: s.due_s or 0.0)
        if keys.kind == "timetable":
            facts.append(f"{len(plan.services)} train{'s' * (len(plan.services) > 1)}")
        else:
            facts += [_hours(service) for service in drivable if service.symbol == plan.player]
        widgets.note("  ·  ".join(facts))
        draw_credit(plan.route)
        if keys.description:
            widgets.text(keys.description)
        if keys.kind == "timetable":
            return self._trains(drivable)
        if record := record_in_words(self._drives_as("")):
            widgets.text(record, theme.INFO)
        if keys.briefing:
            widgets.section("Briefing")
            draw_briefing(self.shell, keys.briefing, self.units)
        return False

    def _drives_as(self, symbol: str) -> list[LoggedDrive]:
        drives = self.drives[self.path] if self.path else []
        return [drive for drive in drives if symbol in ("", drive.symbol)]

    def _trains(self, services: list[Service]) -> bool:
        imgui.set_next_item_width(-1)
        _, self.search = imgui.input_text_with_hint("##Search", "Search the trains", self.search)
        rows = [(s.symbol, _hours(s), _journey(s)) for s in services if s.working.instructions]
        rows = [row for row in rows if self.search.casefold() in " ".join(row).casefold()]
        if rows and self.symbol not in (row[0] for row in rows):
            self.symbol = rows[0][0]
        opened = False
        if imgui.begin_table("trains", 4, imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg):
            imgui.table_setup_column("", imgui.TableColumnFlags_.width_fixed, em(4))
            imgui.table_setup_column("", imgui.TableColumnFlags_.width_fixed, em(6))
            imgui.table_setup_column("", imgui.TableColumnFlags_.width_stretch)
            imgui.table_setup_column("", imgui.TableColumnFlags_.width_fixed, em(3.4))
            for symbol, *details in rows:
                imgui.table_next_column()
                whole_row = DOUBLE_CLICKS | imgui.SelectableFlags_.span_all_columns
                if imgui.selectable(widgets.plain(symbol), symbol == self.symbol, whole_row)[0]:
                    self.symbol, opened = symbol, imgui.is_mouse_double_clicked(0)
                if self._scroll and symbol == self.symbol:
                    imgui.set_scroll_here_y()
                for detail in details:
                    imgui.table_next_column()
                    imgui.text_unformatted(detail)
                imgui.table_next_column()
                tick, colour = tick_of(self._drives_as(symbol))
                imgui.text_colored(colour, tick)
            self._scroll = False
            imgui.end_table()
        return opened


def _hours(service: Service) -> str:
    booked = [t for i in service.working.instructions for t in (i.arrive_s, i.depart_s) if t]
    ends = [service.due_s or 0.0, *(time_s + service.shift_s for time_s in booked[-1:])]
    return " – ".join(map(format_time, ends))


def _journey(service: Service) -> str:
    return service.working.description or what_to_do(service.working.instructions[-1])
