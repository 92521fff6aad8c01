"""`picture.fit`, which says whether a picture would be stretched on a scene."""

import pytest

from tabard.testing import GM
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


def fit(picture_width, picture_height):
    sides = {"picture_width": picture_width, "picture_height": picture_height}
    return InMemoryWorld().query(GM, "picture.fit", width=20, height=10, **sides)


@pytest.mark.parametrize(
    ("width", "stretched"),
    [(2000, False), (2019, False), (1981, False), (2021, True), (1979, True)],
)
def test_a_picture_is_stretched_if_its_proportions_are_off_by_over_a_hundredth(width, stretched):
    assert fit(width, 1000) == {"stretched": stretched}


def test_a_picture_with_no_height_is_refused():
    with raises_refusal("argument_too_small"):
        fit(2000, 0)
