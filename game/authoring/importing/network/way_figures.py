"""What a mapped way's tags say of its track, and what is guessed where they are silent."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from game.authoring.importing.works import figure, plain_name
from game.formats.osm_railway import MappedWay, Tags

MAIN, BRANCH, SERVICE, SLIP = range(4)  # ranks: where tracks disagree, the lower has its way
_HOPS = 4  # ways that a missing limit or supply is carried along
_KMH = {"rail": 100, "light rail": 60, "subway": 70, "tram": 50, "narrow gauge": 50}
_SERVICE_KMH = {"crossover": 40, "siding": 40}
_YARD_KMH = 25
_LOCAL_SHARE = 0.7  # of the usual limit: a lower one is for its own curve or points alone
_DIRECTIONS = {"yes": 1, "forward": 1, "-1": -1, "backward": -1, "both": 0, "no": None}
_SPEEDS = [figure(f"maxspeed{way}", "km/h", 1.3, 166.0) for way in ("", ":forward", ":backward")]
_GAUGE = figure("gauge", "mm", 0.38, 3.0)


@dataclass(slots=True)
class WayFigures:
    """None and 0 stand for what is not known."""

    mode: str
    service: str
    rank: int
    line: str  # by its number, if it has one; naming.py gives the name that is shown
    track_ref: str
    speed_mps: float
    supply: str | None  # wired, conductor, or empty
    voltage_v: float
    gauge_m: float
    bridge: bool
    tunnel: bool
    street: bool
    level: int
    direction: int | None  # that trains normally run, along the way
    speed_mapped: bool = False
    street_mapped: bool = False

    @property
    def light(self) -> bool:
        return self.mode in ("tram", "light rail", "narrow gauge")


def figures_of(tags: Tags) -> WayFigures:
    gauge_m, kind = _GAUGE(tags), tags["railway"]
    if kind == "preserved":
        kind = "narrow_gauge" if 0 < gauge_m < 1.4 else "rail"
    service = tags.get("service", "") or "spur" * (tags.get("usage") in ("industrial", "military"))
    bridge, tunnel = tags.get("bridge", "no") != "no", tags.get("tunnel") in ("yes", "covered")
    layer = tags.get("layer", "").removeprefix("+")
    stated = layer.removeprefix("-") in set("0123456789")
    speeds = [speed for read in _SPEEDS if (speed := read(tags))]
    ref = plain_name(tags.get("ref", "").partition(";")[0])
    numbered = ref if "line" in ref.casefold() else ref and f"Line {ref}"
    paved = tags.get("embedded", "yes" if kind == "tram" or "highway" in tags else "no") != "no"
    return WayFigures(
        mode=kind.replace("_", " "),
        service=service,
        rank=SERVICE if service else MAIN if tags.get("usage") == "main" else BRANCH,
        line=("" if service else numbered) or plain_name(tags.get("name", "")),
        track_ref=plain_name(tags.get("railway:track_ref", "")),
        speed_mps=min(speeds, default=0.0),
        speed_mapped=bool(speeds),
        supply=_supply(tags.get("electrified"), kind),
        voltage_v=figure("voltage", "V", 100, 1e5)(
            {"voltage": tags.get("voltage", "").lstrip("-")}
        ),
        gauge_m=gauge_m,
        bridge=bridge and not tunnel,
        tunnel=tunnel,
        street=paved and not tunnel,
        street_mapped="embedded" in tags or "highway" in tags,
        level=int(layer) if stated else bridge - tunnel,
        direction=_DIRECTIONS.get(tags.get("railway:preferred_direction", tags.get("oneway", ""))),
    )


def _supply(tag: str | None, kind: str) -> str | None:
    if tag is None or tag == "no":
        return tag and ""
    by_rail = "rail" in tag or (tag == "yes" and kind == "subway")
    return "conductor" if by_rail and "contact_line" not in tag else "wired"


def all_figures(ways: Sequence[MappedWay]) -> list[WayFigures]:
    """Each way takes what it lacks from those that it joins, or else what suits its kind."""
    figures = [figures_of(way.tags) for way in ways]
    at_node = defaultdict(list)
    for own, way in zip(figures, ways, strict=True):
        for node in way.nodes:
            at_node[node].append(own)
    joined = [(a, b) for met in at_node.values() for a in met for b in met if a is not b]
    for _ in range(_HOPS):
        for own, other in joined:
            if own.light == other.light:
                _inherit(own, other)
    for own in figures:
        usual_kmh = _SERVICE_KMH.get(own.service, _YARD_KMH) if own.service else _KMH[own.mode]
        own.speed_mps = own.speed_mps or (usual_kmh + 20 * (own.rank == MAIN)) / 3.6
        own.gauge_m = own.gauge_m or (1.0 if own.mode == "narrow gauge" else 1.435)
        if own.supply is None:
            own.supply = {"subway": "conductor", "tram": "wired", "light rail": "wired"}.get(
                own.mode, ""
            )
    return figures


def _inherit(own: WayFigures, other: WayFigures) -> None:
    own.gauge_m = own.gauge_m or other.gauge_m
    if own.supply is None and own.service not in ("spur", "yard"):
        own.supply = other.supply
    if own.supply and other.supply:
        own.voltage_v = own.voltage_v or other.voltage_v
    local = other.service or other.speed_mps * 3.6 < _LOCAL_SHARE * _KMH[own.mode]
    if not (own.speed_mps or own.service or local) and own.line == other.line:
        own.speed_mps = other.speed_mps
