"""A ready dogfight: two players' ships, and the three raiders who were waiting for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tabard.rules import Stagehand
from tabard.systems.starwars.characters import CHARACTERISTICS

_Words = tuple[str, str]
_Values = Mapping[str, int | str | bool]


@dataclass(frozen=True, slots=True)
class _Line:
    kind: str
    name: _Words
    values: _Values
    skill: _Words | None = None
    """The name of the skill that it is used with."""
    effect: _Words | None = None


@dataclass(frozen=True, slots=True)
class _Person:
    name: _Words
    picture: str
    rolls: tuple[int, int, int, int, int, int]
    profession: _Words
    lines: Sequence[_Line]
    accomplished: bool = False


@dataclass(frozen=True, slots=True)
class _Craft:
    name: _Words
    picture: str
    size: float
    pose: tuple[float, float, float]
    pilot: _Person
    values: _Values
    guns: Mapping[_Words, _Values]
    gunner: _Person | None = None
    """Of its turret."""


_BLASTERS = ("Blasters", "Blasters")
_BLADES = ("Lightsaber", "Sabre laser")
_TELEKINESIS = ("Telekinesis", "Télékinésie")
_PISTOL = _Line("weapon", ("Blaster pistol", "Pistolet blaster"), {"damage": "2d6+2"}, _BLASTERS)
_KNIFE = _Line("weapon", ("Vibroknife", "Vibrocouteau"), {"kind": "melee", "damage": "1d6+2"})
_LASERS = ("Laser cannons", "Canons laser")
_TURRET = ("Turret", "Tourelle")


def _skills(piloting: int, gunnery: int, dodge: int, blasters: int) -> list[_Line]:
    lines = (
        _Line("skill", ("Piloting", "Pilotage"), {"use": "piloting", "mastery": piloting}),
        _Line("skill", ("Gunnery", "Canons de vaisseaux"), {"use": "gunnery", "mastery": gunnery}),
        _Line("skill", ("Dodge", "Esquive"), {"use": "dodge", "mastery": dodge}),
        _Line("skill", _BLASTERS, {"mastery": blasters}),
    )
    return [line for line in lines if line.values["mastery"]]


_ACE = _Person(
    ("Teo Varrik", "Téo Varrik"),
    "pilot",
    (6, 8, 7, 5, 6, 3),
    ("Fighter pilot", "Pilote de chasse"),
    [*_skills(3, 3, 1, 2), _PISTOL, _KNIFE],
)
_SMUGGLER = _Person(
    ("Mira Solenne", "Mira Solenne"),
    "smuggler",
    (6, 7, 8, 6, 9, 2),
    ("Smuggler", "Contrebandière"),
    [
        *_skills(3, 3, 2, 3),
        _Line("skill", ("Bluff", "Baratin"), {"root": "relations", "mastery": 2}),
        _PISTOL,
        _Line("armour", ("Lined jacket", "Blouson renforcé"), {"protection": 1}),
    ],
)
_MYSTIC = _Person(
    ("Oshan Dree", "Oshan Dree"),
    "mystic",
    (7, 8, 9, 7, 5, 9),
    ("Wandering Jedi", "Jedi errant"),
    [
        *_skills(0, 3, 1, 0),
        _Line("skill", _BLADES, {"use": "parry", "mastery": 3}),
        _Line("skill", _TELEKINESIS, {"root": "force", "mastery": 2}),
        _Line("weapon", _BLADES, {"kind": "melee", "damage": "3d6"}, _BLADES),
        _Line(
            "power",
            ("Force push", "Poussée de Force"),
            {"cost": 6},
            _TELEKINESIS,
            ("Hurls someone 5 m back.", "Projette quelqu’un à 5 m en arrière."),
        ),
    ],
    accomplished=True,
)
_RAIDER = _Person(
    ("Raider", "Pillard"),
    "soldier",
    (6, 6, 6, 4, 3, 1),
    ("Pirate", "Pirate"),
    [
        *_skills(3, 3, 1, 2),
        _Line("weapon", ("Blaster rifle", "Fusil blaster"), {"damage": "2d6+3"}, _BLASTERS),
        _KNIFE,
        _Line("armour", ("Plate armour", "Armure de plaques"), {"protection": 2}),
    ],
)


_PEOPLE = (_ACE, _SMUGGLER, _MYSTIC, _RAIDER)


def _interceptor(name: _Words, pose: tuple[float, float, float]) -> _Craft:
    values = {"speed": 6, "structure_max": 12, "shields_max": 0}
    return _Craft(name, "interceptor", 1.5, pose, _RAIDER, values, {_LASERS: {"damage": "3d6"}})


_FLEET = (
    _Craft(
        ("Kestrel", "Crécerelle"),
        "fighter",
        1.5,
        (6, 6, 90),
        _ACE,
        {"speed": 6, "structure_max": 16, "shields_max": 8},
        {
            _LASERS: {"damage": "3d6+3"},
            ("Homing missiles", "Missiles à tête chercheuse"): {
                "kind": "homing", "damage": "4d6+2", "range": 12, "limited": True,
            },
        },
    ),
    _Craft(
        ("Lucky Debt", "Belle Ardoise"),
        "freighter",
        2,
        (5, 12, 90),
        _SMUGGLER,
        {"speed": 4, "structure_max": 24, "shields_max": 10},
        {_LASERS: {"damage": "3d6+1"}, _TURRET: {"damage": "3d6+1", "range": 9, "arc": "turret"}},
        gunner=_MYSTIC,
    ),
    _interceptor(("Fang", "Croc"), (22, 3, 270)),
    _interceptor(("Claw", "Griffe"), (20, 16, 290)),
    _Craft(
        ("Black Tithe", "Dîme Noire"),
        "gunship",
        2.5,
        (24, 9, 270),
        _RAIDER,
        {"speed": 3, "structure_max": 20, "shields_max": 8},
        {
            _TURRET: {"damage": "3d6", "range": 9, "arc": "turret"},
            ("Missiles", "Missiles"): {
                "kind": "missile", "damage": "4d6", "range": 12, "limited": True,
            },
        },
    ),
)  # fmt: skip
_ON_FOOT = (
    (_ACE, {"x": 11.5, "y": 8.5}),
    (_SMUGGLER, {"x": 10.5, "y": 10.5}),
    (_MYSTIC, {"x": 13.5, "y": 9.5}),
    (_RAIDER, {"x": 18.5, "y": 9.5, "count": 2}),
)
_ADVICE = (
    "Send the players their links, then press the button above the map. The raiders"
    " play by themselves. The Spacewalk scene is there to try personal combat.",
    "Envoyez leurs liens aux joueurs, puis suivez le bouton au-dessus de la carte. Les"
    " pillards jouent tout seuls. La scène Sortie dans le vide sert à essayer le combat à pied.",
)


@dataclass(frozen=True, slots=True)
class Ambush:
    fight: str
    seats: Mapping[str, str]
    ships: Mapping[str, str]
    """Their tokens. Seats and ships go by their English names."""
    actors: Mapping[_Words, str]


def deploy(stage: Stagehand) -> Ambush:
    stage.do("settings.update", values={"npcs_answer": True})
    seats = {one.name: stage.player(stage.words(*one.name)) for one in (_ACE, _SMUGGLER)}
    seats[_MYSTIC.name] = seats[_SMUGGLER.name]
    actors = {one.name: _enrol(stage, one, seats.get(one.name)) for one in _PEOPLE}

    orbit = _scene(stage, ("High orbit", "Orbite haute"), distance=100, grid_shown=False)
    ships = {
        one.name[0]: _launch(stage, orbit, one, actors, seats.get(one.pilot.name)) for one in _FLEET
    }
    fight = stage.do("encounter.create", scene=orbit, kind="space", tokens=[*ships.values()])["id"]
    stage.do("scene.activate", id=orbit)
    return Ambush(fight, {en: seat for (en, _), seat in seats.items()}, ships, actors)


def build(stage: Stagehand) -> None:
    actors = deploy(stage).actors
    outside = _scene(stage, ("Spacewalk", "Sortie dans le vide"))
    for person, place in _ON_FOOT:
        stage.do("actor.place", id=actors[person.name], scene=outside, **place)
    stage.do("chat.send", text=f"/w gm {stage.words(*_ADVICE)}")


def _scene(stage: Stagehand, name: _Words, **traits: object) -> str:
    look = {"width": 30, "height": 20, "picture": stage.picture("space")}
    id: str = stage.do("scene.create", name=stage.words(*name), **look, **traits)["id"]
    return id


def _actor(stage: Stagehand, kind: str, one: _Person | _Craft, **traits: object) -> str:
    look = {"name": stage.words(*one.name), "picture": stage.picture(one.picture)}
    id: str = stage.do("actor.create", kind=kind, sharing="all", **look, **traits)["id"]
    return id


def _enrol(stage: Stagehand, person: _Person, seat: str | None) -> str:
    values = {
        **{f"{key}_roll": roll for key, roll in zip(CHARACTERISTICS, person.rolls, strict=True)},
        "profession": stage.words(*person.profession),
        "accomplished": person.accomplished,
        "personality_points": 5 if seat else 0,
    }
    actor = _actor(stage, "character", person, owner=seat, values=values)
    skills: dict[_Words, str] = {}
    for line in person.lines:
        typed = dict(line.values)
        typed |= {"skill": skills[line.skill]} if line.skill else {}
        typed |= {"effect": stage.words(*line.effect)} if line.effect else {}
        name = stage.words(*line.name)
        added = stage.do("item.add", actor=actor, kind=line.kind, name=name, values=typed)
        skills.setdefault(line.name, added["id"])
    return actor


def _launch(
    stage: Stagehand, scene: str, craft: _Craft, actors: Mapping[_Words, str], seat: str | None
) -> str:
    """Its token's id."""
    manned = {_TURRET: {"gunner": actors[craft.gunner.name]}} if craft.gunner else {}
    guns = [
        {"kind": "gun", "name": stage.words(*name), "values": {**values, **manned.get(name, {})}}
        for name, values in craft.guns.items()
    ]
    values = {**craft.values, "pilot": actors[craft.pilot.name]}
    actor = _actor(stage, "ship", craft, owner=seat, size=craft.size, values=values, items=guns)
    x, y, facing = craft.pose
    token: str = stage.do("actor.place", id=actor, scene=scene, x=x, y=y, linked=True)["ids"][0]
    stage.do("token.update", id=token, facing=facing)
    return token
