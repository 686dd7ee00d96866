"""The signals that would stand on a route: those of its own that have room, and the game's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from components.route import Route, SignalSite
from game.formats.text import fold
from game.ui.collecting import uncollected
from systems.signalling.sectioning import posts_of
from systems.signalling.siting import Ruler

SAME_KM = 0.002  # a signal stands a metre clear of the end of its track


def claim_name(name: str, taken: set[str]) -> str:
    """One that is not among the folded names, and joins them: `U1-2` and `U12` are one section."""
    while fold(name) in taken:
        name += "A"
    taken.add(fold(name))
    return name


@lru_cache(maxsize=2)
@uncollected()  # it makes many objects, and no cycles
def standing_signals(route: Route) -> list[SignalSite]:
    if route.signalling not in ("auto", "mixed"):
        return []
    posts, ruler, found, taken = posts_of(route), Ruler(route), [], set[str]()
    points = np.abs([post.point - 1e-3 for post in posts])  # on the track that each governs
    for post, segment, km in zip(posts, *ruler.segments_and_kms(points), strict=True):
        name = claim_name(post.name, taken)
        found.append(
            SignalSite(name, ruler.tracks[segment], km, 1 if post.point > 0 else -1, post.kind)
        )
    return found


@lru_cache(maxsize=1)
def automatic_signals(route: Route) -> list[SignalSite]:
    """Those that the game would place."""
    return _not_among(standing_signals(route), route.signals)


def crowded_out(route: Route) -> list[SignalSite]:
    """Its own that would not stand: in a junction, or too close before another."""
    return _not_among(route.signals, standing_signals(route))


def lists_all(route: Route) -> bool:
    """Whether the game adds none to its own."""
    return bool(route.signals) and route.signalling == "auto"


def is_same_if_mixed(route: Route) -> bool:
    """Whether letting the game add signals would add none, and take none away."""
    now, mixed = standing_signals(route), standing_signals(replace(route, signalling="mixed"))
    return not (_not_among(now, mixed) or _not_among(mixed, now))


def _not_among(sites: Iterable[SignalSite], others: Sequence[SignalSite]) -> list[SignalSite]:
    kms = defaultdict[object, list[float]](list)
    for other in others:
        kms[other.track, other.direction, other.kind].append(other.km)
    return [
        site
        for site in sites
        if all(abs(site.km - km) > SAME_KM for km in kms[site.track, site.direction, site.kind])
    ]
