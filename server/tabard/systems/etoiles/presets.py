"""Ready-made characters and units. All are house: the game gives none."""

from tabard.rules import Part, Preset, Scalar
from tabard.systems.etoiles.characteristics import CHARACTERISTICS
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.items import Armour, Power, Skill, Weapon
from tabard.systems.etoiles.units import UnitSheet


def _character(key: str, ranks: tuple[int, ...], *parts: Part, **values: Scalar) -> Preset:
    """Build a character from ranks for FOR, RES, AGI, PER, EDU, APP and POU."""
    ranked: dict[str, int] = dict(zip(CHARACTERISTICS, ranks, strict=True))
    return Preset(Character, key, {"level": 6, **ranked, **values}, parts)


def _unit(key: str, strength: int, quality: int, move: int, reach: int) -> Preset:
    values = {"full_strength": strength, "quality": quality, "move": move, "reach": reach}
    return Preset(UnitSheet, key, values)


PRESETS = (
    _character(
        "marshal", (3, 4, 2, 3, 4, 3, 2),
        Part(Skill, "tactics"), Part(Weapon, "pistol"), Part(Armour, "light_armour"), ct=4,
    ),
    _character(
        "mentalist", (3, 3, 4, 2, 2, 2, 3),
        Part(Skill, "duelling"), Part(Weapon, "lightsaber"), Part(Armour, "robe_la"),
        Part(Power, "suggestion"), ct=3, calling="mentalist", dominant="suggestion",
    ),
    _character(
        "scout", (2, 2, 4, 4, 2, 2, 1), Part(Skill, "reflexes"), Part(Weapon, "pistol"), ct=3
    ),
    _character(
        "technomage", (2, 3, 2, 3, 4, 1, 4),
        Part(Weapon, "folding_staff"), Part(Armour, "robe_tm"), Part(Power, "nano_swarm"),
        ct=5, calling="other",
    ),
    _character(
        "champion", (4, 4, 2, 2, 1, 1, 1),
        Part(Skill, "duelling"), Part(Weapon, "sword"), Part(Armour, "heavy_armour"), ct=3,
    ),
    # Small strengths, so that a battle is over in five to seven rounds.
    _unit("troopers", 4, 1, 5, 1),
    _unit("gunners",  3, 0, 4, 3),
    _unit("skimmers", 3, 1, 7, 1),
    _unit("walkers",  5, 2, 5, 2),
    _unit("ghouls",   4, 1, 6, 1),
    _unit("raiders",  4, 1, 5, 1),
    _unit("drones",   3, 0, 5, 3),
    _unit("golems",   5, 2, 5, 1),
)  # fmt: skip
