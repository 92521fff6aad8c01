"""Tests the masks that say which parts of a picture are known."""

import random

import numpy as np
import pytest
import shapely

from tabard.geometry.picture_masks import MASK_MARGIN, Mask
from tabard.geometry.regions import Region
from tests.support.verification.masked_art import geometry_of


def scribbles(seed, width, height):
    """Overlapping shapes with holes and slivers, some of them partly off the scene."""
    rng = random.Random(seed)

    def scribble():
        corners = [
            (rng.uniform(-0.1, 1.1) * width, rng.uniform(-0.1, 1.1) * height) for _ in "abcd"
        ]
        return (Region.polygon(corners) - Region.around(corners[:1], width / 7)).shape

    return [scribble() for _ in range(4)]


def sampled(mask, seed):
    """Random points of the scene, and whether the mask holds each."""
    points = np.random.default_rng(seed).random((4000, 2)) * (mask.width, mask.height)
    columns, rows = (points * mask.scale).astype(int).T
    return shapely.points(points), mask.window(0, 0, mask.columns, mask.rows)[rows, columns]


@pytest.mark.parametrize("size", [(6, 4), (33.3, 20.7), (90, 120), (700, 500), (10_000, 8000)])
@pytest.mark.parametrize("seed", range(3))
def test_a_mask_holds_its_shapes_and_nothing_beyond_its_margin(size, seed):
    shapes = scribbles(seed, *size)
    mask = Mask.blank(*size).with_shapes(shapes)
    points, held = sampled(mask, seed)
    assert shapely.distance(geometry_of(*shapes), points[held]).max() <= MASK_MARGIN
    for shape in shapes:
        well_inside = geometry_of(shape).buffer(-1.5 / min(mask.scale))
        assert held[shapely.contains(well_inside, points)].all()


def test_the_margin_reaches_a_quarter_cell_at_least_so_that_walls_look_whole():
    room = Region.around([(40.3, 50.6)], 9).shape
    points, held = sampled(Mask.blank(90, 120).with_shapes([room]), 0)
    assert held[shapely.distance(geometry_of(room), points) < 0.3].all()


def test_shapes_give_the_same_mask_together_as_one_by_one():
    shapes, gradual = scribbles(7, 30, 20), Mask.blank(30, 20)
    for shape in shapes:
        gradual = gradual.with_shapes([shape])
    assert np.array_equal(gradual.bits, Mask.blank(30, 20).with_shapes(shapes).bits)


def test_looking_again_at_known_ground_changes_nothing():
    known = Mask.blank(30, 20).with_shapes([Region.box(2, 2, 8, 8).shape])
    again = known.with_shapes([Region.box(2, 2, 8.2, 8).shape], only_new=True)
    further = known.with_shapes([Region.box(2, 2, 9, 8).shape], only_new=True)
    assert np.array_equal(again.bits, known.bits)
    assert not np.array_equal(further.bits, known.bits)


@pytest.mark.parametrize("size", [(20, 10), (900, 700)])
def test_no_dot_that_a_shape_touches_is_outside_it_however_thin_the_shape(size):
    stroke = Region.around([(1, 1), (size[0] - 1.3, size[1] - 2.9)], 0.05).shape
    mask = Mask.outside(stroke, *size)
    along = np.linspace((1, 1), (size[0] - 1.3, size[1] - 2.9), 5000)
    columns, rows = (along * mask.scale).astype(int).T
    dots = mask.window(0, 0, mask.columns, mask.rows)
    assert not dots[rows, columns].any()
    assert dots.mean() > 0.97


def test_a_window_is_empty_beyond_the_edges():
    whole = Mask.outside((), 1, 1)
    last, beyond = whole.window(-2, 23, 26, 25).tolist()
    assert (last, beyond) == ([False] * 2 + [True] * 24 + [False] * 2, [False] * 28)
