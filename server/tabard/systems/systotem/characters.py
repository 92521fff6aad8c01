"""The character sheets (fiches): that of a human, and that of any other creature."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tabard.rules import (
    Boxes,
    Gauge,
    Phrase,
    Scalar,
    Sheet,
    Subject,
    action,
    duration,
    forms,
    group,
    word,
)
from tabard.systems.systotem.degeneration import MAX_STAGE, DegenerationStage, weakened_rank
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.skills import CreatureSkill, Skill, SkillUse, Speciality, Weapon
from tabard.systems.systotem.totems import (
    MAX_HUMAN_RANK,
    MAX_RANK,
    TOTEMS,
    Keywords,
    Totem,
    totem_name,
)
from tabard.systems.systotem.wounds import BOXES, Health, wound_track


def _rank(totem: Totem, highest: int = MAX_HUMAN_RANK) -> Any:
    return forms.integer(1, 0, highest, label=f"totem.{totem}")


class Character(Sheet, Keywords):
    """The sheet of a human: totems, skills, health and degeneration."""

    key = "character"
    for_players = True
    item_kinds = (Skill, Speciality, Weapon, DegenerationStage)
    layout = (
        group("totems", *(k for totem in TOTEMS for k in (totem, f"{totem}_keywords")), wide=True),
        group("health", "boxes", "damage", "bleeding", "knocked_out", actions=["hurt"]),
        group("skills", items=Skill, actions=["call"]),
        group("spirit", "spirit", "spirit_max", items=Speciality),
        group("combat", "initiative", "attack_threshold", items=Weapon),
        group("medicine", actions=["stabilise", "start_healing", "treat"], wide=True),
        group(
            "care",
            *("outlook", "medicine_penalty", "healing", "resting", "treated"),
            *("care_time", "care_equipment"),
        ),
        group(
            "chindi",
            "degeneration",
            "symptoms",
            "weakened",
            items=DegenerationStage,
            actions=["chindi"],
        ),
    )

    eagle: int = _rank("eagle")
    wolf: int = _rank("wolf")
    tortoise: int = _rank("tortoise")
    raven: int = _rank("raven")
    bear: int = _rank("bear")
    spider: int = _rank("spider")
    coyote: int = _rank("coyote")
    owl: int = _rank("owl")
    spirit: int = forms.integer(0, 0, 99)
    spirit_max: int = forms.integer(0, 0, 99)
    initiative: str = forms.formula()
    attack_threshold: int = forms.integer(10, 0, 999, gm_only=True)
    damage: int = forms.integer(0, 0, 999)
    bleeding: bool = forms.switch(gm_only=True)
    knocked_out: bool = forms.switch(gm_only=True)
    healing: bool = forms.switch(gm_only=True)
    resting: bool = forms.switch(True)
    rested: int = forms.integer(0, 0, BOXES[-1].rest, gm_only=True)
    treated: bool = forms.switch(gm_only=True)
    care_time: int = forms.integer(0, -99, 99, gm_only=True)
    care_equipment: int = forms.integer(0, -99, 99, gm_only=True)
    degeneration: int = forms.integer(0, 0, MAX_STAGE, gm_only=True)

    @classmethod
    def starting(cls, settings: Mapping[str, Scalar]) -> Mapping[str, Scalar]:
        threshold = HouseRules.read(settings).usual_attack_threshold
        return {**Keywords.read(settings).plain(), "attack_threshold": threshold}

    def totem(self, totem: Totem) -> int:
        """Return a totem's rank, less the penalties of degeneration."""
        return weakened_rank(totem, getattr(self, totem), self.stages)

    def is_weakened(self, totem: Totem) -> bool:
        return bool(self.totem(totem) < getattr(self, totem))

    def skill_for(self, use: SkillUse) -> Skill | None:
        """Return the best skill that is marked for that use, if there is any."""
        marked = (skill for skill in self.items(Skill) if getattr(skill, use))
        return max(marked, key=lambda skill: skill.level, default=None)

    @property
    def stages(self) -> list[DegenerationStage]:
        return [
            stage for stage in self.items(DegenerationStage) if stage.stage <= self.degeneration
        ]

    @property
    def health(self) -> Health:
        return Health(self.damage, self.settings(HouseRules).box_points, self.rested)

    @property
    def is_bleeding(self) -> bool:
        return self.bleeding and self.health.is_wounded

    @property
    def is_recovering(self) -> bool:
        return self.healing and self.resting and self.health.is_wounded and not self.bleeding

    @property
    def boxes(self) -> Boxes:
        return wound_track(self.health.box_points).boxes(self.damage)

    @property
    def medicine_penalty(self) -> int:
        return self.health.medicine_penalty

    @property
    def outlook(self) -> Phrase:
        """Describe what the passing of time will do to the character's health."""
        health = self.health
        if not health.is_wounded:
            return word("outlook.dead" if health.is_dead else "outlook.unhurt")
        if self.bleeding:
            return word("outlook.bleeding", time=duration(health.fatal_points))
        if self.is_recovering:
            return word("outlook.recovering", time=duration(health.rest_needed))
        return word("outlook.restless" if self.healing else "outlook.stable")

    @property
    def symptoms(self) -> Phrase:
        return word("symptoms.first" if self.degeneration else "symptoms.none")

    @property
    def weakened(self) -> Phrase | str:
        ranks = tuple(
            word("ranked", totem=totem_name(totem), rank=self.totem(totem))
            for totem in TOTEMS
            if self.is_weakened(totem)
        )
        return Phrase(key="weakened", values={"totems": ranks}) if ranks else ""

    def derived(self) -> dict[str, Any]:
        """Add the totems to the derived values, so that `@bear` follows degeneration too."""
        return super().derived() | {str(totem): self.totem(totem) for totem in TOTEMS}

    def gauges(self) -> list[Gauge]:
        return [
            Gauge("damage", self.health.capacity, "#f0706a", follows=False, counts_harm=True),
            Gauge("spirit", self.spirit_max, "#b79cff"),
        ]

    def statuses(self) -> list[str]:
        if self.health.is_dead:
            return ["dead"]
        return ["bleeding"] * self.is_bleeding + ["knocked_out"] * self.knocked_out

    @property
    def is_out(self) -> bool:
        return self.health.is_dead or self.knocked_out

    @property
    def is_stuck(self) -> bool:
        return self.is_out


class Creature(Character):
    """The sheet of a beast or a spirit, whose ranks may exceed the human limit."""

    key = "creature"
    glyph = "paw"
    for_players = False
    item_kinds = (CreatureSkill, Speciality, Weapon, DegenerationStage)

    eagle: int = _rank("eagle", MAX_RANK)
    wolf: int = _rank("wolf", MAX_RANK)
    tortoise: int = _rank("tortoise", MAX_RANK)
    raven: int = _rank("raven", MAX_RANK)
    bear: int = _rank("bear", MAX_RANK)
    spider: int = _rank("spider", MAX_RANK)
    coyote: int = _rank("coyote", MAX_RANK)
    owl: int = _rank("owl", MAX_RANK)


SHEETS = (Character, Creature)
character_action = partial(action, sheets=SHEETS, encounter="combat", outside=True)
"""The decorator for what a character can do both in a combat and outside one."""


def is_dead(who: Subject) -> bool:
    """Tell whether a character is dead, by their wounds or by the GM's mark on their token."""
    return who.has_condition("dead") or who.read(Character).health.is_dead
