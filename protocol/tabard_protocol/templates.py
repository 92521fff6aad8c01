"""The views of area templates, and the refusals about them."""

from typing import Literal

from tabard_protocol.cards import Objection, Offer
from tabard_protocol.model import Model
from tabard_protocol.sight import Shape

TemplateShape = Literal["circle", "cone", "line", "rectangle"]


Run = tuple[float, float, int]
"""Cells in a line: the first one's centre and their number. It goes right, or down hex columns."""


class TemplatePreview(Model):
    """What a template would cover, of what the asker sees."""

    area: Shape
    cells: tuple[Run, ...]
    """The cells covered, as runs: the first one's centre, and how many follow in line."""
    tokens: tuple[str, ...]
    """The ids of the tokens covered."""


class AreaOffer(Model):
    """One action, with the tokens under a template against which it may be taken."""

    action: str
    """The action's key."""
    item_name: str | None
    """The name of the sheet's line that it uses, if any."""
    targets: dict[str, Offer]
    """The offer against each of those tokens, by the token's id."""
    objection: Objection | None
    """Why it would be refused, if there is no such token."""


class TemplateOffers(Model):
    """The actions that may be taken against the tokens that a template covers."""

    offers: list[AreaOffer]


class TemplateView(Model):
    """A circle, a cone, a line or a rectangle that marks an area of effect."""

    id: str
    scene: str
    shape: TemplateShape
    x: float
    """The x of a circle's centre, a cone's point, the start of a line or a rectangle's corner."""
    y: float
    """The y of that point."""
    facing: float
    """Where it points, in degrees clockwise from up."""
    length: float
    """Its length along `facing`, or a circle's radius, in cells."""
    width: float
    """The width of a line about its axis, or of a rectangle to the right of `facing`."""
    spread: float
    """A cone's angle, in degrees."""
    colour: str
    owner: str
    """The seat that placed it."""
    hidden: bool
    """Whether it is hidden from players."""
    area: Shape
    """What it covers of the ground that the reader sees, as polygons."""
    cells: tuple[Run, ...]
    """The same ground as runs of cells, `[x, y, count]`. A run starts at that centre and goes
    right, or down on columns of hexes. A template that spans more than 10,000 cells lists none."""


COLLECTIONS: dict[str, type[Model]] = {"templates": TemplateView}
SENTENCES = {
    "template_not_found": "That template does not exist, or no longer does.",
    "template_too_many_targets": (
        "An action can go through {limit} targets at most. Make the template smaller."
    ),
    "template_not_yours": "Only a GM or whoever placed that template can change it.",
    "templates_too_many": "You already have {most} templates on this scene. Delete one first.",
}
