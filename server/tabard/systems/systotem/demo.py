"""The demo world: two witnesses on their way to a hearing, and the men sent to stop them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tabard.rules import HOUR, Demo, Stagehand, Translation
from tabard.systems.systotem.totems import TOTEMS, Totem


@dataclass(frozen=True, slots=True)
class _DemoCharacter:
    name: Translation
    picture: str
    about: Translation
    place: tuple[float, float]
    totems: tuple[int, int, int, int, int, int, int, int]
    initiative: int
    skills: Mapping[Translation, tuple[int, Totem]]
    weapons: Mapping[Translation, str]
    """Each weapon's damage formula. All are used with the brawling skill."""
    specialities: Mapping[Translation, int] = field(default_factory=dict)
    spirit: int = 0
    played: bool = False
    count: int = 1


_KEYWORDS: dict[Totem, Translation] = {
    "eagle": ("Sight, precision", "Vue, précision"),
    "wolf": ("Loyalty, leadership", "Loyauté, autorité"),
    "tortoise": ("Endurance, calm", "Endurance, calme"),
    "raven": ("Speech, memory", "Parole, mémoire"),
    "bear": ("Strength, courage", "Force, courage"),
    "spider": ("Craft, patience", "Adresse, patience"),
    "coyote": ("Speed, cunning", "Vivacité, ruse"),
    "owl": ("Knowledge, insight", "Savoir, intuition"),
}
_BRAWL = ("Brawling", "Bagarre")
_DODGE = ("Dodge", "Esquive")
_MEDICINE = ("Knowledge: Medicine", "Connaissance : Médecine")
_DRIVING = ("Driving", "Conduite")
_FISTS = ("Fists", "Poings")
_USES: dict[Translation, dict[str, bool]] = {
    _DODGE: {"for_dodging": True},
    _MEDICINE: {"for_medicine": True},
}

_PEOPLE = (
    _DemoCharacter(
        ("Wes Arlen", "Wes Arlen"),
        "tracker",
        (
            "Wildlife biologist for his nation. The coyotes that he follows by radio stopped"
            " drinking below the mine, so he sampled the creek. He boxed at university, badly.",
            "Biologiste au service de sa nation. Les coyotes qu’il suit par radio ne buvaient plus"
            " en aval de la mine : il a prélevé l’eau. Il a boxé à la fac, sans gloire.",
        ),
        (17.5, 9.5),
        (3, 1, 2, 1, 2, 2, 3, 2),
        9,
        {
            _BRAWL: (2, "bear"),
            _DODGE: (2, "coyote"),
            ("Fieldwork", "Travail de terrain"): (3, "eagle"),
            _DRIVING: (1, "spider"),
        },
        {("Tyre iron", "Démonte-pneu"): "1d6+2", _FISTS: "1d4"},
        {("Desert wildlife", "Faune du désert"): 2},
        spirit=4,
        played=True,
    ),
    _DemoCharacter(
        ("Lena Corvel", "Lena Corvel"),
        "medic",
        (
            "Doctor at the reservation’s clinic, after six years of city emergency rooms. Tomorrow"
            " she testifies, with three years of case notes. She would rather be asleep.",
            "Médecin du dispensaire de la réserve, après six ans d’urgences en ville. Elle témoigne"
            " demain, trois ans de dossiers à l’appui. Elle préférerait dormir.",
        ),
        (15.5, 8.5),
        (2, 2, 2, 3, 1, 2, 2, 3),
        6,
        {
            _MEDICINE: (3, "owl"),
            ("Persuasion", "Persuasion"): (2, "raven"),
            _DODGE: (1, "coyote"),
            _BRAWL: (1, "bear"),
        },
        {("Heavy torch", "Lampe torche"): "1d6"},
        {("Emergency care", "Urgences"): 2},
        spirit=5,
        played=True,
    ),
    _DemoCharacter(
        ("Biker", "Motard"),
        "biker",
        (
            "Paid to frighten people. He rides off once it hurts.",
            "Payé pour faire peur. Il décampe dès que ça fait mal.",
        ),
        (19.5, 10.5),
        (1, 1, 1, 1, 2, 1, 2, 1),
        7,
        {_BRAWL: (1, "bear"), _DRIVING: (2, "spider")},
        {("Chain", "Chaîne"): "1d6+1"},
        spirit=1,
        count=2,
    ),
    _DemoCharacter(
        ("Royce Halder", "Royce Halder"),
        "foreman",
        (
            "The mine’s foreman. He wants the samples, and fears for forty jobs.",
            "Contremaître de la mine. Il veut les échantillons, et craint pour quarante emplois.",
        ),
        (20.5, 6.5),
        (1, 2, 3, 2, 3, 1, 1, 1),
        4,
        {_BRAWL: (2, "bear"), ("Intimidation", "Intimidation"): (2, "wolf")},
        {("Pick handle", "Manche de pioche"): "1d8+1"},
        spirit=2,
    ),
)
_SETTINGS = {"npcs_answer": True, "usual_attack_threshold": 14}
_DUSK = 19 * HOUR + 30
_BY_THE_BIKES = {"x": 22.5, "y": 9.5}
_OPENING = (
    "Dusk, at the last filling station before town. Wes and Lena are taking their nation’s water"
    " samples to tomorrow’s hearing. The mine’s foreman is waiting at the pumps, with company.",
    "Au crépuscule, la dernière station-service avant la ville. Wes et Lena portent à l’audience"
    " de demain les échantillons d’eau de leur nation. Le contremaître de la mine les attend aux"
    " pompes, et il n’est pas seul.",
)
_ADVICE = (
    "Send the players their links, then press the button above the map. After the brawl, move the"
    " clock on: wounds bleed by the minute until Lena stabilises them. She can then treat them and"
    " start their healing, and a few days at the camp do the rest.",
    "Envoyez leurs liens aux joueurs, puis suivez le bouton au-dessus de la carte. Après la"
    " bagarre, avancez l’horloge : les blessures saignent à chaque minute tant que Lena ne les a"
    " pas stabilisées. Elle peut ensuite les soigner et lancer leur guérison ; quelques jours au"
    " campement feront le reste.",
)


