"""What fuzzing has found: input that was once long to read, or was taken and then unusable."""

import pytest

from tabard.formats.pictures import read_picture
from tabard.formats.rolltables import read_table
from tabard.formats.sounds import read_sound
from tests.store.test_archives import _change
from tests.support.copying import Campaign, members, restored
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


@pytest.mark.parametrize("key", [7, "another"])
def test_an_archive_that_files_a_record_under_another_id_is_refused(storage, key):
    parts = members(Campaign(storage).furnish().exported())
    team = {"id": "reds", "name": "Reds", "colour": "#aa0000"}
    assert restored(storage, _change("teams", "reds", None, team)(parts))
    with refused("archive_damaged"):
        restored(storage, _change("teams", key, None, team)(parts))


@pytest.mark.parametrize("x", [float("nan"), float("inf"), "1e999"])
def test_an_archive_with_a_number_that_is_not_finite_is_refused(storage, x):
    campaign = Campaign(storage).furnish()
    parts = members(campaign.exported())
    assert restored(storage, _change("tokens", campaign.hero, {"x": 2.5}, {"x": 3})(parts))
    with refused("archive_damaged"):
        restored(storage, _change("tokens", campaign.hero, {"x": 2.5}, {"x": x})(parts))


@pytest.mark.parametrize("polygon", [[], [[0, 0, 1, 1]], [[0, 0, 1, 0, 1, 1, 2]], [[1e308] * 6]])
def test_an_archive_whose_fog_is_no_polygon_is_refused(storage, polygon):
    campaign = Campaign(storage).furnish()
    parts, fog = members(campaign.exported()), {"id": "f", "scene": "s", "order": 9, "hides": True}
    triangle = [[0, 0, 1, 0, 1, 1]]
    assert restored(storage, _change("strokes", "f", None, fog | {"area": [triangle]})(parts))
    with refused("archive_damaged"):
        restored(storage, _change("strokes", "f", None, fog | {"area": [polygon]})(parts))
