"""An alignment: the main line or a branch, in plan and in height, with its limits."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from components.problems import ContentError
from components.route import Track
from game.content.laying.clothoids import ClothoidChain, Floats, Knots, join, legs_of, traced
from game.content.laying.curves import designed
from game.content.laying.limits import Limits, cant_for, line_limits
from game.content.laying.rounded import Rounded, profile
from game.formats.posts import ProfilePoint
from game.formats.route_file import MAIN, MAX_LENGTH_KM
from game.formats.route_source import RouteSource
from game.formats.survey import Survey
from game.formats.tables import TableRow
from game.formats.text import fold

FAR_POST_M = 200_000.0  # a nearer one may be left from a line that has been cut short
LEAST_RADIUS_M = 15.0
SHORTEST_LINE_M = 50.0
STEEPEST = 0.15
SHARPEST_CORNER_DEG = {"designed": 170, "traced": 75}


class Samples(NamedTuple):
    knots: Knots
    z: Floats
    grade: Floats
    cant: Floats


@dataclass(frozen=True, eq=False)
class Alignment:
    """Distances along it are its kilometre posts, in metres."""

    name: str
    plan: ClothoidChain
    heights: Rounded
    limits: Limits
    gauge_m: float
    cants: Floats | None = None  # at the plan's knots; else they follow from its curves
    kin: Track | None = None  # the network's track that it is, or that it leads off
    supplies: tuple[str, ...] = ()  # the columns for that track's wires or conductor rail

    @property
    def ends_m(self) -> tuple[float, float]:
        return float(self.plan.at_m[0]), float(self.plan.at_m[-1])

    def beside(self, at_m: Floats, offset: Rounded) -> Samples:
        """A track that keeps `offset` to the left of this line."""
        (x, y, heading), curvature = self.plan.at(at_m)
        left_m, drift = offset.at(at_m)
        stretch = (1 - left_m * curvature) * self.plan.scale_at(at_m)
        knots = Knots(
            x - left_m * np.sin(heading),
            y + left_m * np.cos(heading),
            heading + np.arctan2(drift, stretch),
        )
        z, grade = self.heights.at(at_m)
        return Samples(knots, z, grade / stretch, np.interp(at_m, self.plan.at_m, self._cants))

    def figures(self, from_m: float, to_m: float) -> bytes:
        """All that a stretch of it depends on. If two have the same, they are alike there."""
        plan, heights, limits = self.plan, self.heights, self.limits

        def around(posts_m: Floats, *columns: Floats) -> list[Floats]:
            first, last = posts_m.searchsorted((from_m, to_m)).tolist()
            return [column[max(first - 3, 0) : last + 3] for column in (posts_m, *columns)]

        scale = () if plan.scale is None else (plan.scale,)
        parts = around(plan.at_m, *plan.knots, plan.start, plan.end, self._cants, *scale)
        parts += around(heights.at_m, heights.values, heights.reach_m)
        return np.concatenate([*parts, *around(limits.from_m, limits.speeds_mps)]).tobytes()

    @cached_property
    def _cants(self) -> Floats:
        """Cant runs straight between the plan's knots, so every track beside the line agrees."""
        plan, limits = self.plan, self.limits
        if self.cants is not None:
            return self.cants
        speed_mps = np.minimum(limits.at(plan.at_m - 0.1), limits.at(plan.at_m + 0.1))
        return cant_for(plan.knot_curvatures, speed_mps, self.gauge_m)


def main_line(source: RouteSource) -> Alignment:
    spec, survey = source.spec, source.surveys[source.spec.survey]
    if len(survey.rows) < 2:
        raise ContentError(survey.file, 0, "a line needs at least two survey points")
    check_corners(survey.x, survey.y, survey.rows, spec.alignment)
    length_m = float(legs_of(survey.x, survey.y)[0].sum())
    if not SHORTEST_LINE_M <= length_m <= MAX_LENGTH_KM * 1000:
        allowed = f"{SHORTEST_LINE_M:g} m to {MAX_LENGTH_KM:,} km"
        cause = f"the line is {length_m / 1000:,.3f} km long, and may be from {allowed}"
        raise ContentError(survey.file, 0, cause)
    if spec.alignment == "traced":
        plan = _plan(survey)
    else:
        fastest = max([spec.speed_mps, *(speed for *_, speed in given_limits(source, MAIN))])
        plan = _plan(survey, (fastest, spec.gauge_m))
    check_curves(plan, survey)
    points = [point for point in source.profile if point.height_m is not None]
    if points:
        at_m, z = np.array([(point.km * 1000, point.height_m) for point in points]).T
        if at_m[-1] > max(100 * plan.at_m[-1], FAR_POST_M):
            km, end_km = points[-1].km, plan.at_m[-1] / 1000
            cause = f"km {km:g} is far past the end at {end_km:.2f}; for metres, write `{km:g} m`"
            raise points[-1].row.error(cause)
        check_grades(at_m, z, [point.row for point in points])
    elif np.isnan(survey.z).all():
        at_m = z = np.empty(0)
    else:
        at_m, z = surveyed_heights(survey, posts_of(plan, survey.x, survey.y))
    limits = line_limits(plan, spec.speed_mps, given_limits(source, MAIN), spec.gauge_m)
    heights = profile(at_m, z, (0.0, float(plan.at_m[-1])), float(limits.speeds_mps.max()))
    return Alignment(MAIN, plan, heights, limits, spec.gauge_m)


