"""Tests input that fuzzing found to be slow to read, or accepted and then unusable."""

import pytest

from tabard.formats.pictures import read_picture
from tabard.formats.roll_tables import read_table
from tabard.formats.sounds import read_sound
from tests.support.samples.pictures_and_maps import picture
from tests.support.samples.sounds import tone
from tests.support.worlds.forged_archives import forge_change
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.stored import StoredWorld, archive_members, restore_archive


def test_a_jpeg_that_repeats_a_scan_without_end_is_not_decoded():
    whole = picture(format="JPEG", progressive=True)
    scan = whole[whole.rindex(b"\xff\xc4") : -2]
    assert read_picture(whole[:-2] + scan * 50 + whole[-2:]).width == 40
    with raises_refusal("picture_damaged"):
        read_picture(whole[:-2] + scan * 100 + whole[-2:])


def test_a_sound_is_not_sought_behind_endless_tags():
    tag = b"ID3" + bytes(7)
    assert read_sound(tag * 3 + tone()).name.endswith(".wav")
    with raises_refusal("sound_unrecognised"):
        read_sound(tag * 1000 + tone())


def test_a_file_of_far_too_many_rows_is_not_read_to_its_end():
    with raises_refusal("table_too_long"):
        read_table(b"1;a\n" * 249_000 + b'2;"never closed')


def test_a_megabyte_of_empty_lines_is_read_in_one_pass():
    """With a pass for each line, this would not end for minutes."""
    rows = read_table(b"1;Rain" + b"\r" * 999_000 + b"2;Sun").rows
    assert [row.text for row in rows] == ["Rain", "Sun"]


@pytest.mark.parametrize("key", [7, "another"])
def test_an_archive_that_files_a_record_under_another_id_is_refused(storage, key):
    parts = archive_members(StoredWorld(storage).furnish().exported())
    team = {"id": "reds", "name": "Reds", "colour": "#aa0000"}
    assert restore_archive(storage, forge_change("teams", "reds", None, team)(parts))
    with raises_refusal("archive_damaged"):
        restore_archive(storage, forge_change("teams", key, None, team)(parts))


@pytest.mark.parametrize("x", [float("nan"), float("inf"), "1e999"])
def test_an_archive_with_a_number_that_is_not_finite_is_refused(storage, x):
    stored_world = StoredWorld(storage).furnish()
    parts = archive_members(stored_world.exported())
    assert restore_archive(
        storage, forge_change("tokens", stored_world.hero, {"x": 2.5}, {"x": 3})(parts)
    )
    with raises_refusal("archive_damaged"):
        restore_archive(
            storage, forge_change("tokens", stored_world.hero, {"x": 2.5}, {"x": x})(parts)
        )


@pytest.mark.parametrize("polygon", [[], [[0, 0, 1, 1]], [[0, 0, 1, 0, 1, 1, 2]], [[1e308] * 6]])
def test_an_archive_whose_fog_is_no_polygon_is_refused(storage, polygon):
    stored_world = StoredWorld(storage).furnish()
    parts, fog = (
        archive_members(stored_world.exported()),
        {"id": "f", "scene": "s", "order": 9, "hides": True},
    )
    triangle = [[0, 0, 1, 0, 1, 1]]
    assert restore_archive(
        storage, forge_change("strokes", "f", None, fog | {"area": [triangle]})(parts)
    )
    with raises_refusal("archive_damaged"):
        restore_archive(
            storage, forge_change("strokes", "f", None, fog | {"area": [polygon]})(parts)
        )
