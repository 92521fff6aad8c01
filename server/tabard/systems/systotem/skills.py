"""Skills (compétences), specialities and weapons. The source lists none: all are typed in."""

from typing import TYPE_CHECKING, ClassVar, Literal, cast

from tabard.rules import Item, forms
from tabard.systems.systotem.pools import Pool
from tabard.systems.systotem.totems import HIGHEST_RANK, HUMAN_RANK, Totem

if TYPE_CHECKING:
    from tabard.systems.systotem.characters import Character

Use = Literal["for_dodging", "for_medicine"]


class Skill(Item):
    key = "skill"
    derived = ("pool",)
    presets: ClassVar = {
        "medicine": {"for_medicine": True, "totem": "owl"},
        "dodge": {"for_dodging": True, "totem": "coyote"},
    }

    level: int = forms.integer(1, 0, HUMAN_RANK)
    totem: Totem = forms.choice("eagle", label="field.usual_totem")
    for_dodging: bool = forms.switch()
    for_medicine: bool = forms.switch()

    @property
    def pool(self) -> str:
        character = cast("Character", self.holder)
        pool = Pool(self.level, character.health.degree.penalty)
        return f"{pool.formula}{'/2' * pool.halved}+{character.totem(self.totem)}"

    @property
    def worth(self) -> float:
        return self.level


class InhumanSkill(Skill):
    level: int = forms.integer(1, 0, HIGHEST_RANK)


class Speciality(Item):
    key = "speciality"

    bonus: int = forms.integer(1, 1, 20)

    @property
    def worth(self) -> float:
        return self.bonus


class Weapon(Item):
    key = "weapon"

    damage: str = forms.formula("1d6")
    skill: str | None = forms.item("skill")
    speciality: str | None = forms.item("speciality")
