"""Raises or lowers a stretch of a network's track, with the tracks that join it or run beside."""

from dataclasses import replace

import numpy as np

from components.route import Route
from game.authoring.network_cuts import with_knots
from game.content.laying.network_spans import knot_posts
from game.formats.network import Network
from systems.track.geometry import place_at, pose_on

TOGETHER_M, APART_M = 40.0, 200.0  # tracks this near move as far, and this far not at all
OTHER_LEVEL_M = 4.0  # a track this far above or below is on a bridge or under one
STEP_KM = 0.01


def with_heights(
    network: Network, route: Route, track: int, corners: list[tuple[float, float]]
) -> Network:
    """Between the first and last corner (a post in metres, and a height), the track joins them."""
    kms, heights_m = np.array(corners).T / [[1000], [1]]
    network = with_knots(network, route, {track: kms})
    posts = knot_posts(network.tracks[track].knots)
    inside = (posts > kms[0] - 1e-6) & (posts < kms[-1] + 1e-6)
    number = [run.name for run in route.tracks].index(network.tracks[track].name)
    along = np.unique(np.r_[posts[inside], np.arange(kms[0], kms[-1], STEP_KM), kms[-1]])
    x, y, z = np.array([pose_on(route, place_at(route, km, number))[:3] for km in along]).T
    places, rises_m = x + 1j * y, np.interp(along, kms, heights_m) - z

    knots, tracks = network.all_knots().copy(), list(network.tracks)
    firsts = np.cumsum([0, *(len(own.knots) for own in tracks)])
    ground, reach_m = knots["x"] + 1j * knots["y"], np.abs(places - places[0]).max() + APART_M
    near = np.flatnonzero(np.abs(ground - places[0]) < reach_m)
    near = near[(near < firsts[track]) | (near >= firsts[track + 1])]
    gaps_m = np.abs(ground[near, None] - places)
    nearest = gaps_m.argmin(axis=1)
    shares = np.interp(gaps_m.min(axis=1), (TOGETHER_M, APART_M), (1, 0))
    shares *= np.abs(knots["z"][near] - z[nearest]) < OTHER_LEVEL_M
    knots["z"][near] += shares * rises_m[nearest]
    knots["z"][firsts[track] + np.flatnonzero(inside)] = np.interp(posts[inside], kms, heights_m)
    for index, own in enumerate(tracks):
        tracks[index] = replace(own, knots=knots[firsts[index] : firsts[index + 1]])
    return replace(network, tracks=tracks)
