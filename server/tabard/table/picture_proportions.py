"""Whether a picture has to be stretched to fill a scene, whose walls may then not lie on it."""

from typing import Annotated

from pydantic import Field

from tabard.engine.features import Feature
from tabard.engine.queries import QueryContext
from tabard.table.scenes import SceneSide
from tabard_protocol.model import Input
from tabard_protocol.results import PictureFit

_ROUNDING_TOLERANCE = 0.01
"""Proportions that differ by less than this share count as the same."""

FEATURE = Feature()

_Pixels = Annotated[int, Field(ge=1, le=1_000_000)]


class PictureOnScene(Input):
    """The arguments of `picture.fit`: a picture's sides in pixels, and a scene's in cells."""

    picture_width: _Pixels
    picture_height: _Pixels
    width: SceneSide
    height: SceneSide


def is_stretched(picture: tuple[float, float], scene: tuple[float, float]) -> bool:
    """Return whether a picture and a scene, each a width and a height, differ in proportions."""
    return abs(picture[0] * scene[1] / (picture[1] * scene[0]) - 1) > _ROUNDING_TOLERANCE


@FEATURE.query("picture.fit")
def check_fit(context: QueryContext, args: PictureOnScene) -> PictureFit:
    """Say whether a picture would be stretched on a scene of a given size.

    The picture's sides are in pixels, and the scene's in cells. It is stretched if their
    proportions differ by over 1%.
    """
    picture = args.picture_width, args.picture_height
    return PictureFit(stretched=is_stretched(picture, (args.width, args.height)))
