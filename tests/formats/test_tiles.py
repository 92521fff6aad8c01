"""Tests cutting a picture into tiles and previews."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat

from tabard.formats.tiles import TilePyramid, cut_tiles, measure_picture
from tests.support.samples.pictures_and_maps import picture


def cut_up(tmp_path, content):
    (tmp_path / "map").write_bytes(content)
    (tmp_path / "tiles").mkdir()
    cut_tiles(tmp_path / "map", tmp_path / "tiles")
    return {path.name: Image.open(io.BytesIO(path.read_bytes())) for path in tmp_path.glob("*/*")}


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("size", "previews", "levels"),
    [
        ((768, 500), [], 0),
        ((500, 2048), [768], 0),
        ((4096, 4096), [2048, 768], 0),
        ((4097, 10), [2048, 768], 2),
        ((8192, 10), [2048, 768], 2),
        ((9046, 12050), [2048, 768], 3),
    ],
)
def test_a_picture_gets_only_the_copies_that_its_size_calls_for(size, previews, levels):
    assert (TilePyramid(*size).previews, TilePyramid(*size).levels) == (previews, levels)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_the_tiles_laid_side_by_side_give_the_picture_back(tmp_path, format):
    size = 4201, 601
    ramps = Image.linear_gradient("L"), Image.linear_gradient("L").rotate(90)
    whole = Image.merge("RGB", [band.resize(size) for band in (*ramps, Image.radial_gradient("L"))])
    made = cut_up(tmp_path, encoded(whole, format))
    assert (made["preview-2048"].size, made["preview-768"].size) == ((2048, 293), (768, 110))
    assert len(made) == 2 + 9 * 2 + 5 * 1
    assert [made[name].size for name in ("0-0-0", "0-1-0", "0-8-1", "1-4-0")] == [
        (514, 514),
        (516, 514),
        (107, 91),
        (55, 301),
    ]
    laid = Image.new("RGB", size)
    for column, row in TilePyramid(*size).tiles(0):
        laid.paste(made[f"0-{column}-{row}"], (max(512 * column - 2, 0), max(512 * row - 2, 0)))
    assert max(ImageStat.Stat(ImageChops.difference(laid, whole)).mean) < 2


def test_a_turned_photograph_is_cut_as_browsers_show_it(tmp_path):
    lying, exif = Image.new("RGB", (4200, 40), "blue"), Image.Exif()
    lying.paste("red", (0, 0, 2100, 40))
    exif[0x0112] = 6
    made = cut_up(tmp_path, encoded(lying, "JPEG", exif=exif))
    assert measure_picture(tmp_path / "map") == (40, 4200)
    assert made["0-0-0"].getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=4)
    assert made["0-0-8"].getpixel((5, 5)) == pytest.approx((0, 0, 255), abs=4)
    assert made["preview-2048"].height == 2048


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("RGBA", (255, 0, 0, 0), "PNG", (27, 31, 42)),
        ("I;16", 32896, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("L", 60, "GIF", (60, 60, 60)),
    ],
)
def test_any_kind_of_pixel_keeps_its_colour(tmp_path, mode, colour, format, expected):
    made = cut_up(tmp_path, encoded(Image.new(mode, (4100, 2), colour), format))
    assert made["0-0-0"].getpixel((0, 0)) == pytest.approx(expected, abs=4)
    assert made["preview-768"].has_transparency_data == (mode == "RGBA")


def test_work_that_was_cut_short_is_taken_up_where_it_stopped(tmp_path):
    names = cut_up(tmp_path, picture(4200, 8)).keys()
    folder = tmp_path / "tiles"
    (folder / "0-3-0").unlink()
    (folder / "0-4-0").write_bytes(b"")
    (folder / "0-5-0").write_bytes(b"kept")
    cut_tiles(tmp_path / "map", folder)
    assert {path.name for path in folder.iterdir()} == names
    assert (folder / "0-4-0").read_bytes() == (folder / "0-2-0").read_bytes()
    assert (folder / "0-5-0").read_bytes() == b"kept"
