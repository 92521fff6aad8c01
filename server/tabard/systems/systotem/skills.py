"""Skills (compétences), specialities and weapons. The source lists none: all are typed in."""

from typing import TYPE_CHECKING, ClassVar, Literal, cast

from tabard.rules import Item, forms
from tabard.systems.systotem.dice_pools import DicePool
from tabard.systems.systotem.totems import MAX_HUMAN_RANK, MAX_RANK, Totem

if TYPE_CHECKING:
    from tabard.systems.systotem.characters import Character

SkillUse = Literal["for_dodging", "for_medicine"]


class Skill(Item):
    """A human's skill, with its level and its usual totem."""

    key = "skill"
    derived = ("pool",)
    presets: ClassVar = {
        "medicine": {"for_medicine": True, "totem": "owl"},
        "dodge": {"for_dodging": True, "totem": "coyote"},
    }

    level: int = forms.integer(1, 0, MAX_HUMAN_RANK)
    totem: Totem = forms.choice("eagle", label="field.usual_totem")
    for_dodging: bool = forms.switch()
    for_medicine: bool = forms.switch()

    @property
    def pool(self) -> str:
        character = cast("Character", self.holder)
        pool = DicePool(self.level, character.health.degree.penalty)
        return f"{pool.formula}{'/2' * pool.halved}+{character.totem(self.totem)}"

    @property
    def worth(self) -> float:
        return self.level


class CreatureSkill(Skill):
    """A creature's skill, whose level may exceed the human limit."""

    level: int = forms.integer(1, 0, MAX_RANK)


class Speciality(Item):
    """A speciality (spécialité), which adds its bonus to the tests that it applies to."""

    key = "speciality"

    bonus: int = forms.integer(1, 1, 20)

    @property
    def worth(self) -> float:
        return self.bonus


class Weapon(Item):
    """A weapon, with its damage and the skill and speciality that it is used with."""

    key = "weapon"

    damage: str = forms.formula("1d6")
    skill: str | None = forms.item("skill")
    speciality: str | None = forms.item("speciality")
