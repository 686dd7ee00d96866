"""One segment, and the tracks and ground beside it, for what is built along the line."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from components.columns import Table
from components.route import END
from systems.render.tunnels import DUSK_M
from systems.scenery import chords as c
from systems.scenery.breaklines import ROW_M
from systems.scenery.formation import Neighbours, neighbours
from systems.scenery.land import beside
from systems.scenery.site import TileSite


class TrackSite(TileSite):
    """Offsets run along the segment, and distances across are positive to its left."""

    def __init__(self, tile: TileSite, index: int) -> None:
        vars(self).update(vars(tile))
        self.index, self.segment = index, self.route.segments[index]
        self.track = self.route.tracks[self.segment["track"]]
        self.gauge_m = self.track.gauge_m or self.route.gauge_m
        self.length_m = float(self.segment["length_m"])
        form = self.land.tracks.form[index]
        self.tunnel, self.bridge = bool(form == c.TUNNEL), bool(form == c.BRIDGE)
        self.street, self.country = bool(form == c.STREET), self.land.country_of(index)
        self.paved = bool(self.segment["street"]) and not self.tunnel  # on a bridge too

    @property
    def spot(self) -> list[int]:
        """Seeds what is left to chance. Its number would not do: any edit changes most of those."""
        return [round(at_m) & 0xFFFFFFFF for at_m in self.land.middles[self.index, :2].tolist()]

    @cached_property
    def offsets(self) -> Table:
        """Rows across the track, close enough together for its curves."""
        bend = max(abs(self.segment["curvature0"]), abs(self.segment["curvature1"]), 1e-6)
        step_m = min(ROW_M[self.detail], math.sqrt(0.6 / bend))
        return np.linspace(0, self.length_m, math.ceil(self.length_m / step_m - 1e-6) + 1)

    def poses(self, offsets_m: ArrayLike, segment: int | None = None) -> Table:
        poses = self.land.poses(self.index if segment is None else segment, offsets_m)
        poses[:, :3] -= self.origin
        return poses

    @cached_property
    def _neighbours(self) -> Neighbours:
        return neighbours(self.land.tracks, self.index, self.offsets)

    def _rows(self, offsets_m: ArrayLike) -> Table:
        exact = np.asarray(offsets_m) / self.offsets[1]
        return np.minimum(np.maximum(np.rint(exact), 0), len(self.offsets) - 1).astype(int)

    def gaps(self, offsets_m: ArrayLike) -> tuple[Table, Table]:
        """To the next track on the formation, left and right; infinite where there is none."""
        if offsets_m is self.offsets:
            left, right = self._neighbours.gaps_m
        else:
            left, right = neighbours(self.land.tracks, self.index, np.asarray(offsets_m)).gaps_m
        return left, right

    def widths(self, offsets_m: ArrayLike) -> tuple[Table, Table]:
        """How far the other tracks on the formation reach to the left, and to the right."""
        at_m = np.asarray(offsets_m, float)
        left, right = (np.interp(at_m, self.offsets, w) for w in self._neighbours.widths_m)
        return left, right

    def leads(self, offsets_m: ArrayLike) -> Table:
        """Where this is the first track of the formation, which builds what spans them all."""
        return self._neighbours.leads[self._rows(offsets_m)]

    def outward(self, offsets_m: Table, sides: Any, out_m: Any) -> Table:
        """Distances across, from distances beyond the outermost track on each side."""
        left, right = self.widths(offsets_m)
        return sides * (np.where(np.greater(sides, 0), left, right) + out_m)

    def on_ground(self, offsets_m: Table, across_m: Table) -> Table:
        points = beside(self.poses(offsets_m), across_m[:, None])[:, 0]
        points[:, 2] = self.ground(points)
        return points

    def marks(self, every_m: float) -> tuple[Table, Table]:
        """The offsets where the distance along the line is a multiple, and those distances."""
        row = self.segment
        first, last = round(row["km0"] * 1000, 4), round(row["km1"] * 1000, 4)
        metres = np.arange(math.ceil(first / every_m), math.ceil(last / every_m)) * every_m
        return (metres - first) / max(last - first, 1e-9) * self.length_m, metres

    def offset_of(self, km: float) -> float:
        """Where a kilometre post falls; outside 0 to the length if it is on another segment."""
        row = self.segment
        return float((km - row["km0"]) / max(row["km1"] - row["km0"], 1e-9) * self.length_m)

    def crossings(self) -> list[float]:
        """The offsets of this track's level crossings, on the segment or near its ends."""
        offsets = map(self.offset_of, self.land.crossing_kms.get(self.segment["track"], ()))
        return [offset for offset in offsets if -30 < offset < self.length_m + 30]

    def has_platform(self) -> bool:
        return bool(self.land.tracks.platformed[self.index])

    def ends(self, kind: str) -> list[tuple[float, int]]:
        """The offset and outward direction of each end where its `bridge` or `tunnel` stops."""
        form, forms = c.TUNNEL if kind == "tunnel" else c.BRIDGE, self.land.tracks.form
        links = (0.0, -1, self.segment["link0"]), (self.length_m, 1, self.segment["link1"])
        return [(at, way) for at, way, link in links if link == END or forms[link >> 1] != form]

    def daylight(self, offsets_m: Table) -> Table:
        """1 out of doors, and 0 deep in a tunnel."""
        if not self.tunnel:
            return np.ones(len(offsets_m))
        behind_m, ahead_m = self.land.tracks.portal_m[self.index]
        within_m = np.minimum(behind_m + offsets_m, ahead_m + self.length_m - offsets_m)
        return np.exp(-np.maximum(within_m, 0) / DUSK_M)
