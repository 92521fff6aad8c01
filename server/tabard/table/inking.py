"""The ground that a drawing covers. The browser draws a whole one by the same measures."""

from collections.abc import Sequence
from math import atan2, cos, sin, tau
from typing import NamedTuple

from tabard.geometry.grids import Point
from tabard.geometry.regions import NOWHERE, Region, union
from tabard_protocol.decor import Figure

_CORNERS = 48
"""Of an ellipse."""
_BARB_ANGLE = 0.5
_LETTER_WIDTH, _LINE_HEIGHT = 0.55, 1.2
"""For letters of height 1."""
_THREAD = 0.01


class Cover(NamedTuple):
    ink: Region
    wash: Region


def figure_cover(figure: Figure, points: Sequence[Point], width: float, filled: bool) -> Cover:
    outline = _outline(figure, points)
    closed = filled or figure in ("rectangle", "ellipse")
    ink = Region.around([*outline, outline[0]] if closed else outline, width / 2)
    if figure == "arrow":
        ink = union([ink, Region.around(_head(points[0], points[1], width), width / 2)])
    return Cover(ink, Region.ringed(outline) if filled else NOWHERE)


def text_cover(text: str, x: float, y: float, size: float) -> Cover:
    """A thread through the middle of each line."""
    lines, threads = text.split("\n"), []
    for place, line in enumerate(lines):
        half = len(line) * _LETTER_WIDTH * size / 2
        level = y + (place - (len(lines) - 1) / 2) * _LINE_HEIGHT * size
        if line.strip():
            threads.append(Region.box(x - half, level - _THREAD, x + half, level + _THREAD))
    return Cover(union(threads), NOWHERE)


def half_letter(size: float) -> float:
    """The area of that much of a text's cover."""
    return _LETTER_WIDTH * size * _THREAD


def _outline(figure: Figure, points: Sequence[Point]) -> Sequence[Point]:
    (left, top), (right, bottom) = points[0], points[-1]
    if figure == "rectangle":
        return (left, top), (right, top), (right, bottom), (left, bottom)
    if figure == "ellipse":
        across, down = (right - left) / 2, (bottom - top) / 2
        turns = (tau * step / _CORNERS for step in range(_CORNERS))
        return [(left + across * (1 + cos(turn)), top + down * (1 + sin(turn))) for turn in turns]
    return points


def _head(tail: Point, tip: Point, width: float) -> list[Point]:
    back, length = atan2(tail[1] - tip[1], tail[0] - tip[0]), 0.2 + 2.5 * width
    one, other = (
        (tip[0] + length * cos(back + turn), tip[1] + length * sin(back + turn))
        for turn in (-_BARB_ANGLE, _BARB_ANGLE)
    )
    return [one, tip, other]
