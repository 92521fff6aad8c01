"""Skills (compétences). The source has no list: each is typed in, with its level and mastery."""

from collections.abc import Mapping
from typing import ClassVar, Literal, get_args

from tabard.rules import Item, Scalar, forms

Use = Literal[
    "general", "melee", "shooting", "stealth", "endurance", "hacking", "cryptography", "locks",
    "explosives", "disguise", "shapeshifting", "emotions", "pain",
]  # fmt: skip
"""What the rules call for by themselves."""

UNTRAINED: dict[Use, str] = {
    "melee": "coordination",
    "shooting": "coordination",
    "endurance": "constitution",
    "cryptography": "intelligence",
    "locks": "intelligence",
    "explosives": "intelligence",
    "disguise": "presence",
    "pain": "will",
}
"""What can be tried without the skill, at half of which attribute."""


class Skill(Item):
    key = "skill"
    presets: ClassVar[Mapping[str, Mapping[str, Scalar]]] = {
        **{use: {"use": use} for use in get_args(Use) if use != "general"},
        "sign_language": {},
    }

    level: int = forms.integer(10, 0, 99)
    mastery: int = forms.integer(0, 0, 99)
    use: Use = forms.choice("general")

    @property
    def worth(self) -> int:
        return self.level
