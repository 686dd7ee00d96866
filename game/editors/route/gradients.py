"""Changes to the gradient profile of any line."""

import itertools

import numpy as np

from game.authoring.draft import Files
from game.authoring.templates import id_for
from game.content.laying.alignments import Alignment
from game.content.laying.network_spans import knot_posts
from game.editors.route.document import RouteDocument
from game.editors.route.laid_route import LaidRoute
from game.editors.route.network_heights import with_heights
from game.editors.route.profile_rows import Row, Rows, profile_text, row_of
from game.formats.ini import set_value
from game.formats.posts import ProfilePoint
from game.formats.route_file import MAIN

Heights = list[tuple[float, float]]  # corners: each a post in metres, and a height
CLOSEST_M = 20.0


def height_at(line: Alignment, at_m: float) -> float:
    return float(line.heights.at(np.array([at_m]))[0][0])


def can_change(laid: LaidRoute, line: str) -> bool:
    """A balloon loop, a triangle and such take their heights from the track that they are on."""
    item = laid.item_laying(line)
    return item is None or item.row is not None or hasattr(item.spec, "profile")


def heights_of(laid: LaidRoute, line: str = MAIN) -> Heights:
    """The corners of the line's profile, or else those that the line has."""
    track_plan, item = laid.track_plan(line), laid.item_laying(line)
    if not (track_plan and laid.source and can_change(laid, line)):
        return []
    if item and item.row is not None and laid.source.network:
        knots = laid.source.network.tracks[item.row].knots
        return list(zip((knot_posts(knots) * 1000).tolist(), knots["z"].tolist(), strict=True))
    if points := _with_heights(laid, line):
        return [(point.km * 1000, point.height_m or 0.0) for point in points]
    heights, ends_m = track_plan.line.heights, track_plan.line.ends_m
    if np.ptp(heights.values) < 1e-3:
        return [(at_m, float(heights.values[0])) for at_m in ends_m]
    corners = zip(heights.at_m.tolist(), heights.values.tolist(), strict=True)
    return [corner for corner in corners if ends_m[0] - 1 <= corner[0] <= ends_m[1] + 1 or not item]


def set_height(
    document: RouteDocument, index: int | None, to: tuple[float, float] | None, line: str = MAIN
) -> None:
    """Moves corner `index` of `heights_of`, adds one if there is no index, or deletes it."""
    heights, item = heights_of(document.laid, line), document.laid.item_laying(line)
    others = [corner for number, corner in enumerate(heights) if number != index]
    if item and item.row is not None:
        if to is None:
            raise ValueError("Each knot of a network has a height, which can only be moved")
        at_m = to[0] if index is None else heights[index][0]
        before, after = [c for c in others if c[0] < at_m], [c for c in others if c[0] > at_m]
        document.change(replaced(document, line, [*before[-1:], (at_m, to[1]), *after[:1]]))
        return
    if to and any(abs(at_m - to[0]) < CLOSEST_M for at_m, _ in others):
        raise ValueError(f"Changes of grade must be {CLOSEST_M:g} m apart")
    if to is None and len(heights) == 1:
        raise ValueError("The line needs at least one height")
    new = [(to[0], round(to[1], 1))] if to else []
    document.change(_edited(document, line, set() if index is None else {index}, new))


def replaced(document: RouteDocument, line: str, corners: Heights) -> Files:
    """The files in which these corners take the place of all from the first to the last of them."""
    laid, item = document.laid, document.laid.item_laying(line)
    assert laid.source and laid.route
    if item and item.row is not None and laid.source.network:
        network = with_heights(laid.source.network, laid.route, item.row, corners)
        return {item.file: document.network_text(network)}
    low_m, high_m = corners[0][0] - CLOSEST_M, corners[-1][0] + CLOSEST_M
    old = {n for n, (at_m, _) in enumerate(heights_of(laid, line)) if low_m < at_m < high_m}
    return _edited(document, line, old, corners)


def _edited(document: RouteDocument, line: str, gone: set[int], added: Heights) -> Files:
    laid, files = document.laid, Files()
    if not can_change(laid, line):
        raise ValueError(f"{line} takes its heights from the track that it is on")
    points, (name, known) = _with_heights(laid, line), laid.profile_of(line)
    if not points:  # those that the line has are written down first
        added = [*added, *(c for n, c in enumerate(heights_of(laid, line)) if n not in gone)]
    new: list[Row] = sorted((round(at_m / 1000, 3), "", round(z, 2)) for at_m, z in added)
    rows: Rows = {}
    for old in (points[index] for index in sorted(gone) if points):
        if len(gone) == len(new) == 1 and (not old.landmark or new[0][0] == old.km):
            rows[old.row.line], new = [(new[0][0], old.landmark, new[0][2])], []
        else:  # its landmark stays where it is
            rows[old.row.line] = [(old.km, old.landmark, None)] * bool(old.landmark)
    for row in new:
        before = [point for point in known if point.km <= row[0]][-1:]
        rows.setdefault(before[0].row.line if before else 0, [*map(row_of, before)]).append(row)
    if not name and (item := laid.item_laying(line)):
        names = (
            f"{id_for(line) or 'line'}-profile{f'-{n}' * (n > 1)}.txt" for n in itertools.count(1)
        )
        name = next(file for file in names if not document.draft.text(document.name_of(file)))
        files[document.file] = set_value(document.text, item.section, "profile", name)
    file = document.name_of(name)
    return files | {file: profile_text(document.draft.text(file), known, rows)}


def _with_heights(laid: LaidRoute, line: str) -> list[ProfilePoint]:
    return [point for point in laid.profile_of(line)[1] if point.height_m is not None]
