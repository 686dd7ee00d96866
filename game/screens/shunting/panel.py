"""The shunter's panel: the train car by car, the points on either side, and other cabs."""

import esper
from imgui_bundle import imgui

from components.brakes import AirBrake
from components.cargo import Cargo
from components.motion import Motion
from components.route import Points, Route
from components.train import Train
from components.vehicle import Car, CarPlan, Load
from components.world import Player
from game.screens.named_places import ground_of, post_of
from game.screens.shunting.strip import COUPLING_EM, ROWS_SHOWN, SCROLL_BAR_EM, lay_out
from game.ui import car_pictures, theme, widgets
from game.ui.card_panel import CardPanel
from game.ui.theme import em
from game.ui.units import Units
from systems.consist.damage import GENTLE_MPS
from systems.consist.points import is_occupied, nearest_cars, points_beyond, road_of
from systems.consist.shunting import is_unmanned, works_by_hand
from systems.core.entities import by_id, resource
from systems.freight.ground_work import loose_hoses, next_task
from systems.train.formation import end_of, speed_of

NARROW_EM = 26
POINTS_SHOWN = 2
CLOSE_M = 60.0  # within this, too high a speed shows as a warning
WALK_M = 3000.0


class ShuntingPanel(CardPanel):
    title = "Shunting"
    size = (46, 17.2)
    shapes = (size, (30, 18), (18, 26), (18, 24))
    anchor = (0.5, 1.0)
    needs_game = takes_escape = True

    @property
    def units(self) -> Units:
        return self.shell.units

    def draw(self) -> None:
        entity = resource(Player).train
        if not entity:
            widgets.note("You have no train to shunt with.")
            return
        self._strip(entity)
        if widgets.button("Change ends", help="The rear becomes the front"):
            self._do("change ends")
        self._other_cabs(entity)
        self._ground_work(entity)
        if imgui.begin_table(
            "ends", 1 if _is_narrow() else 2, imgui.TableFlags_.sizing_stretch_same
        ):
            for title, end in (("Ahead", 1), ("Behind", -1)):
                imgui.table_next_column()
                imgui.push_id(title)
                self._end(entity, title, end)
                imgui.pop_id()
            imgui.end_table()

    def _do(self, command: str, *arguments: object) -> None:
        """After this frame, which is still drawing the train as it was."""
        self.shell.later(lambda: self.shell.game.do(command, *arguments))

    def _strip(self, entity: int) -> None:
        train, room = esper.component_for_entity(entity, Train), imgui.get_content_region_avail().x
        cars = [
            (
                esper.component_for_entity(car, Motion).length_m,
                bool(esper.component_for_entity(car, Car).vehicle.engine),
            )
            for car in train.cars
        ]
        strip = lay_out(cars, room / em(), wraps=_is_narrow())
        px_per_m, rows = em(strip.em_per_m), strip.slots[-1].row + 1
        pitch = car_pictures.TALL_M * px_per_m + em(2.4)
        flags = 0 if _is_narrow() else imgui.WindowFlags_.horizontal_scrollbar
        height = pitch * min(rows, ROWS_SHOWN) + (1 if _is_narrow() else em(SCROLL_BAR_EM))
        imgui.begin_child("cars", (0, height), 0, flags)
        if imgui.is_window_hovered() and rows == 1:
            imgui.set_scroll_x(imgui.get_scroll_x() - imgui.get_io().mouse_wheel * em(12))
        origin = imgui.get_cursor_screen_pos()
        for place, (car, slot) in enumerate(zip(train.cars, strip.slots, strict=True), 1):
            imgui.set_cursor_screen_pos((origin.x + em(slot.left), origin.y + slot.row * pitch))
            if imgui.is_rect_visible((em(slot.width + COUPLING_EM), pitch)):
                self._car(train, place, car, em(slot.width), px_per_m)
        imgui.set_cursor_screen_pos(origin)
        imgui.dummy((em(max(slot.left + slot.width for slot in strip.slots)), rows * pitch))
        imgui.end_child()

    def _car(self, train: Train, place: int, entity: int, width: float, px_per_m: float) -> None:
        car, at = esper.component_for_entity(entity, Car), imgui.get_cursor_screen_pos()
        flip = esper.component_for_entity(entity, Motion).facing != train.heading
        plan, tall = CarPlan(car.vehicle, flip, car.attributes), car_pictures.TALL_M * px_per_m
        imgui.dummy((width, tall))
        damage = esper.component_for_entity(entity, Cargo).damage
        tags = ", ".join(car.attributes.get("tags", ()))
        load_kg = esper.component_for_entity(entity, Load).kg
        load = f"Carries {self.units.text(load_kg, 't')}" * (load_kg > 0)
        notes = (car.vehicle.name, tags, load, f"Load {damage:.0%} spoilt" * (damage >= 0.005))
        widgets.tip("\n".join(filter(None, notes)))
        car_pictures.draw_track(at.x, at.x + width, at.y + tall, px_per_m)
        left = at.x + (width - car_pictures.width_of(plan, px_per_m)) / 2
        assert self.shell.game.app
        car_pictures.draw_car(
            self.shell.textures, self.shell.game.app, plan, left, at.y + tall, px_per_m
        )
        telling = ", ".join(tag for tag in car.attributes.get("tags", ()) if tag != train.name)
        colour = theme.WARNING if damage else theme.INFO if telling else theme.MUTED
        words = f"{place} · {telling or car.attributes.get('number', '')}".rstrip(" ·")
        car_pictures.caption(words, at.x, at.y + tall + 2, width, theme.packed(colour))
        imgui.set_cursor_screen_pos((at.x, at.y + tall + em(1.1)))
        self._car_buttons(train, place, entity)
        if place < len(train.cars):
            imgui.set_cursor_screen_pos((at.x + width, at.y))
            self._coupling(place, tall, place in loose_hoses(car.train))

    def _car_buttons(self, train: Train, place: int, entity: int) -> None:
        on = bool(esper.component_for_entity(entity, AirBrake).handbrake)
        if _lamp_button(f"Brake##handbrake {place}", on, theme.DANGER, "This car's handbrake"):
            self._do("car handbrake", entity, not on)
        if esper.component_for_entity(entity, Car).vehicle.engine:
            imgui.same_line(spacing=2)
            if _lamp_button(
                f"Cab##cab {place}", entity == train.cab, theme.GOOD, "Drive from here"
            ):
                self._do("change cab", entity)

    def _coupling(self, place: int, tall: float, loose: bool) -> None:
        at, width = imgui.get_cursor_screen_pos(), em(COUPLING_EM)
        if imgui.invisible_button(f"##uncouple {place}", (width, tall)):
            self._do("uncouple", place)
        widgets.tip(f"Uncouple behind car {place}")
        draw, y = imgui.get_window_draw_list(), at.y + tall * 0.78
        lamp = theme.DANGER if loose else theme.ACCENT
        if imgui.is_item_hovered():
            colour, arm, x = theme.packed(theme.DANGER), width * 0.35, at.x + width / 2
            for slope in (arm, -arm):
                draw.add_line((x - arm, y - slope), (x + arm, y + slope), colour, 3)
        else:
            draw.add_line((at.x, y), (at.x + width, y), theme.packed(theme.MUTED), 2)
            draw.add_circle_filled((at.x + width / 2, y), width * 0.28, theme.packed(lamp))

    def _other_cabs(self, own: int) -> None:
        route = resource(Route)
        here = ground_of(route, end_of(own))
        near = {
            train.cab: f"{train.name}, {post_of(route, end_of(entity), self.units)}"
            for entity, train in by_id(esper.get_component(Train))
            if entity != own and train.cab and is_unmanned(entity)
            and abs(ground_of(route, end_of(entity)) - here) < WALK_M
        }  # fmt: skip
        if near:
            imgui.same_line()
            imgui.set_next_item_width(min(em(14), imgui.get_content_region_avail().x))
            if cab := widgets.choice("##Other cabs", 0, {0: "Take over another engine", **near}):
                self._do("change cab", cab)

    def _ground_work(self, own: int) -> None:
        if not _is_narrow():
            imgui.same_line()
        if loose_hoses(own):
            if widgets.button("Join hoses", primary=True):
                self._do("join hoses")
            imgui.same_line()
        imgui.align_text_to_frame_padding()
        if task := next_task(own):
            widgets.text(task, theme.WARNING)
        elif works_by_hand(own):
            widgets.note("Put a handbrake on, then click a coupling to leave the cars beyond.")
        else:
            widgets.note("Click a coupling to part the train there.")

    def _end(self, train: int, title: str, end: int) -> None:
        widgets.section(title)
        if found := nearest_cars(train, end):
            gap_m, other = found
            too_fast = gap_m < CLOSE_M and speed_of(train) * end > GENTLE_MPS
            name = esper.component_for_entity(other, Train).name
            words = f"{self.units.text(gap_m, 'm', int(gap_m < 20))} to {name}"
            words += f": slow to {self.units.text(GENTLE_MPS, 'km/h')}" * too_fast
            widgets.text(words, theme.DANGER if too_fast else theme.INFO)
        ahead = points_beyond(train, end)[:POINTS_SHOWN]
        for distance_m, points, _ in ahead:
            self._points(distance_m, points)
        if not ahead:
            widgets.note("No points within reach")

    def _points(self, distance_m: float, points: Points) -> None:
        name, occupied = points.junction.name, is_occupied(points)
        help = "A train is standing on them" if occupied else ""
        if widgets.button(f"Throw##{widgets.plain(name)}", enabled=not occupied, help=help):
            self._do("throw points", name)
        imgui.same_line()
        with theme.font(0.8):
            lie = f"set to {road_of(points)}{', locked' * points.locked}"
            widgets.text(
                f"{name}, {self.units.text(distance_m, 'm')}\n{lie}",
                theme.ACCENT if points.lie else theme.TEXT,
            )


def _is_narrow() -> bool:
    return imgui.get_window_width() < em(NARROW_EM)


def _lamp_button(label: str, lit: bool, colour: imgui.ImVec4, help: str) -> bool:
    imgui.push_style_color(imgui.Col_.button, colour if lit else theme.FIELD)
    imgui.push_style_color(imgui.Col_.text, theme.NIGHT if lit else theme.MUTED)
    with theme.font(0.78):
        pressed = imgui.small_button(label)
    imgui.pop_style_color(2)
    widgets.tip(help)
    return pressed
