import numpy as np

from systems.render.mesh import Mesh, Paint
from systems.scenery.culling import shared
from systems.scenery.sieves import box_facets, ground_facets, sift, triangle_facets

FOCAL_PX = 900.0
WESTWARD = np.array([(-1, 1, 0, 0), (-1, -1, 0, 0), (-1, 0, 1, 0), (-1, 0, -1, 0)]) / 2**0.5


def box(size_m):
    mesh = Mesh()
    mesh.box((0, 0, 0), (size_m,) * 3, Paint("#888"))
    return mesh.vertices()


def solid(size_m, daylight=1.0):
    return triangle_facets(box(size_m)[:, :3].reshape(-1, 3, 3), np.full(12, daylight))


def passed(facets, x, y=0.0, zoom=1, indoors=False, gone_m=np.inf, rigid_m=np.inf):
    rows = np.arange(len(facets), dtype=np.int32)[:, None].copy()
    spans, found = np.array([(0, len(rows))]), np.empty_like(rows)
    lens = (x, y, 0.0), WESTWARD, zoom * FOCAL_PX
    return found[: sift(facets, rows, spans, *lens, indoors, gone_m, rigid_m, found), 0].tolist()


def test_only_the_far_side_of_a_house_is_left_out():
    assert np.delete(box(10.0)[::3, 3], passed(solid(10.0), 200.0)).tolist() == [-1, -1]


def test_a_speck_is_left_out_until_the_eye_nears_or_zooms():
    assert not passed(solid(0.2), 300.0)
    assert passed(solid(0.2), 300.0, zoom=4)
    assert passed(solid(0.2), 50.0)


def test_a_deep_tunnel_is_drawn_only_for_one_who_can_see_in():
    lining = solid(10.0, daylight=0.0)
    assert not passed(lining, 50.0)
    assert passed(lining, 50.0, indoors=True)


def test_what_is_out_of_the_picture_is_kept_only_if_a_small_move_would_show_it():
    assert passed(solid(2.0), 100.0, y=115.0)
    assert not passed(solid(2.0), 100.0, y=135.0)


def test_a_plant_is_left_out_once_it_has_dwindled_away():
    plant = box_facets(np.array([(-1, -1, 0)]), np.array([(1, 1, 2)]))
    assert passed(plant, 75.0, gone_m=70.0)
    assert not passed(plant, 90.0, gone_m=70.0)


def test_the_back_of_a_hill_is_drawn_where_it_bends_into_the_coarser_land():
    slope = ground_facets(np.array([[(0, 0, 0, 0), (9, 0, 9, 0), (0, 9, 0, 0)]], np.float32))
    assert not passed(slope, 600.0, rigid_m=700.0)
    assert passed(slope, 600.0, rigid_m=500.0)


def test_quads_share_their_corners_and_keep_their_shape():
    vertices, corners = shared(box(2.0))
    assert len(vertices) == 24
    assert np.allclose(vertices[corners.ravel()], box(2.0), atol=1e-3)
