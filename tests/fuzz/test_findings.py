"""Input that is small to send and was once long to read."""

from tabard.formats.pictures import read_picture
from tabard.formats.rolltables import read_table
from tabard.formats.sounds import read_sound
from tests.support.files import picture
from tests.support.play import refused
from tests.support.sounds import tone


def test_a_jpeg_that_repeats_a_scan_without_end_is_not_decoded():
    whole = picture(format="JPEG", progressive=True)
    scan = whole[whole.rindex(b"\xff\xc4") : -2]
    assert read_picture(whole[:-2] + scan * 50 + whole[-2:]).width == 40
    with refused("picture_damaged"):
        read_picture(whole[:-2] + scan * 100 + whole[-2:])


def test_a_sound_is_not_sought_behind_endless_tags():
    tag = b"ID3" + bytes(7)
    assert read_sound(tag * 3 + tone()).name.endswith(".wav")
    with refused("sound_unrecognised"):
        read_sound(tag * 1000 + tone())


def test_a_file_of_far_too_many_rows_is_not_read_to_its_end():
    with refused("table_too_long"):
        read_table(b"1;a\n" * 249_000 + b'2;"never closed')


def test_a_megabyte_of_empty_lines_is_read_in_one_pass():
    """With a pass for each line, this would not end for minutes."""
    rows = read_table(b"1;Rain" + b"\r" * 999_000 + b"2;Sun").rows
    assert [row.text for row in rows] == ["Rain", "Sun"]
