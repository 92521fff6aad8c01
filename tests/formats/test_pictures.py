"""Tests how uploaded pictures are identified, measured and refused."""

import hashlib

import pytest
from PIL import ExifTags, Image

from tabard.formats.pictures import read_picture
from tests.support.samples.pictures_and_maps import picture
from tests.support.worlds.in_memory import raises_refusal

FORMATS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp", "GIF": "gif"}


@pytest.mark.parametrize("format", FORMATS)
def test_a_picture_is_named_by_its_hash_and_its_real_format(format):
    data = picture(40, 30, format)
    read = read_picture(data)
    assert read.name == f"{hashlib.sha256(data).hexdigest()}.{FORMATS[format]}"
    assert (read.width, read.height) == (40, 30)


@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_picture_is_refused(format):
    data = picture(400, 300, format)
    with raises_refusal("picture_damaged"):
        read_picture(data[: len(data) // 2])


@pytest.mark.parametrize("data", [b"<svg><script>1</script></svg>", picture(format="BMP")])
def test_other_formats_are_refused(data):
    with raises_refusal("picture_unrecognised"):
        read_picture(data)


def test_a_photo_taken_upright_has_the_size_that_a_browser_shows():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    read = read_picture(picture(40, 30, "JPEG", exif=exif))
    assert (read.width, read.height) == (30, 40)


def test_a_small_file_that_claims_too_many_pixels_is_refused_before_decoding():
    data = bytearray(picture(format="GIF"))
    data[6:10] = b"\xff\xff\xff\xff"
    with raises_refusal("picture_too_large"):
        read_picture(bytes(data))


@pytest.mark.parametrize("format", ["PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0II*\0", b"Exif\0\0nonsense"])
def test_unreadable_metadata_does_not_spoil_a_picture(format, exif):
    assert read_picture(picture(40, 30, format, exif=exif)).width == 40
