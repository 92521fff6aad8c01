"""Tests which cells and tokens a template covers."""

import pytest

from tabard.geometry.grids import GridLayout
from tabard.geometry.regions import Region
from tabard.testing import ANNE, GM, SPECTATOR, Game
from tests.support.verification.hex_grid import HEX_GRIDS, centre
from tests.support.worlds.in_memory import raises_refusal


class Field(Game):
    def __init__(self, **scene):
        super().__init__("generic")
        self.do(GM, "scene.update", id=self.map, **scene)
        self.step = GridLayout(scene.get("grid", "square")).swap_if_columns((1, 0))

    def wall(self, x1, y1, x2, y2, **nature):
        return self.do(GM, "wall.create", scene=self.map, x1=x1, y1=y1, x2=x2, y2=y2, **nature)[
            "id"
        ]

    def cover(self, seat, shape, x, y, length, **args):
        args |= {"scene": self.map, "shape": shape, "x": x, "y": y, "length": length}
        return self.query(seat, "template.preview", **args)

    def cells(self, cover):
        across, down = self.step
        return {
            (x + n * across, y + n * down) for x, y, count in cover["cells"] for n in range(count)
        }

    def caught(self, *args, **more):
        ids = self.cover(*args, **more)["tokens"]
        return {self.view(GM)["tokens"][id]["name"] for id in ids}


@pytest.mark.parametrize("grid", HEX_GRIDS)
def test_a_circle_of_seven_hexes_covers_169(grid):
    play, at = Field(grid=grid), centre(grid, 15, 15)
    cells = play.cells(play.cover(GM, "circle", *at, 7))
    assert len(cells) == 169
    assert max(round(GridLayout(grid).measure(at, cell)) for cell in cells) == 7


@pytest.mark.parametrize(
    ("rule", "circle", "cone", "diagonal"),
    [
        ("straight", 49, 16, 2),
        ("equal", 81, 24, 4),
        ("alternate", 61, 19, 3),
        ("double", 41, 14, 2),
    ],
)
def test_circles_cones_and_lines_reach_as_far_as_the_ruler_says(rule, circle, cone, diagonal):
    play = Field(diagonals=rule)

    def count(shape, **args):
        return len(play.cells(play.cover(GM, shape, 10.5, 10.5, 4, **args)))

    assert count("circle") == circle
    assert count("cone", facing=135, spread=90) == cone
    assert (count("line", facing=90), count("line", facing=45)) == (4, diagonal)
    assert len(play.cells(play.cover(GM, "rectangle", 10, 10, 4, width=3, facing=90))) == 12


def test_a_line_along_the_grid_covers_one_row_and_spares_whom_it_starts_from():
    play = Field()
    assert len(play.cells(play.cover(GM, "line", 10, 10, 5, facing=90))) == 5
    for name, x, size in [
        ("Mage", 10.5, 1),
        ("Orc", 13.5, 1),
        ("Giant", 16.5, 3),
        ("Far", 16.5, 1),
    ]:
        play.token(play.map, name, x, 10.5, size=size)
    assert play.caught(GM, "line", 10.5, 10.5, 5, facing=90) == {"Orc", "Giant"}
    assert play.caught(GM, "circle", 10.5, 10.5, 3) == {"Mage", "Orc"}


@pytest.mark.parametrize("grid", ["square", "none", *HEX_GRIDS])
def test_walls_that_stop_sight_cut_it_and_a_door_lets_it_through_once_open(grid):
    play = Field(grid=grid)
    play.wall(12, 0, 12, 40)
    door = play.wall(12, 9, 12, 12, door=True)
    play.wall(8, 0, 8, 40, sight="none")
    for name, x, size in [("Near", 11.3, 1), ("Behind", 12.3, 3), ("Window", 7.5, 1)]:
        play.token(play.map, name, x, 10.5, size=size)
    id = play.do(ANNE, "template.create", scene=play.map, shape="circle", x=10, y=10.5, length=4)
    for seat in (GM, ANNE, SPECTATOR):
        shown = play.view(seat)["templates"][id["id"]]
        assert Region.from_shape(shown["area"]).bounds[2] == 12
        assert all(x < 12.001 for x, _ in play.cells(shown))
    assert play.caught(ANNE, "circle", 10, 10.5, 4) == {"Near", "Window"}
    play.do(GM, "door.set", id=door, state="open")
    assert play.caught(ANNE, "circle", 10, 10.5, 4) == {"Near", "Window", "Behind"}
    assert Region.from_shape(play.view(SPECTATOR)["templates"][id["id"]]["area"]).contains(13, 10.5)