def _build(stage: Stagehand) -> None:
    keywords = {f"{totem}_keywords": stage.words(*words) for totem, words in _KEYWORDS.items()}
    stage.do("settings.update", values=_SETTINGS | keywords)
    scene = stage.create_scene(("Filling station", "Station-service"), "roadside")
    tokens = []
    for person in _PEOPLE:
        tokens += stage.place(_create_actor(stage, person), scene, person.place, person.count)
    stage.do("token.move", id=tokens[-2], **_BY_THE_BIKES)
    stage.do("encounter.create", scene=scene, kind="combat", tokens=tokens)
    stage.do("scene.activate", id=scene)
    stage.do("clock.advance", minutes=_DUSK)
    stage.do("chat.send", text=stage.words(*_OPENING))
    stage.advise(*_ADVICE)


def _create_actor(stage: Stagehand, person: _DemoCharacter) -> str:
    totems = zip(TOTEMS, person.totems, strict=True)
    actor: str = stage.create_actor(
        "character",
        person.name,
        person.picture,
        played=person.played,
        notes=stage.words(*person.about),
        sharing="all",
        values=dict(totems, spirit_max=person.spirit, initiative=str(person.initiative)),
    )["id"]

    def add(kind: str, name: Translation, **values: object) -> object:
        named = stage.words(*name)
        return stage.do("item.add", actor=actor, kind=kind, name=named, values=values)["id"]

    skills = {
        skill: add("skill", skill, level=level, totem=totem, **_USES.get(skill, {}))
        for skill, (level, totem) in person.skills.items()
    }
    for speciality, bonus in person.specialities.items():
        add("speciality", speciality, bonus=bonus)
    for weapon, damage in person.weapons.items():
        add("weapon", weapon, damage=damage, skill=skills[_BRAWL])
    return actor


ROADSIDE = Demo("roadside", "medicine", "tabard.systems.systotem", _build)
