"""Every train on the line, to watch or to take over."""

import esper
from imgui_bundle import imgui

from components.events import TrainLeaving
from components.route import Route
from components.train import Train
from components.view import Camera
from components.world import Player
from game.screens.named_places import nearest_name
from game.screens.railway.waiting import why_waiting
from game.ui import theme, widgets
from game.ui.card_panel import CardPanel
from game.ui.events import GameAdopted, Updating
from game.ui.input.looking import use_camera
from game.ui.shell import Shell
from game.ui.theme import em
from systems.core.entities import by_id, resource
from systems.render.camera import watched_train
from systems.traffic.taking_over import why_not_take_over
from systems.train.formation import end_of, speed_of

MOST_ROWS = 5
INSIDE = ("cab", "head-out")
TABLE = imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg


def watch_train(shell: Shell, train: int) -> None:
    own = train == resource(Player).train
    resource(Camera).train = 0 if own else train
    use_camera(shell, "cab" if own else "chase")


def take_over_train(shell: Shell, train: int) -> None:
    if shell.game.do("take over", train):
        watch_train(shell, train)


class TrainList(CardPanel):
    title = "Trains"
    size = (34, 0)
    shapes = ((34, 12), (30, 12))
    anchor = (0.5, 1.0)
    needs_game = takes_escape = True

    def draw(self) -> None:
        trains = [(n, train) for n, train in by_id(esper.get_component(Train)) if train.cab]
        if not trains:
            widgets.note("There is no train on the line.")
            return
        row_px = imgui.get_frame_height() + 2 * imgui.get_style().cell_padding.y
        if imgui.begin_table("trains", 4, TABLE, (0, row_px * min(len(trains), MOST_ROWS) + 2)):
            flags = imgui.TableColumnFlags_
            for width in (4, 7, 0, 9):
                sizing = flags.width_fixed if width else flags.width_stretch
                imgui.table_setup_column("", sizing, em(width))
            for index in widgets.visible_rows(len(trains)):
                imgui.push_id(trains[index][0])
                self._row(trains[index][0], trains[index][1].name)
                imgui.pop_id()
            imgui.end_table()
        if resource(Camera).train:
            widgets.note("Your own train is still yours to drive. The cab view takes you back.")

    def _row(self, train: int, name: str) -> None:
        shell, own = self.shell, train == resource(Player).train
        speed = shell.units.text(abs(speed_of(train)), "km/h")
        cells = name, nearest_name(resource(Route), end_of(train)), why_waiting(train) or speed
        for cell in cells:
            imgui.table_next_column()
            imgui.align_text_to_frame_padding()
            shown = widgets.elided(cell, imgui.get_content_region_avail().x)
            imgui.text_colored(theme.ACCENT if own else theme.TEXT, shown)
            widgets.tip(cell * (shown != cell))
        imgui.table_next_column()
        if widgets.button("Watch", enabled=train != watched_train()):
            watch_train(shell, train)
        imgui.same_line(spacing=em(0.3))
        why = why_not_take_over(train)
        if not own and widgets.button("Take over", enabled=not why, help=why[:1].upper() + why[1:]):
            shell.later(lambda: take_over_train(shell, train))


def install(shell: Shell) -> None:
    def come_back(_: Updating) -> None:
        """The handles on the screen are always those of the player's own train."""
        if shell.game.app and resource(Camera).mode in INSIDE and resource(Player).train:
            resource(Camera).train = 0

    def stay_behind(event: TrainLeaving) -> None:
        if resource(Camera).train == event.train:
            name = esper.component_for_entity(event.train, Train).name
            shell.messages.toast(f"{name} has finished its work")
            resource(Camera).train = 0
            use_camera(shell, "free")

    def adopted(event: GameAdopted) -> None:
        event.app.on(TrainLeaving, stay_behind)

    shell.menus.add(
        "trains",
        "View/Trains",
        lambda: shell.toggle(TrainList),
        key="ctrl+t",
        enabled=shell.game.exists,
    )
    shell.on(Updating, come_back)
    shell.on(GameAdopted, adopted)
