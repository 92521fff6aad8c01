"""The character sheet (feuille de personnage), and its destiny points (points de destin)."""

from typing import Any, get_args

from tabard.rules import Gauge, Phrase, Play, Sheet, Subject, World, forms, group, word
from tabard.systems.empire.skills import Characteristic, Skill

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
MIN_CHARACTERISTIC, MAX_CHARACTERISTIC = 2, 12
MAX_DESTINY = 9999


def _characteristic() -> Any:
    return forms.integer(7, MIN_CHARACTERISTIC, MAX_CHARACTERISTIC)


class Character(Sheet):
    """The sheet of a player character or an NPC."""

    key = "character"
    for_players = True
    item_kinds = (Skill,)
    layout = (
        group("characteristics", *CHARACTERISTICS),
        group("destiny", "destiny", "age", "survival", actions=["rest"]),
        group("skills", items=Skill, actions=["unskilled_test", "train"], wide=True),
        group("identity", "profession", "homeworld", wide=True),
    )

    strength: int = _characteristic()
    endurance: int = _characteristic()
    dexterity: int = _characteristic()
    willpower: int = _characteristic()
    charm: int = _characteristic()
    intelligence: int = _characteristic()
    age: int = forms.integer(25, 1, 999)
    profession: str = forms.line()
    homeworld: str = forms.line()
    destiny: int = forms.integer(0, 0, MAX_DESTINY, gm_only=True)
    in_play: bool = forms.switch(gm_only=True)
    """Whether creation is over. Until then, destiny follows the characteristics."""

    @property
    def innate_destiny(self) -> int:
        return sum(getattr(self, key) for key in CHARACTERISTICS)

    @property
    def at_risk(self) -> bool:
        """Tell whether the character owes survival rolls."""
        return self.destiny < self.age

    @property
    def survival(self) -> Phrase:
        return word("survival.due" if self.at_risk else "survival.spared")

    def gauges(self) -> list[Gauge]:
        follows = not self.in_play
        return [Gauge("destiny", self.innate_destiny, "#e8b04b", follows=follows, capped=False)]


def bring_into_play(play: Play, who: Subject, **values: int) -> None:
    """Mark a character's creation as over, and set the given fields."""
    if values or not who.read(Character).in_play:
        play.edit(who, in_play=True, **values)


def all_characters(world: World) -> list[Subject]:
    """List every character.

    A player's own is taken off the map, so that they are told even if its token is hidden.
    """
    return [
        world.without_token(who) if who.sheet.is_pc and not who.is_copy else who
        for who in world.actors(Character)
    ]
