"""Tests that sight, darkvision and light reach as far as the ruler says, and no farther."""

from itertools import product

import pytest

from tabard.geometry.grids import GridLayout
from tabard.geometry.regions import Region
from tabard.testing import ANNE, GM
from tests.support.verification.hex_grid import HEX_GRIDS, centre
from tests.support.worlds.in_memory import InMemoryWorld

LAYOUTS = [
    GridLayout("none"),
    *(GridLayout(diagonals=rule) for rule in ("straight", "equal", "alternate", "double")),
    *map(GridLayout, HEX_GRIDS),
]


def watched(layout, sense, reach, eye):
    play = InMemoryWorld()
    settings = {"grid": layout.grid, "diagonals": layout.diagonals, "vision": True}
    play.map = play.scene(width=30, height=30, darkness=int(sense != "sight"), **settings)
    senses = {} if sense == "lamp" else {sense: reach}
    play.token(play.map, "Hero", *eye, owner=ANNE.id, **senses)
    if sense == "lamp":
        play.do(GM, "light.create", scene=play.map, x=eye[0], y=eye[1], bright=1, dim=reach)
    return play


def cell(layout, column, row):
    return centre(layout.grid, column, row) if layout.is_hex else (column + 0.5, row + 0.5)


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: "-".join(layout[:2]))
@pytest.mark.parametrize("sense", ["sight", "darkvision", "light_dim", "lamp"])
def test_a_token_is_seen_exactly_where_the_ruler_puts_it_in_range(layout, sense):
    eye = cell(layout, 10, 10)
    play = watched(layout, sense, 5, eye)
    places = [cell(layout, *at) for at in product(range(3, 18), repeat=2)]
    rats = [{"scene": play.map, "name": "Rat", "x": x, "y": y} for x, y in places]
    ids = play.do(GM, "tokens.create", tokens=rats)["ids"]
    view = play.view(ANNE)
    seen = [at for id, at in zip(ids, places, strict=True) if id in view["tokens"]]
    assert seen == [at for at in places if layout.measure(eye, at) <= 5]
    counts = {"straight": 81, "equal": 121, "alternate": 89, "double": 61}
    assert len(seen) == (91 if layout.is_hex else counts[layout.diagonals])
    ground = Region.from_shape(view["sight"][play.map]["area"])
    assert all(ground & Region.around([at], 0.05) for at in seen)


@pytest.mark.parametrize("sense", ["sight", "darkvision", "lamp"])
@pytest.mark.parametrize("size", [1, 2, 3, 5])
@pytest.mark.parametrize("way", [(1, 0), (0, -1), (-0.6, 0.8)])
def test_a_token_of_any_size_is_seen_when_its_nearest_cell_is_at_the_range(sense, size, way):
    play, bulk = watched(GridLayout(), sense, 5, (15.5, 15.5)), (size - 1) / 2
    # An even size has no middle cell to face the eye with.
    x, y = (15.5 + 5 * axis + (bulk if axis >= 0 else -bulk) for axis in way)
    ogre = play.token(play.map, "Ogre", x, y, size=size)
    assert ogre in play.view(ANNE)["tokens"]
    play.do(GM, "token.move", id=ogre, x=x + way[0] / 10, y=y + way[1] / 10)
    assert ogre not in play.view(ANNE)["tokens"]


def test_at_the_end_of_the_range_a_wall_and_painted_fog_still_hide():
    play = watched(GridLayout(), "sight", 5, (15.5, 15.5))
    ids = [play.token(play.map, "Rat", x, y) for x, y in [(20.5, 15.5), (10.5, 15.5), (15.5, 20.5)]]
    play.do(GM, "wall.create", scene=play.map, x1=20.499, y1=0, x2=20.499, y2=30)
    play.do(GM, "fog.paint", scene=play.map, hide=True, points=[{"x": 10.5, "y": 15.5}], radius=1)
    assert [id in play.view(ANNE)["tokens"] for id in ids] == [False, False, True]
