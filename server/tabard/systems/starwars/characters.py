"""The character sheet (fiche de personnage), and the scores that it gives."""

from typing import Any, ClassVar

from tabard.rules import Degree, Gauge, Number, Phrase, Sheet, Subject, forms, group, word
from tabard.systems.starwars.gear import Armour, Power, Weapon
from tabard.systems.starwars.skills import ROOTS, USES, Root, Skill, SkillUse
from tabard.systems.starwars.wounds import COMA, DEAD, health

CHARACTERISTICS = ("body", "dexterity", "perception", "mind", "charisma", "power")
UNROLLED = 0


def _roll_field() -> Any:
    return forms.integer(UNROLLED, UNROLLED, 10, gm_only=True)


def _adjustment_field() -> Any:
    return forms.integer(0, -20, 20)


def _characteristic(key: str) -> Any:
    return property(
        lambda sheet: max(getattr(sheet, f"{key}_roll") + getattr(sheet, f"{key}_adjustment"), 1)
    )


def _root(key: Root) -> Any:
    return property(lambda sheet: sheet.root(key))


class Character(Sheet):
    """The sheet of a player character or an NPC."""

    key = "character"
    for_players = True
    item_kinds = (Skill, Weapon, Armour, Power)
    layout = (
        group("characteristics", *CHARACTERISTICS, actions=["create"]),
        group("health", "life", "life_max", "state", "wound_penalty", "defence", "damage_bonus"),
        group("origins", "species", "profession"),
        group("adjustments", *(f"{key}_adjustment" for key in CHARACTERISTICS)),
        group("roots", *ROOTS, wide=True),
        group("skills", "personality_points", items=Skill, actions=["reward"], wide=True),
        group("weapons", items=Weapon, wide=True),
        group("armour", items=Armour, wide=True),
        group("force", "force_points", "force_max", "accomplished", items=Power, wide=True),
        group("rolls", *(f"{key}_roll" for key in CHARACTERISTICS), wide=True),
    )

    body_roll: int = _roll_field()
    dexterity_roll: int = _roll_field()
    perception_roll: int = _roll_field()
    mind_roll: int = _roll_field()
    charisma_roll: int = _roll_field()
    power_roll: int = _roll_field()
    species: str = forms.line()
    profession: str = forms.line()
    body_adjustment: int = _adjustment_field()
    dexterity_adjustment: int = _adjustment_field()
    perception_adjustment: int = _adjustment_field()
    mind_adjustment: int = _adjustment_field()
    charisma_adjustment: int = _adjustment_field()
    power_adjustment: int = _adjustment_field()
    life: int = forms.integer()
    force_points: int = forms.integer(0, 0, 999)
    personality_points: int = forms.integer(0, 0, 9999, gm_only=True)
    accomplished: bool = forms.switch(gm_only=True)

    body: ClassVar[int] = _characteristic("body")
    dexterity: ClassVar[int] = _characteristic("dexterity")
    perception: ClassVar[int] = _characteristic("perception")
    mind: ClassVar[int] = _characteristic("mind")
    charisma: ClassVar[int] = _characteristic("charisma")
    power: ClassVar[int] = _characteristic("power")

    combat: ClassVar[int] = _root("combat")
    movement: ClassVar[int] = _root("movement")
    science: ClassVar[int] = _root("science")
    stealth: ClassVar[int] = _root("stealth")
    senses: ClassVar[int] = _root("senses")
    arts: ClassVar[int] = _root("arts")
    technique: ClassVar[int] = _root("technique")
    relations: ClassVar[int] = _root("relations")
    force: ClassVar[int] = _root("force")

    @property
    def life_max(self) -> int:
        return 4 * self.body

    @property
    def force_max(self) -> int:
        return 4 * self.power

    @property
    def damage_bonus(self) -> int:
        return self.body // 3

    @property
    def defence(self) -> int:
        """Return the defence bonus (bonus défensif)."""
        return self.dexterity // 3

    @property
    def protection(self) -> int:
        return sum(armour.protection for armour in self.items(Armour) if armour.worn)

    @property
    def health(self) -> Degree:
        return health(self.life, self.life_max)

    @property
    def state(self) -> Phrase:
        return self.health.label

    @property
    def wound_penalty(self) -> int:
        return self.health.penalty

    @property
    def is_out(self) -> bool:
        return self.health in (COMA, DEAD)

    def root(self, key: Root) -> int:
        """Return a root's score: the mean of its characteristics."""
        values: list[int] = [getattr(self, characteristic) for characteristic in ROOTS[key]]
        return sum(values) // len(values)

    def gauges(self) -> list[Gauge]:
        return [Gauge("life", self.life_max), Gauge("force_points", self.force_max, "#b79cff")]

    def statuses(self) -> list[str]:
        return [self.health.key] if self.is_out else []


def score_terms(who: Subject, root: Root, skill: Skill | None = None) -> list[Number]:
    """List the terms that add up to a score. A skill's own root replaces `root`."""
    sheet, base = who.read(Character), skill.base if skill else root
    named = {"key": "root", "label": word(f"field.{base}")}
    return [
        who.number(sheet.root(base)).model_copy(update=named),
        who.number(skill.bonus if skill else 0).called("mastery", signed=True),
        who.number(sheet.wound_penalty).called("wounds", signed=True),
    ]


def score_terms_for(who: Subject, use: SkillUse) -> list[Number]:
    """List a score's terms with the best skill that is marked for that use, if there is any."""
    skills = (skill for skill in who.sheet.items(Skill) if skill.use == use)
    return score_terms(who, USES[use], max(skills, key=lambda skill: skill.mastery, default=None))