@lru_cache(maxsize=2)  # the editor lays the route again after every change
def _plan(survey: Survey, design: tuple[float, float] | None = None) -> ClothoidChain:
    """Traced, unless it is designed for a speed and a gauge."""
    x, y = survey.x, survey.y
    return join(designed(x, y, survey.radius_m, *design) if design else traced(x, y))


def given_limits(source: RouteSource, track: str) -> list[tuple[float, float, float]]:
    specs = [work.spec for work in source.of_kind("limit") if fold(work.spec.track) == fold(track)]
    return [(spec.from_m, spec.to_m, spec.speed_mps) for spec in specs]


def profile_heights(points: list[ProfilePoint]) -> list[tuple[float, float]]:
    """The post and height of each row that has one."""
    rows = [point.row for point in points if point.height_m is not None]
    heights = [(point.km * 1000, point.height_m) for point in points if point.height_m is not None]
    at_m, z = np.reshape(heights, (-1, 2)).T
    check_grades(at_m, z, rows)
    return heights


def posts_of(plan: ClothoidChain, x: Floats, y: Floats) -> Floats:
    """The distance along `plan` that is abreast of each of the points that it was laid from."""
    along_m = np.r_[0.0, np.cumsum(legs_of(x, y)[0])]
    at_m = np.empty(len(x))
    knots = plan.knots.x + 1j * plan.knots.y
    if len(knots) == len(x) and np.array_equal(knots, x + 1j * y):
        return plan.at_m
    at_m[0] = plan.at_m[0]
    for point in range(1, len(x)):  # each starts from the last, since curves cut the corners
        guess = np.array([at_m[point - 1] + along_m[point] - along_m[point - 1]])
        for _ in range(2):
            (px, py, heading), curvature = plan.at(np.clip(guess, plan.at_m[0], plan.at_m[-1]))
            gap = (x[point] - px + 1j * (y[point] - py)) * np.exp(-1j * heading)
            guess = guess + gap.real / np.maximum(1 - gap.imag * curvature, 1.0)
        at_m[point] = np.clip(guess[0], at_m[point - 1], plan.at_m[-1])
    at_m[-1] = plan.at_m[-1]
    return at_m


def surveyed_heights(survey: Survey, at_m: Floats) -> tuple[Floats, Floats]:
    keep = np.flatnonzero(~np.isnan(survey.z) & (np.diff(at_m, prepend=-np.inf) > 0.01))
    check_grades(at_m[keep], survey.z[keep], [survey.rows[index] for index in keep])
    return at_m[keep], survey.z[keep]


def check_corners(x: Floats, y: Floats, rows: list[TableRow], alignment: str) -> None:
    turns_deg = np.degrees(np.abs(np.diff(legs_of(x, y)[1])))
    for index in np.flatnonzero(turns_deg > SHARPEST_CORNER_DEG[alignment])[:1]:
        most = f"a {alignment} line may turn {SHARPEST_CORNER_DEG[alignment]}° at one point"
        raise rows[index + 1].error(f"the line turns {turns_deg[index]:.0f}° here; {most}")


def check_curves(plan: ClothoidChain, survey: Survey) -> None:
    span = int(np.argmax(np.nan_to_num(plan.sharpest, nan=np.inf)))
    if not plan.sharpest[span] <= 1 / LEAST_RADIUS_M:
        gaps_m = np.hypot(survey.x - plan.knots.x[span], survey.y - plan.knots.y[span])
        raise survey.rows[int(np.argmin(gaps_m))].error(
            f"the curve here is under {LEAST_RADIUS_M:g} m in radius: move the points apart,"
            " or let `globalrail import` smooth the survey"
        )


def check_grades(at_m: Floats, z: Floats, rows: list[TableRow]) -> None:
    grades = np.abs(np.diff(z) / np.diff(at_m))
    for index in np.flatnonzero(grades > STEEPEST)[:1]:
        cause = f"the grade to here is {grades[index]:.1%}; the steepest allowed is {STEEPEST:.0%}"
        raise rows[index + 1].error(cause)
