"""The demo world, Grounded at Port Meridian: an engine to mend, a customs officer to win over."""

from collections.abc import Mapping
from dataclasses import dataclass

from tabard.rules import Demo, Stagehand, Translation
from tabard.systems.empire.characters import CHARACTERISTICS
from tabard.systems.empire.skills import Characteristic


@dataclass(frozen=True, slots=True)
class _DemoCharacter:
    name: Translation
    picture: str
    at: tuple[float, float]
    profession: Translation
    homeworld: Translation
    age: int
    characteristics: tuple[int, int, int, int, int, int]
    skills: Mapping[Translation, tuple[Characteristic, int]]
    played: bool = False
    destiny_spent: int = 0
    team: str | None = None


_PILOTING = ("Piloting", "Pilotage")
_SHOOTING = ("Shooting", "Tir")
_LAW = ("Imperial law", "Droit impérial")
_PEOPLE = (
    _DemoCharacter(
        ("Ysa Korrin", "Ysa Korrin"),
        "mechanic",
        (11.5, 9.5),
        ("Ship’s mechanic", "Mécanicienne de bord"),
        ("Forge Station", "Station Forge"),
        24,
        (7, 8, 11, 8, 7, 9),
        {
            ("Mechanics", "Mécanique"): ("dexterity", 4),
            ("Electronics", "Électronique"): ("intelligence", 2),
            _PILOTING: ("dexterity", 0),
            ("Haggling", "Marchandage"): ("charm", -1),
        },
        played=True,
    ),
    _DemoCharacter(
        ("Livia Sarn", "Livia Sarn"),
        "envoy",
        (9.5, 13.5),
        ("Imperial envoy", "Émissaire impériale"),
        ("Aurelia", "Aurélia"),
        52,
        (5, 6, 7, 10, 11, 10),
        {
            ("Diplomacy", "Diplomatie"): ("charm", 3),
            _LAW: ("intelligence", 2),
            ("Composure", "Sang-froid"): ("willpower", 1),
            _SHOOTING: ("dexterity", -2),
        },
        played=True,
        destiny_spent=6,
    ),
    _DemoCharacter(
        ("Captain Dorn", "Capitaine Dorn"),
        "veteran",
        (19.5, 14.5),
        ("Navy veteran", "Vétéran de la flotte"),
        ("Kaldera", "Kaldera"),
        58,
        (9, 9, 8, 10, 6, 7),
        {_PILOTING: ("dexterity", 5), _SHOOTING: ("dexterity", 3)},
        destiny_spent=20,
        team="party",
    ),
    _DemoCharacter(
        ("Inspector Maur", "Inspecteur Maur"),
        "customs",
        (8.5, 15.5),
        ("Customs officer", "Douanier"),
        ("Meridian", "Méridien"),
        41,
        (7, 7, 6, 9, 5, 9),
        {("Searching", "Fouille"): ("intelligence", 3), _LAW: ("intelligence", 4)},
    ),
)
_OPENING = (
    "The freighter must lift off by dusk, but its engine is dead and Inspector Maur wants to"
    " open the crates. Select your token and test a skill: Mechanics for Ysa, Diplomacy for Livia."
    " A precise action is harder, and earns a mark.",
    "Le cargo doit décoller avant la nuit, mais son moteur est en panne et l’inspecteur Maur veut"
    " ouvrir les caisses. Sélectionnez votre pion et testez une compétence : Mécanique pour Ysa,"
    " Diplomatie pour Livia. Une action précise est plus dure, mais rapporte une coche.",
)
_ADVICE = (
    "Send the players their links. In the Table tab, press “Begin an adventure”: Livia owes a"
    " survival roll. Once they have earned marks, press “End the session” there.",
    "Envoyez leurs liens aux joueurs. Dans l’onglet Table, cliquez sur « Commencer une aventure » :"
    " Livia doit un jet de survie. Après quelques coches, cliquez sur « Terminer la séance ».",
)


def _build(stage: Stagehand) -> None:
    scene = stage.create_scene(("Port Meridian", "Port-Méridien"), "spaceport")
    for person in _PEOPLE:
        stage.place(_create_actor(stage, person), scene, person.at)
    stage.do("scene.activate", id=scene)
    stage.do("chat.send", text=stage.words(*_OPENING))
    stage.advise(*_ADVICE)


def _create_actor(stage: Stagehand, person: _DemoCharacter) -> str:
    values = {
        **dict[str, int](zip(CHARACTERISTICS, person.characteristics, strict=True)),
        "profession": stage.words(*person.profession),
        "homeworld": stage.words(*person.homeworld),
        "age": person.age,
        "destiny": sum(person.characteristics) - person.destiny_spent,
        "in_play": True,
    }
    skills = [
        ("skill", name, {"characteristic": key, "level": level})
        for name, (key, level) in person.skills.items()
    ]
    actor: str = stage.create_actor(
        "character",
        person.name,
        person.picture,
        played=person.played,
        items=skills,
        values=values,
        team=person.team,
        sharing="all" if person.played else "owner",
    )["id"]
    return actor


SPACEPORT = Demo("spaceport", "star", "tabard.systems.empire", _build)
