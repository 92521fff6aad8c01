"""Ready-made characters and ships. All are house: the source gives none."""

from tabard.rules import Part, Preset, Scalar
from tabard.systems.starwars.characters import CHARACTERISTICS, Character
from tabard.systems.starwars.gear import Armour, Power, Weapon
from tabard.systems.starwars.skills import Skill
from tabard.systems.starwars.space.ships import Gun, Ship

_PISTOL = Part(Weapon, "pistol", {"damage": "2d6+2", "skill": "blasters"})
_KNIFE = Part(Weapon, "knife", {"kind": "melee", "damage": "1d6+2"})


def _skills(**degrees: int) -> list[Part]:
    return [Part(Skill, key, {"mastery": degree}) for key, degree in degrees.items()]


def _character(key: str, rolls: tuple[int, ...], *parts: Part, **values: Scalar) -> Preset:
    """Build a character from rolls for Body, Dexterity, Perception, Mind, Charisma and Power."""
    rolled = {f"{name}_roll": roll for name, roll in zip(CHARACTERISTICS, rolls, strict=True)}
    return Preset(Character, key, {"profession": f"preset.{key}", **rolled, **values}, parts)


def _ship(key: str, size: float, speed: int, structure: int, shields: int, *guns: Part) -> Preset:
    values = {"speed": speed, "structure_max": structure, "shields_max": shields}
    return Preset(Ship, key, values, guns, size)


def _gun(key: str, damage: str, **values: Scalar) -> Part:
    return Part(Gun, key, {"damage": damage, **values})


PRESETS = (
    _character(
        "pilot", (6, 8, 7, 5, 6, 3),
        *_skills(piloting=3, gunnery=3, dodge=1, blasters=2), _PISTOL, _KNIFE,
    ),
    _character(
        "smuggler", (6, 7, 8, 6, 9, 2),
        *_skills(piloting=3, gunnery=3, dodge=2, blasters=3),
        Part(Skill, "bluff", {"root": "relations", "mastery": 2}),
        _PISTOL,
        Part(Armour, "jacket", {"protection": 1}),
    ),
    _character(
        "mystic", (7, 8, 9, 7, 5, 9),
        *_skills(gunnery=3, dodge=1),
        Part(Skill, "fencing", {"use": "parry", "mastery": 3}),
        Part(Skill, "telekinesis", {"root": "force", "mastery": 2}),
        Part(Weapon, "lightsaber", {"kind": "melee", "damage": "3d6", "skill": "fencing"}),
        Part(Power, "push", {"cost": 6, "skill": "telekinesis", "effect": "preset.push.effect"}),
        accomplished=True,
    ),
    _character(
        "soldier", (6, 6, 6, 4, 3, 1),
        *_skills(piloting=3, gunnery=3, dodge=1, blasters=2),
        Part(Weapon, "rifle", {"damage": "2d6+3", "skill": "blasters"}),
        _KNIFE,
        Part(Armour, "plates", {"protection": 2}),
    ),
    _ship("fighter", 1.5, 6, 16, 8, _gun("laser", "3d6+3"), _gun("homing", "4d6+2")),
    _ship("freighter", 2, 4, 24, 10, _gun("laser", "3d6+1"), _gun("turret", "3d6+1", range=9)),
    _ship("interceptor", 1.5, 6, 12, 0, _gun("laser", "3d6")),
    _ship("gunship", 2.5, 3, 20, 8, _gun("turret", "3d6", range=9), _gun("missile", "4d6")),
)  # fmt: skip
