"""The view of a light on a scene, and the refusal about one."""

from tabard_protocol.model import Model


class LightView(Model):
    """A light that stands on a scene.

    Only GMs see lights. Others get what they light, in `glows`.
    """

    id: str
    scene: str
    x: float
    y: float
    bright: float
    """The radius of its bright light, in cells."""
    dim: float
    """The radius of its dim light, in cells."""
    colour: str
    intensity: float
    hidden: bool
    """Whether it is put out."""


COLLECTIONS: dict[str, type[Model]] = {"lights": LightView}
SENTENCES = {"light_not_found": "That light does not exist, or no longer does."}
