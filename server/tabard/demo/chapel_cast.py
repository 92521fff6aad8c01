"""The generic demo's scenes, tokens and chat messages."""

from typing import NamedTuple

from tabard.demo.scratch_world import DEMO_WORDS
from tabard.locales import DEFAULT_LANGUAGE, translate
from tabard_protocol.model import Plain


class DemoToken(NamedTuple):
    """A token of the generic demo, as it first stands."""

    name: tuple[str, ...]
    art: str
    x: float
    y: float
    facing: int
    health: tuple[int, int]
    size: int = 1
    conditions: tuple[str, ...] = ()
    hidden: bool = False

    @property
    def key(self) -> str:
        """The English name, by which the script and a hero's seat go."""
        return translate(self.name, DEFAULT_LANGUAGE)


WORLD_NAME = DEMO_WORDS["chapel.world"]
HEALTH_LABEL = DEMO_WORDS["health"]
_SKELETON = DEMO_WORDS["name.skeleton"]
_SPIDER = DEMO_WORDS["name.spider"]

HEROES = (
    DemoToken(DEMO_WORDS["name.ysolde"], "knight", 12.5, 9.5, 90, (17, 24), 1, ("shielded",)),
    DemoToken(DEMO_WORDS["name.brann"], "ranger", 10.5, 10.5, 90, (18, 18)),
    DemoToken(DEMO_WORDS["name.maelle"], "mage", 7.5, 9.5, 90, (11, 12)),
    DemoToken(DEMO_WORDS["name.odon"], "cleric", 10.5, 8.5, 90, (9, 20), 1, ("poisoned",)),
)

HEROES_IN_CRYPT: tuple[Plain, ...] = (
    {"x": 2.5, "y": 6.5, "light_bright": 3, "light_dim": 6},
    {"x": 3.5, "y": 7.5, "darkvision": 8},
    {"x": 1.5, "y": 5.5, "light_bright": 1, "light_dim": 3, "light_colour": "#9fc4ff"},
    {"x": 1.5, "y": 7.5},
)
"""Each hero on the crypt's stairs, and how they see in its dark."""

SCENES: dict[str, tuple[tuple[str, ...], tuple[DemoToken, ...]]] = {
    "chapel": (
        DEMO_WORDS["scene.chapel"],
        (
            DemoToken(_SKELETON, "skeleton", 14.5, 9.5, 270, (4, 9), 1, ("burning",)),
            DemoToken(_SKELETON, "skeleton", 17.5, 7.5, 225, (9, 9)),
            DemoToken(DEMO_WORDS["name.prior"], "wraith", 19.5, 9.5, 270, (40, 40), 2),
            DemoToken(DEMO_WORDS["name.wolf"], "wolf", 8.5, 14.5, 45, (11, 11)),
            DemoToken(_SPIDER, "spider", 15.5, 3.5, 180, (14, 14), hidden=True),
        ),
    ),
    "crypt": (
        DEMO_WORDS["scene.crypt"],
        (
            DemoToken(_SKELETON, "skeleton", 7.5, 4.5, 225, (9, 9)),
            DemoToken(_SKELETON, "skeleton", 9.5, 8.5, 270, (9, 9)),
            DemoToken(_SPIDER, "spider", 10.5, 11.5, 0, (14, 14), hidden=True),
        ),
    ),
}

CHAT_MESSAGES = (
    DEMO_WORDS["chapel.opening"],
    DEMO_WORDS["chapel.charge"],
    DEMO_WORDS["chapel.hint"],
)