@pytest.mark.parametrize("shape", ["circle", "cone", "line"])
def test_one_that_starts_on_a_wall_goes_to_the_side_that_it_faces(shape):
    play = Field()
    play.wall(12, 0, 12, 40)
    for facing, east in [(90, True), (270, False)]:
        cells = play.cells(play.cover(GM, shape, 12, 10.5, 3, facing=facing))
        assert {x > 12 for x, _ in cells} == {east}


def test_a_player_is_told_of_no_token_that_they_do_not_see():
    play = Field(vision=True)
    play.wall(12, -2, 12, 42)
    play.token(play.map, "Hero", 5.5, 10.5, owner=ANNE.id)
    play.token(play.map, "Ghost", 6.5, 10.5, hidden=True)
    play.token(play.map, "Orc", 14.5, 10.5)
    assert play.caught(ANNE, "circle", 6, 10, 3) == {"Hero"}
    assert play.cover(ANNE, "circle", 15, 10, 2) == {"area": [], "cells": [], "tokens": []}
    assert play.caught(GM, "circle", 15, 10, 2) == {"Orc"}
    with raises_refusal("scene_not_found"):
        elsewhere = play.scene(active=False)
        play.query(ANNE, "template.preview", scene=elsewhere, shape="circle", x=1, y=1, length=1)


@pytest.mark.parametrize("limit", ["walls", "darkness", "fog"])
def test_a_wall_out_of_sight_changes_nothing_of_a_players_template(limit):
    """The blast comes from the east, where a screen would shade ground that the hero sees."""

    def told(*screens):
        play = Field(vision=limit != "fog", darkness=int(limit == "darkness"))
        if limit == "walls":
            play.wall(12, -2, 12, 6)
            play.wall(12, 8, 12, 42)
        if limit == "fog":
            play.do(
                GM, "fog.paint", scene=play.map, hide=True, points=[{"x": 15, "y": 8}], radius=3
            )
        play.token(play.map, "Hero", 11.5, 10.5, owner=ANNE.id, darkvision=2.5)
        args = {"scene": play.map, "shape": "circle", "x": 17, "y": 8, "length": 12}
        id = play.do(ANNE, "template.create", **args)["id"]
        for screen in screens:
            play.wall(*screen)
        shown = (play.view(seat)["templates"][id] for seat in (ANNE, GM))
        return *shown, play.query(ANNE, "template.preview", **args)

    (player, gm, preview), walled = told(), told((16, 7, 16, 9))
    assert player["cells"]
    assert (player, preview) == (walled[0], walled[2])
    assert gm["cells"] != walled[1]["cells"]


def test_a_wall_that_a_player_sees_cuts_it_for_them_as_for_the_gm():
    play = Field(vision=True)
    play.wall(9, 9, 12, 12.5)
    play.token(play.map, "Hero", 4.5, 10.5, owner=ANNE.id)
    play.token(play.map, "Orc", 13.5, 5.5)
    assert play.caught(GM, "circle", 8.5, 13.5, 12) == {"Hero"}
    assert play.caught(ANNE, "circle", 8.5, 13.5, 12) == {"Hero"}
    assert "Orc" in repr(play.view(ANNE)["tokens"])


def test_the_largest_template_lists_no_cells_but_still_catches():
    play = Field(width=5000, height=5000)
    play.token(play.map, "Orc", 2000.5, 2000.5)
    cover = play.cover(ANNE, "circle", 2500, 2500, 1000)
    assert (cover["cells"], len(cover["tokens"])) == ([], 1)


@pytest.mark.parametrize(
    ("figure", "more", "count"),
    [
        (("circle", 5, 5, 2), {}, 12),
        (("circle", 0, 0, 2), {}, 3),
        (("cone", 5.5, 5.5, 3), {}, 3 + 5 + 1),
        (("line", 5, 5, 4), {}, 4),
        (("line", 5.5, 5.5, 4), {"facing": 0}, 4),
        (("rectangle", 5, 5, 3), {"width": 2}, 6),
    ],
)
def test_small_figures_cover_the_cells_counted_by_hand(figure, more, count):
    play, usual = Field(diagonals="straight"), {"facing": 90, "width": 1, "spread": 90}
    assert len(play.cells(play.cover(GM, *figure, **usual | more))) == count


@pytest.mark.parametrize(
    ("grid", "size", "caught"), [("square", 3, True), ("square", 1, False), ("none", 1.2, True)]
)
def test_a_token_is_caught_by_one_of_its_cells_or_with_no_grid_by_its_disc(grid, size, caught):
    play = Field(grid=grid, diagonals="straight")
    play.token(play.map, "Ogre", 7.5, 5.5, size=size)
    assert play.caught(GM, "circle", 5, 5, 2) == ({"Ogre"} if caught else set())
