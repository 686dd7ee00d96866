"""The place on Earth that an import counts its metres from."""

import numpy as np

from components.problems import ContentError
from game.authoring.importing.imported_files import path_among, replaced_files
from game.formats.edits_file import Origin
from game.formats.ini import read_ini
from game.formats.route_file import read_works
from systems.track.earth import Floats, Projection

SAME_PLACE_M = 25_000.0


def origin_of_own(route_id: str) -> Origin:
    """Of the user's route of this id; None if there is none that says."""
    path = path_among(replaced_files(route_id), f"{route_id}.dat")
    try:
        spec = read_works(read_ini(path), str(path))[0] if path else None
    except ContentError:
        return None
    if spec is None or spec.latitude is None or spec.longitude is None:
        return None
    return spec.latitude, spec.longitude


def projection_for(longitudes: Floats, latitudes: Floats, old: Origin = None) -> Projection:
    """About their middle, or about the origin of the route that is replaced, if that is near.

    A saved game holds its track but not its map, so the two part if the origin moves.
    """
    middle = Projection.around(longitudes, latitudes)
    is_near = old and np.hypot(*middle.flatten(old[1], old[0])) < SAME_PLACE_M
    latitude, longitude = old if old and is_near else (middle.latitude_deg, middle.longitude_deg)
    return Projection(round(latitude, 5), round(longitude, 5))
