"""The form of a CIT's keys, for an item in a cab and for a new `.cit` file."""

from dataclasses import fields

from imgui_bundle import imgui

from components.cab import CitSpec
from components.fields import FieldInfo, key_of
from game.editors.cab.document import CabDocument
from game.formats.cab_defaults import standard_cit
from game.formats.cab_lines import Placing
from game.formats.cits import cit_types
from game.formats.text import fold
from game.shell import widgets
from game.shell.forms import Form, label_of

FIELDS = {fold(key_of(field)): field.name for field in fields(CitSpec)}
OF_THE_MODEL = ("label", "unit", "min", "max", "step", "red", "also")
OF_A_DRAWING = ("style", "step", "red")


def cit_form(
    form: Form, document: CabDocument, spec: CitSpec, given: dict[str, str]
) -> dict[str, str]:
    """`given` has the texts by folded key. Returns the keys that were changed in this frame."""
    app = document.app
    kind, changes = cit_types(app)[spec.type], {}
    models = {n: m.title for n, m in app.models.items() if m.write or not kind.works}
    label = widgets.field("Sim model", "What it works or shows")
    names = {"": "Choose one"} | dict(sorted(models.items(), key=lambda pair: pair[1]))
    if (model := widgets.choice(label, spec.model, names)) not in (spec.model, ""):
        changes = _bound_to(document, spec, model)
    if kind.styles and not spec.image:
        style = widgets.choice(widgets.field("Style", "How it is drawn"), spec.style, kind.styles)
        changes |= {"style": style} if style != spec.style else {}
    keys = ["label", "colour", *kind.keys]
    keys = [key for key in keys if key != "needle" and not (spec.image and key in OF_A_DRAWING)]
    own = [FIELDS[fold(key)] for key in keys if fold(key) in FIELDS]
    if change := form.fields(CitSpec, given, spec, own):
        changes[change[0]] = change[1] or ""
    for key in (key for key in keys if fold(key) not in FIELDS):  # a mod's
        if (
            new := form.value(label_of(key), given.get(fold(key), ""), str, FieldInfo())
        ) is not None:
            changes[key] = new
    imgui.spacing()
    return changes


def _bound_to(document: CabDocument, spec: CitSpec, model: str) -> dict[str, str]:
    """A drawn item takes the caption and scale of the library's CIT for its new sim model."""
    if spec.image:
        return {"model": model, "unit": ""}
    cit, changes = standard_cit(document.app, document.files, model)
    known = document.keys_of(Placing(cit, (), changes))
    alike = known.get("type") == spec.type
    return {"model": model} | {
        k: known.get(k) if alike or k == "label" else "" for k in OF_THE_MODEL
    }
