"""Skills (compétences): each under a root (racine), with a degree of mastery (DM)."""

from typing import TYPE_CHECKING, ClassVar, Literal, cast

from tabard.rules import Item, forms

if TYPE_CHECKING:
    from tabard.systems.starwars.characters import Character

Root = Literal[
    "combat", "movement", "science", "stealth", "senses", "arts", "technique", "relations", "force"
]
ROOTS: dict[Root, tuple[str, ...]] = {
    "combat": ("body", "dexterity", "perception"),
    "movement": ("body", "dexterity"),
    "science": ("mind",),
    "stealth": ("dexterity", "perception"),
    "senses": ("perception",),
    "arts": ("mind", "perception"),
    "technique": ("dexterity",),
    "relations": ("mind", "charisma"),
    "force": ("power",),
}
"""The characteristics that each root is the mean of."""

SkillUse = Literal["free", "dodge", "parry", "piloting", "gunnery"]
USES: dict[SkillUse, Root] = {
    "dodge": "movement",
    "parry": "combat",
    "piloting": "technique",
    "gunnery": "combat",
}
"""The root of each test that the rules call for themselves, whatever its skill is named."""

MASTERY_COSTS = {1: 1, 2: 4, 3: 10, 4: 15, 5: 20}
"""The cost of each degree in personality points (PP), from the degree below."""
POINTS_PER_DEGREE = 2


class Skill(Item):
    """A skill on a character's sheet."""

    key = "skill"
    derived = ("score", "next_cost")
    presets: ClassVar = {use: {"use": use, "root": root} for use, root in USES.items()}

    use: SkillUse = forms.choice("free")
    root: Root = forms.choice("combat", "field", when=("use", ("free",)))
    mastery: Literal[0, 1, 2, 3, 4, 5] = forms.choice(0, gm_only=True)

    @property
    def base(self) -> Root:
        return USES.get(self.use, self.root)

    @property
    def bonus(self) -> int:
        return POINTS_PER_DEGREE * self.mastery

    @property
    def score(self) -> int:
        character = cast("Character", self.holder)
        return character.root(self.base) + self.bonus + character.wound_penalty

    @property
    def next_cost(self) -> int | str:
        return MASTERY_COSTS.get(self.mastery + 1, "–")

    @property
    def worth(self) -> float:
        return self.score
