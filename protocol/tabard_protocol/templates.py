"""Area templates."""

from typing import Literal

from tabard_protocol.model import Model
from tabard_protocol.sight import Shape

TemplateShape = Literal["circle", "cone", "line", "rectangle"]


Run = tuple[float, float, int]
"""Cells in a line: the first one's centre and their number. It goes right, or down hex columns."""


class TemplatePreview(Model):
    """What a template would cover, of what the asker sees."""

    area: Shape
    cells: tuple[Run, ...]
    tokens: tuple[str, ...]


class TemplateView(Model):
    id: str
    scene: str
    shape: TemplateShape
    x: float
    y: float
    """A circle's centre, a cone's point, the start of a line, a rectangle's corner."""
    facing: float
    """Degrees clockwise from up."""
    length: float
    """In cells, along `facing`. A circle's radius."""
    width: float
    """Of a line, about its axis; of a rectangle, to the right of `facing`."""
    spread: float
    """A cone's angle, in degrees."""
    colour: str
    owner: str
    hidden: bool
    area: Shape
    cells: tuple[Run, ...]
    """With `area`, what it covers of the ground that the reader sees."""


COLLECTIONS: dict[str, type[Model]] = {"templates": TemplateView}
SENTENCES = {
    "template_not_found": "That template does not exist, or no longer does.",
    "template_not_yours": "Only a GM or whoever placed that template can change it.",
    "templates_too_many": "You already have {most} templates on this scene. Delete one first.",
}
