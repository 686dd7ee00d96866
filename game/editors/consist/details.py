"""The selected item's actions and attributes, and the train's own figures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from imgui_bundle import imgui

from components.consist import MAX_TRAIN_CARS, SEGMENT_TYPES
from components.power import BatterySpec, EngineSpec, PantographSpec
from components.problems import ContentError
from components.steam import BunkerSpec
from game.authoring.consist_rows import set_key, write_rows
from game.content.body_files import livery_names
from game.editors.consist.editing import ConsistEditing
from game.editors.consist.preview import Group
from game.formats.consists.values import MAX_SPEED_KMH, attributes_of, number_of, whole_of
from game.formats.jsonc import Node
from game.formats.values import format_number
from game.ui import theme, widgets
from game.ui.forms import Form
from systems.performance.train import totals_of

# Each attribute's example, and the equipment without which it is not offered
_TYPED = {
    "load": ("% or t", None),
    "number": ("7, or 10..99", None),
    "tags": ("none", None),
    "durability": ("1", None),
    "fuel": ("100%", EngineSpec),
    "charge": ("100%", BatterySpec),
    "coal": ("100%", BunkerSpec),
    "water": ("100%", BunkerSpec),
}
_SHARES = ("load", "fuel", "charge", "coal", "water")
_TYPES = {
    "list": "List: all, in order",
    "random": "Random: one, by weight",
    "fallback": "Fallback: the first installed",
    "pool": "Pool: each in turn",
}


def shown_value(key: str, value: Any) -> str:
    """An attribute as it would be typed."""
    if key in _SHARES and isinstance(value, int | float):
        return f"{format_number(value * 100)}%"
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _checked(read: Callable[[Node], Any]) -> Callable[[str], Any]:
    """Reads typed text as the file's own reader would, and refuses as a form expects."""

    def check(text: str) -> Any:
        try:
            return read(Node(text, "", 0, 0, 0))
        except ContentError as error:
            raise ValueError(error.problems[0].cause) from None

    return check


class Details:
    def __init__(self, editor: ConsistEditing) -> None:
        self.editor, self.form = editor, Form()
        self.liveries: dict[Any, str] = {None: "its own"}
        self.liveries |= {name: name for name in livery_names(editor.world.content)}

    def draw(self) -> None:
        editor = self.editor
        self._train()
        if group := editor.group:
            imgui.push_id(editor.selected)
            self._item(group)
            self._attributes(group)
            imgui.pop_id()
        else:
            widgets.section("Details")
            widgets.note("Click a car to repeat, flip, load or paint it.")

    def _entry(self, label: str, shown: str, read: Callable[[Node], Any], **more: str) -> Any:
        """What was just typed, as `read` reads it: "" if it was emptied, and else None."""
        check = _checked(read)
        typed = self.form.entry(widgets.field(label), shown, check, **more)
        return typed and check(typed)

    def _train(self) -> None:
        editor, listing = self.editor, self.editor.preview.listing
        if listing is None:
            return
        widgets.section("Segment" if editor.is_segment else "Train")
        if editor.is_segment:
            imgui.set_next_item_width(-1)
            kind = widgets.choice("##Type", listing.type, {t: _TYPES[t] for t in SEGMENT_TYPES})
            if kind != listing.type:
                editor.change(write_rows(set_key(editor.text, "Type", kind), editor.rows))
            return
        if (name := self._entry("Name", listing.name, Node.text)) is not None:
            editor.change(set_key(editor.text, "DisplayName", name or None))
        shown = format_number(round(listing.max_speed_mps * 3.6, 2)) * bool(listing.max_speed_mps)
        speed_mps = self._entry(
            "Top speed", shown, lambda n: number_of(n, "km/h", high=MAX_SPEED_KMH), hint="km/h"
        )
        if speed_mps is not None:
            editor.change(
                set_key(editor.text, "MaxSpeed", round((speed_mps or 0) * 3.6, 3) or None)
            )

    def _item(self, group: Group) -> None:
        editor, listing = self.editor, self.editor.preview.listing
        widgets.section("Details")
        with theme.font(bold=True):
            widgets.text(group.title)
        totals = totals_of(group.cars)
        units = editor.shell.units
        figures = f"{units.text(totals.length_m, 'm', 1)}, {units.text(totals.mass_kg, 't', 1)}"
        figures += f", {units.text(totals.power_w, 'kW')}" * bool(totals.power_w)
        widgets.text(group.fault or figures, theme.DANGER if group.fault else theme.MUTED)
        for label, action, help in (
            ("Flip", editor.flip, "Turns it end for end (F)"),
            ("Copy", editor.duplicate, "Adds another like it (Ctrl+D)"),
            ("Delete", editor.delete, "Takes it out (Delete)"),
        ):
            if widgets.button(label, help=help):
                action()
            imgui.same_line()
        imgui.new_line()
        if group.is_segment or len(group.cars) > 1:
            can = bool(listing and listing.type == "list")
            if widgets.button("Separate", enabled=can, help="Makes each car an item of its own"):
                editor.separate()
            if group.file:
                imgui.same_line()
                if widgets.button("Edit segment"):
                    editor.shell.later(partial(editor.open_file, group.file))
        count = self._entry(
            "Repeat", str(group.entry.count), lambda n: whole_of(n, 0, MAX_TRAIN_CARS)
        )
        if count is not None:
            editor.edit(lambda row: row.with_key("Count", None if count in ("", 1) else count))
        if listing and listing.weights and editor.selected < len(listing.weights):
            shown = format_number(listing.weights[editor.selected])
            if (
                weight := self._entry("Weight", shown, lambda n: number_of(n, low=1e-9))
            ) is not None:
                editor.edit(lambda row: replace(row, weight=weight or 1.0))

    def _attributes(self, group: Group) -> None:
        given = {key.lower(): value for key, value in group.entry.attributes.items()}
        vehicles = {id(car.vehicle): car.vehicle for car in group.cars}.values()

        def has(spec: type | None) -> bool:
            return spec is None or any(vehicle.find(spec) for vehicle in vehicles)

        self._choice("livery", given, self.liveries)
        for key, (hint, spec) in _TYPED.items():
            if has(spec) or key in given:
                self._typed(key, given.get(key), hint)
        self._choice("handbrake", given, {None: "off", True: "on"})
        if has(PantographSpec):
            self._choice("pantograph", given, {None: "as usual", True: "up", False: "down"})
        if any(vehicle.engine for vehicle in vehicles):
            self._choice("reverser", given, {None: "neutral", 1: "forward", -1: "reverse"})

    def _choice(self, key: str, given: dict[str, Any], options: dict[Any, str]) -> None:
        current = given.get(key) if given.get(key) in options or given[key] else None
        chosen = widgets.choice(widgets.field(key.capitalize()), current, options)
        if chosen != current:
            self.editor.edit(lambda row: row.with_attribute(key, chosen))

    def _typed(self, key: str, value: Any, hint: str) -> None:
        def read(node: Node) -> Any:
            return attributes_of(Node({key: node}, "", 0, 0, 0))[key]

        shown = "" if value is None else shown_value(key, value)
        if (new := self._entry(key.capitalize(), shown, read, hint=hint)) is not None:
            self.editor.edit(lambda row: row.with_attribute(key, None if new == "" else new))
