"""Tests that the names that programs rely on are those recorded in surface.txt.

See docs/contributing.md.
"""

import pytest

from scripts.surface import recorded, surface


@pytest.fixture(scope="module")
def today():
    return surface()


def test_nothing_that_programs_rely_on_has_gone_or_changed(today):
    assert sorted(recorded() - today) == []


def test_every_new_public_name_is_recorded(today):
    assert sorted(today - recorded()) == [], "Run scripts/check --fix"
