"""Drawings, text and props."""

from typing import Literal

from tabard_protocol.model import Model
from tabard_protocol.sight import Shape

DrawingFigure = Literal["freehand", "line", "arrow", "rectangle", "ellipse", "text"]


class DrawingView(Model):
    id: str
    scene: str
    seat: str
    order: int
    figure: DrawingFigure | None
    """Nil if the reader has seen only a part of it, which `ink` and `wash` then give."""
    colour: str
    x: float = 0
    y: float = 0
    path: tuple[float, ...] = ()
    """x, y, x, y and so on, from `x` and `y`. A rectangle or an ellipse has opposite corners."""
    width: float = 0
    filled: bool = False
    text: str = ""
    """Centred on `x` and `y`."""
    size: float = 0
    """The height of its letters."""
    hidden: bool = False
    ink: Shape = ()
    """What its line covers."""
    wash: Shape = ()
    """What its filling covers."""


class PropView(Model):
    id: str
    scene: str
    picture: str | None
    """Nil once erased, or if `masked`."""
    masked: bool
    """The reader knows only part of the ground under it, and gets that part of it as masked art."""
    x: float
    y: float
    """Its centre."""
    width: float
    height: float
    angle: float
    """Clockwise, in degrees."""
    order: int
    """The greatest is on top."""
    hidden: bool
    locked: bool
    sight_only: bool
    """These three are false for all but GMs."""


COLLECTIONS: dict[str, type[Model]] = {"drawings": DrawingView, "props": PropView}
SENTENCES = {
    "drawing_not_found": "That drawing does not exist, or no longer does.",
    "drawing_not_yours": "That drawing is someone else’s.",
    "drawing_points": "A text takes one point, and a line, a rectangle or an ellipse takes two.",
    "drawing_text": "A text needs words, and no other figure takes any.",
    "drawings_too_many": "You have {limit} drawings on this scene. Erase some first.",
    "prop_not_found": "That prop does not exist, or no longer does.",
    "decor_repeated": "The same drawing or prop is listed twice.",
    "prop_locked": "That prop is locked. Unlock it first.",
}
