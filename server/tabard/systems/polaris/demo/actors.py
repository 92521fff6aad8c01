"""The demo's characters, creatures, computer and devices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from tabard.rules import Scalar, Translation
from tabard.systems.polaris.sheets.base import Attribute
from tabard.systems.polaris.sheets.programs import Purpose
from tabard.systems.polaris.sheets.skills import SkillUse
from tabard.systems.polaris.words import WORDS

_Values = Mapping[str, Scalar]
_DemoItem = tuple[str, Translation, _Values]
"""A line of a sheet: its kind, its name and its values."""


@dataclass(frozen=True, slots=True)
class DemoActor:
    """An actor of the demo, and where its tokens stand."""

    kind: str
    name: Translation
    at: tuple[float, float]
    values: _Values
    entries: Sequence[_DemoItem] = ()
    picture: str | None = None
    glyph: str | None = None
    """The glyph that its token shows in place of a picture."""
    size: float = 1
    count: int = 1
    played: bool = False


def _being(*attributes: int, **traits: Scalar) -> _Values:
    return dict(zip(get_args(Attribute), attributes, strict=False)) | traits


def _skill(use: SkillUse, level: int, mastery: int) -> _DemoItem:
    return "skill", WORDS[f"use.{use}"], {"use": use, "level": level, "mastery": mastery}


def _program(name: Translation, purpose: Purpose, level: int) -> _DemoItem:
    return "program", name, {"purpose": purpose, "level": level}


def _melee(name: Translation, damage: str) -> _DemoItem:
    return "weapon", name, {"kind": "melee", "damage": damage}


_PISTOL: _DemoItem = "weapon", ("Pistol", "Pistolet"), {"damage": "2d10", "range": 25}

HACKER = DemoActor(
    "character",
    ("Nessa Orlo", "Nessa Orlo"),
    (22.5, 6.5),
    _being(9, 10, 12, 14, 12, 16, 12, 11),
    [
        _skill("hacking", 13, 4),
        _skill("cryptography", 14, 3),
        _skill("locks", 13, 2),
        _skill("shooting", 10, 1),
        _skill("stealth", 12, 2),
        _PISTOL,
        ("armour", ("Wetsuit", "Combinaison"), {"protection": 2}),
        _program(("Barracuda", "Barracuda"), "offensive", 12),
        _program(("Cuttlefish", "Seiche"), "mask", 9),
        _program(("Nautilus", "Nautile"), "shield", 8),
        _program(("Crowbar", "Pied-de-biche"), "code_breaker", 8),
        _program(("Rosetta", "Rosette"), "decryption", 8),
        _program(("Ink", "Encre"), "encryption", 8),
    ],
    "hacker",
    played=True,
)
DIVER = DemoActor(
    "character",
    ("Joram Kesh", "Joram Kesh"),
    (22.5, 10.5),
    _being(14, 15, 13, 12, 12, 10, 11, 9, damage_bonus=2),
    [
        _skill("shooting", 14, 3),
        _skill("melee", 13, 2),
        _skill("explosives", 15, 3),
        _skill("endurance", 14, 2),
        ("skill", ("Divers’ sign language", "Langage des signes des plongeurs"), {"level": 12}),
        ("weapon", ("Harpoon gun", "Fusil-harpon"), {"damage": "3d10", "range": 20}),
        _melee(("Knife", "Couteau"), "1d10+3"),
        (
            "armour",
            ("Powered diving suit", "Scaphandre assisté"),
            {"protection": 7, "exoskeleton": True, "strength_bonus": 5, "integrity": 14},
        ),
    ],
    "diver",
    played=True,
)
CORE = DemoActor(
    "computer",
    ("Station core", "Ordinateur central"),
    (24.5, 5.5),
    {"generation": 6},
    [
        _program(("Cerberus", "Cerbère"), "security", 12),
        _program(("Lookout", "Vigie"), "alarm", 8),
        _program(("Steward", "Intendant"), "device_management", 6),
    ],
    "computer",
)
OTHERS = (
    DemoActor(
        "character",
        ("Guard", "Garde"),
        (16.5, 5.5),
        _being(12, 12, 11, 10, 11, 9, 10, 9),
        [
            _skill("shooting", 11, 2),
            _skill("melee", 11, 1),
            _PISTOL,
            _melee(("Baton", "Matraque"), "1d10+2"),
            ("armour", ("Vest", "Gilet"), {"protection": 4}),
        ],
        "guard",
        count=2,
    ),
    DemoActor(
        "character",
        ("Warden Sel", "Intendante Sel"),
        (15.5, 14.5),
        _being(9, 10, 11, 13, 13, 13, 15, 14),
        [_skill("shapeshifting", 14, 3), _skill("disguise", 12, 2), _skill("emotions", 13, 3)],
        glyph="person",
    ),
    DemoActor(
        "device",
        ("Vault door", "Porte du coffre"),
        (22.5, 14.5),
        {"full_level": 8, "identified": True},
        picture="lock",
    ),
    DemoActor(
        "device",
        ("Logbook", "Journal de bord"),
        (20.5, 16.5),
        {"kind": "message", "full_level": 9, "identified": True},
        glyph="book",
    ),
    DemoActor(
        "device",
        ("Booby trap", "Charge piégée"),
        (24.5, 16.5),
        {"kind": "charge", "complexity": 2, "armed": True, "setter_modifier": 3},
        glyph="bomb",
    ),
    DemoActor(
        "creature",
        ("Siren", "Sirène"),
        (7.5, 6.5),
        _being(13, 13, 15, 12, 14, 11, 16, 16, nature="siren", frenzied=True, contagious=True),
        [_skill("pain", 14, 3), _skill("melee", 12, 2), _melee(("Bite", "Morsure"), "2d6+3")],
        "siren",
    ),
    DemoActor(
        "creature",
        ("Proteus", "Proteus"),
        (8.5, 13.5),
        _being(20, 18, 8, 8, 8, 2, 8, 4, nature="proteus"),
        [_skill("melee", 13, 2), _skill("endurance", 14, 2)],
        "proteus",
    ),
    DemoActor(
        "creature",
        ("Kraken", "Pieuvre kraken"),
        (4.5, 10.5),
        _being(
            90,
            60,
            10,
            8,
            12,
            4,
            12,
            18,
            scale="V-",
            crushes=True,
            swallows=True,
            damage_bonus=40,
            light_vehicle_bonus=4,
            heavy_vehicle_bonus=2,
        ),
        [_skill("melee", 12, 2), _melee(("Beak", "Bec"), "3d10")],
        "kraken",
        size=3,
    ),
)
