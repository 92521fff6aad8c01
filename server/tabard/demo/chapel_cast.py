"""Who stands where in the demo, and what is said, in both languages."""

from typing import NamedTuple

from tabard_protocol.model import Language, Plain


class Translation(NamedTuple):
    en: str
    fr: str

    def in_language(self, language: Language) -> str:
        if language == "en":
            return self.en
        # The page keeps its own quotes whole, but shows a message as it was typed.
        return self.fr.replace("« ", "«\u00a0").replace(" »", "\u00a0»")


class DemoToken(NamedTuple):
    name: Translation
    art: str
    x: float
    y: float
    facing: int
    health: tuple[int, int]
    size: int = 1
    conditions: tuple[str, ...] = ()
    hidden: bool = False


WORLD_NAME = Translation("The Chapel of Valombre", "La chapelle de Valombre")
HEALTH_LABEL = Translation("HP", "PV")
_SKELETON = Translation("Skeleton", "Squelette")
_SPIDER = Translation("Giant spider", "Araignée géante")

HEROES = (
    DemoToken(Translation("Ysolde", "Ysolde"), "knight", 12.5, 9.5, 90, (17, 24), 1, ("shielded",)),
    DemoToken(Translation("Brann", "Brann"), "ranger", 10.5, 10.5, 90, (18, 18)),
    DemoToken(Translation("Maëlle", "Maëlle"), "mage", 7.5, 9.5, 90, (11, 12)),
    DemoToken(Translation("Odon", "Odon"), "cleric", 10.5, 8.5, 90, (9, 20), 1, ("poisoned",)),
)

HEROES_IN_CRYPT: tuple[Plain, ...] = (
    {"x": 2.5, "y": 6.5, "light_bright": 3, "light_dim": 6},
    {"x": 3.5, "y": 7.5, "darkvision": 8},
    {"x": 1.5, "y": 5.5, "light_bright": 1, "light_dim": 3, "light_colour": "#9fc4ff"},
    {"x": 1.5, "y": 7.5},
)
"""Each hero on the crypt's stairs, and how they see in its dark."""

SCENES: dict[str, tuple[Translation, tuple[DemoToken, ...]]] = {
    "chapel": (
        Translation("Ruined chapel", "Chapelle en ruine"),
        (
            DemoToken(_SKELETON, "skeleton", 14.5, 9.5, 270, (4, 9), 1, ("burning",)),
            DemoToken(_SKELETON, "skeleton", 17.5, 7.5, 225, (9, 9)),
            DemoToken(Translation("The Prior", "Le Prieur"), "wraith", 19.5, 9.5, 270, (40, 40), 2),
            DemoToken(Translation("Wolf", "Loup"), "wolf", 8.5, 14.5, 45, (11, 11)),
            DemoToken(_SPIDER, "spider", 15.5, 3.5, 180, (14, 14), hidden=True),
        ),
    ),
    "crypt": (
        Translation("Crypt", "Crypte"),
        (
            DemoToken(_SKELETON, "skeleton", 7.5, 4.5, 225, (9, 9)),
            DemoToken(_SKELETON, "skeleton", 9.5, 8.5, 270, (9, 9)),
            DemoToken(_SPIDER, "spider", 10.5, 11.5, 0, (14, 14), hidden=True),
        ),
    ),
}

CHAT_MESSAGES = (
    Translation(
        "The braziers light themselves. Before the altar, something rises from the runes…",
        "Les braseros s’allument seuls. Devant l’autel, une ombre s’élève des runes…",
    ),
    Translation(
        "/r 2d20kh + 5[Strength] # Ysolde charges",
        "/r 2d20kh + 5[Force] # Ysolde charge",
    ),
    Translation(
        "/w gm Drag a token, type /r 1d20, or drop a map of your own on the page. "
        "The spider is hidden: your players’ browsers do not even know it exists. "
        "In the crypt, they see only what their heroes see.",
        "/w gm Déplacez un pion, tapez /r 1d20 ou déposez votre propre carte sur la page. "
        "L’araignée est cachée : le navigateur de vos joueurs ignore jusqu’à son existence. "
        "Dans la crypte, ils ne voient que ce que voient leurs héros.",
    ),
)
