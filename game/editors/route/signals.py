"""A route's author adds signals among the game's, or takes them all over."""

from collections.abc import Mapping

from game.authoring.ini import with_keys
from game.editors.route import deleting, works
from game.editors.route.batch import Batch
from game.editors.route.document import RouteDocument
from game.editors.route.items import Key
from game.editors.route.standing_signals import automatic_signals, claim_name, crowded_out
from game.formats.route_file import MAIN
from game.formats.text import fold
from systems.signalling.siting import SHORTEST_STANDING_M


def add_signal(document: RouteDocument, keys: Mapping[str, str]) -> Key:
    """The game goes on placing the rest, so that the line and any new track stay signalled."""
    route, text = document.laid.route, document.text
    assert route
    if route.signalling == "none":
        raise ValueError("This route's Signalling is set to none, so no signal would stand")
    if route.signalling == "sight":
        raise ValueError("This route's trains run on sight. Set its Signalling to auto first")
    if not route.signals:
        text = with_keys(text, "route", {"signalling": "mixed"})
    name = works.spare_name(document, "signal")
    before = len(crowded_out(route))
    tried = document.trial({document.file: with_keys(text, f"signal {name}", keys)}).route
    if tried and len(crowded_out(tried)) > before:
        raise ValueError(
            "A signal needs to be clear of points and diamonds,"
            f" and {SHORTEST_STANDING_M:g} m from the next that faces its way"
        )
    return works.add_work(document, "signal", name, keys, text=text)


def take_over_signals(document: RouteDocument) -> None:
    """Writes down those that the game chose, and has it choose no more."""
    route = document.laid.route
    assert route
    sections = [with_keys(document.text, "route", {"signalling": None}).rstrip() + "\n"]
    taken = {fold(signal.name) for signal in route.signals}
    for site in automatic_signals(route):
        track, name = route.tracks[site.track].name, claim_name(site.name, taken)
        sections.append(
            f"[signal {name}]\nkm = {site.km:.4f}\n"
            + f"track = {track}\n" * (track != MAIN)
            + f"heading = {'up' if site.direction > 0 else 'down'}\n"
            + f"kind = {site.kind}\n" * (site.kind != "main")
        )
    document.change({document.file: "\n".join(sections)})


def mix_signals(document: RouteDocument) -> None:
    document.change({document.file: with_keys(document.text, "route", {"signalling": "mixed"})})


def clear_signals(document: RouteDocument) -> None:
    batch, source = Batch(document), document.laid.source
    assert source
    deleting.remove(batch, (item for item in document.laid.items if item.kind == "signal"))
    files = batch.files
    if source.spec.signalling == "mixed" and not source.network:  # as before the first was added
        text = str(files.get(document.file, document.text))
        files[document.file] = with_keys(text, "route", {"signalling": None})
    document.change(files, strict=False)
