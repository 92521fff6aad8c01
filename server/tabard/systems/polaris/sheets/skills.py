"""Skills (compétences). The source has no list: each is typed in, with its level and mastery."""

from typing import ClassVar, Literal, get_args

from tabard.rules import Item, forms

SkillUse = Literal[
    "general", "melee", "shooting", "stealth", "endurance", "hacking", "cryptography", "locks",
    "explosives", "disguise", "shapeshifting", "emotions", "pain",
]  # fmt: skip
"""The uses for which the rules call for a skill by themselves."""

UNTRAINED: dict[SkillUse, str] = {
    "melee": "coordination",
    "shooting": "coordination",
    "endurance": "constitution",
    "cryptography": "intelligence",
    "locks": "intelligence",
    "explosives": "intelligence",
    "disguise": "presence",
    "pain": "will",
}
"""The uses that can be tried without the skill, and the attribute whose half stands in."""


class Skill(Item):
    """A skill on a sheet, with its level and its mastery."""

    key = "skill"
    presets: ClassVar = {
        **{use: {"use": use} for use in get_args(SkillUse) if use != "general"},
        "sign_language": {},
    }

    level: int = forms.integer(10, 0, 99)
    mastery: int = forms.integer(0, 0, 99)
    use: SkillUse = forms.choice("general")

    @property
    def worth(self) -> int:
        return self.level
