"""Tests distances and free cells on square grids, on hex grids and without a grid."""

import math
from itertools import combinations, islice

import pytest

from tabard.geometry.free_cells import free_cells
from tabard.geometry.grids import SQUARE_GRID, GridLayout
from tests.support.verification.hex_grid import HEX_GRIDS, centre, neighbours


@pytest.mark.parametrize("grid", HEX_GRIDS)
@pytest.mark.parametrize("cell", [(4, 4), (4, 5), (5, 4), (5, 5)])
def test_the_six_neighbours_of_a_hex_cost_1_and_no_other_does(grid, cell):
    layout, here = GridLayout(grid), centre(grid, *cell)
    others = [(column, row) for column in range(10) for row in range(10) if (column, row) != cell]
    costs = {other: layout.measure(here, centre(grid, *other)) for other in others}
    assert {other for other, cost in costs.items() if cost == 1} == neighbours(grid, *cell)
    assert [list(costs.values()).count(steps) for steps in (1, 2, 3)] == [6, 12, 18]
    assert all(
        layout.steps_between(here, centre(grid, *neighbour), 1) == cost
        for neighbour, cost in costs.items()
    )


@pytest.mark.parametrize(
    ("rule", "cells", "corner", "steps"),
    [("straight", 5, 1, 4), ("equal", 4, 1, 4), ("alternate", 5, 1, 5), ("double", 7, 2, 7)],
)
def test_three_across_and_four_down_follows_the_diagonal_rule(rule, cells, corner, steps):
    layout = GridLayout(diagonals=rule)
    assert layout.measure((0.5, 0.5), (3.5, 4.5)) == cells
    assert layout.steps_between((0.5, 0.5), (3.5, 4.5), 1) == steps
    assert layout.steps_between((0.5, 0.5), (1.5, 1.5), 1) == corner


def test_with_no_grid_the_diagonal_rule_is_ignored():
    layout = GridLayout("none", "double")
    assert layout.measure((0, 0), (3, 4)) == layout.steps_between((0, 0), (3, 4), 1) == 5


def test_a_large_token_touches_the_nine_hexes_around_its_three():
    layout, grid = GridLayout("hex_odd_rows"), "hex_odd_rows"
    own = {(4, 4), (5, 4), (4, 5)}
    corner = tuple(sum(centre(grid, *cell)[axis] for cell in own) / 3 for axis in (0, 1))
    cells = {(column, row) for column in range(10) for row in range(10)} - own
    touching = {
        cell for cell in cells if layout.steps_between(corner, centre(grid, *cell), 1.5) == 1
    }
    assert touching == set().union(*(neighbours(grid, *cell) for cell in own)) - own
    assert len(touching) == 9


@pytest.mark.parametrize("grid", HEX_GRIDS)
def test_new_tokens_fill_the_ring_around_a_taken_hex(grid):
    here = centre(grid, 4, 5)
    found = islice(free_cells(here, 1, (12, 12), [(*here, 1)], GridLayout(grid)), 6)
    ring = [centre(grid, *cell) for cell in neighbours(grid, 4, 5)]
    assert {(round(x, 6), round(y, 6)) for x, y in found} == {
        (round(x, 6), round(y, 6)) for x, y in ring
    }


@pytest.mark.parametrize("size", [2, 3])
def test_large_tokens_on_hexes_share_no_hex(size):
    hexes = [centre("hex_even_rows", column, row) for column in range(30) for row in range(30)]
    found = islice(free_cells((12, 12), size, (24, 24), [], GridLayout("hex_even_rows")), 8)
    filled = [
        {hex_centre for hex_centre in hexes if math.dist(hex_centre, place) < size / 2}
        for place in found
    ]
    assert {len(cells) for cells in filled} == {3 if size == 2 else 7}
    assert not any(cells & other for cells, other in combinations(filled, 2))


def test_free_cells_follow_an_offset_grid_and_the_very_point_without_one():
    assert next(free_cells((3, 3), 1, (9, 9), [], GridLayout(origin=(0.25, -0.25)))) == (2.75, 3.25)
    assert next(free_cells((3.25, 3.125), 1, (9, 9), [], GridLayout("none"))) == (3.25, 3.125)


@pytest.mark.parametrize("layout", [SQUARE_GRID, GridLayout("none"), *map(GridLayout, HEX_GRIDS)])
def test_tokens_pile_up_on_a_scene_too_small_for_them(layout):
    assert len(set(islice(free_cells((-40, 9), 5, (1, 1), [], layout), 3))) == 1
