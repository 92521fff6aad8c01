"""Tests that masked tiles show all the known ground and nothing else."""

import numpy as np
import pytest
import shapely

from tabard.formats.masked_tiles import MaskedPyramid
from tabard.formats.tiles import TilePyramid, cut_lossless
from tabard.geometry.picture_masks import Mask
from tabard.geometry.regions import Region
from tabard.table.vision.masked_pictures import MaskedPicture, PicturePlacement
from tests.support.verification.masked_art import (
    HALF_A_CELL,
    FetchedArt,
    encode_pixels,
    geometry_of,
)

SIZE = 1100, 700
KNOWN = (Region.polygon([(3, 2), (30, 5), (22, 24), (14, 9)]) - Region.box(20, 8, 23, 12)).shape
MAP = PicturePlacement.filling(44, 28)
TURNED_PROP = PicturePlacement(18, 12, 33, 21, angle=35)


def pyramid(placement=MAP, known=KNOWN, size=SIZE):
    mask = Mask.blank(44, 28).with_shapes([known])
    return MaskedPyramid(MaskedPicture("p", placement, mask, placement is MAP), TilePyramid(*size))


def rendered(folder, pixels, masked):
    folder.mkdir()
    (folder / "p").write_bytes(encode_pixels(pixels))
    cut_lossless(folder / "p", folder)
    tiles = {
        ("p", name): masked.render(place, (folder / name).read_bytes()).data
        for name, (place, _) in masked.tiles.items()
    }
    return FetchedArt({"p": masked.pyramid._asdict()}, tiles)


def within(distance, placement):
    """The picture's pixels that lie within this distance of the known ground."""
    rows, columns = np.indices(SIZE[::-1]) + 0.5
    u, v = (columns / SIZE[0] - 0.5) * placement.width, (rows / SIZE[1] - 0.5) * placement.height
    c, s = np.cos(angle := np.radians(placement.angle)), np.sin(angle)
    ground = geometry_of(KNOWN).buffer(distance)
    shapely.prepare(ground)
    return shapely.contains_xy(ground, placement.x + u * c - v * s, placement.y + u * s + v * c)


@pytest.mark.parametrize("placement", [MAP, TURNED_PROP], ids=["map", "prop"])
def test_pictures_that_differ_only_in_unseen_ground_give_the_same_bytes_at_every_level(
    tmp_path, placement
):
    first, noise = np.random.default_rng(0).integers(0, 256, (2, *SIZE[::-1], 3))
    twin = np.where(within(HALF_A_CELL, placement)[..., None], first, noise)
    masked = pyramid(placement)
    tiles, twin_tiles = (
        rendered(tmp_path / "one", first, masked),
        rendered(tmp_path / "two", twin, masked),
    )
    assert {name[0] for _, name in tiles.tiles} == {"0", "1", "2"}
    assert tiles.tiles == twin_tiles.tiles
    assert tiles.tiles != rendered(tmp_path / "other", noise, masked).tiles


@pytest.mark.parametrize("placement", [MAP, TURNED_PROP], ids=["map", "prop"])
def test_known_ground_is_all_there_and_as_sharp_as_the_picture(tmp_path, placement):
    stripes = np.broadcast_to(60 + 180 * (np.arange(SIZE[0]) // 2 % 2)[:, None], (*SIZE[::-1], 3))
    art, known = rendered(tmp_path / "one", stripes, pyramid(placement)), within(0, placement)
    finest = art.picture("p")[known]
    assert (finest[:, 3] == 255).all()
    assert np.abs(finest[:, :3] - stripes[known]).max() < 30
    assert np.abs(art.picture("p", 2)[known[::4, ::4]][:, :3] - 150).max() < 30


def test_what_is_unseen_of_a_prop_is_clear_and_keeps_no_colour_under_that(tmp_path):
    seen = within(HALF_A_CELL, TURNED_PROP)
    red_beyond = np.where(seen[..., None], (0, 0, 255), (255, 0, 0))
    shown = rendered(tmp_path / "one", red_beyond, pyramid(TURNED_PROP)).picture("p")
    assert not shown[~seen][:, 3].any()
    assert shown[..., 0].max() < 60


def test_only_tiles_that_show_something_are_listed_and_only_those_that_change_get_a_new_digest():
    west, east = Region.box(1, 1, 5, 5), Region.box(25, 1, 30, 5)
    before, after = pyramid(known=west.shape).tiles, pyramid(known=west.shape + east.shape).tiles
    assert before.keys() == {"2-0-0", "1-0-0", "0-0-0"}
    assert {name for name in after if after[name] != before.get(name)} == {
        "2-0-0",
        "1-0-0",
        "0-1-0",
    }
    assert pyramid(known=()).tiles == {}


@pytest.mark.parametrize("size", [(1, 1), (513, 3), (1025, 515)])
def test_a_wholly_known_picture_keeps_its_edges_at_every_level(tmp_path, size):
    masked = pyramid(known=Region.box(-1, -1, 45, 29).shape, size=size)
    art = rendered(tmp_path / "one", np.full((*size[::-1], 3), 200), masked)
    for level in range(masked.pyramid.lossless_levels):
        assert np.abs(art.picture("p", level)[..., :3] - 200).max() < 3
