"""What an intrusion remembers: the levels of the computer's defences, and each hacker's."""

from dataclasses import dataclass
from typing import Literal

from tabard.rules import (
    Encounter,
    Form,
    Line,
    Model,
    Number,
    Play,
    Refusal,
    Reserve,
    Secret,
    Subject,
    World,
    forms,
    say,
)
from tabard.systems.polaris.resolution import Score, half_term
from tabard.systems.polaris.sheets.characters import Character
from tabard.systems.polaris.sheets.computers import Computer
from tabard.systems.polaris.sheets.programs import best_level

Layer = Literal["mask", "shield", "foothold"]
LAYERS: tuple[Layer, ...] = ("mask", "shield", "foothold")
"""A hacker's protections, in the order in which the security wears them down."""


class IntrusionSetup(Form):
    """The form that says whether the players see the computer's levels."""

    levels_shown: bool = forms.switch(True)


class HackerState(Model):
    """What is left of a hacker's programs and foothold, and how they left, if they have."""

    offensive: Reserve
    mask: Reserve
    shield: Reserve
    foothold: Reserve
    """The hacker's virtual Hacking level (Piratage virtuel)."""
    exit: Literal["ejected", "left"] | None = None

    def layer(self, key: Layer) -> Reserve:
        reserve: Reserve = getattr(self, key)
        return reserve

    @property
    def exposed(self) -> Layer:
        """Return the layer that the security attacks next."""
        return next((key for key in LAYERS if not self.layer(key).is_spent), "foothold")


class Defences(Model):
    """What is left of the computer's security and alarm, and whether the alarm has sounded."""

    security: Reserve
    alarm: Reserve
    sounded: bool = False


class _HackerMemory(Model):
    run: HackerState | None = None


class _EncounterMemory(Model):
    defences: Defences | None = None


@dataclass(frozen=True, slots=True)
class Host:
    """The computer under attack."""

    computer: Subject
    encounter: Encounter
    defences: Defences

    @property
    def secret_holder(self) -> Subject | None:
        """Return whose sheet keeps the levels secret, or None if the GM shows them."""
        return None if IntrusionSetup.read(self.encounter.values).levels_shown else self.computer

    @property
    def secret(self) -> Secret:
        return self.secret_holder.secret if self.secret_holder else ()

    @property
    def score(self) -> Score:
        level = Number(value=self.defences.security.left, secret=self.secret).called("security")
        generation = Number(value=self.computer.read(Computer).generation, secret=self.secret)
        return Score.plain(level, self.secret_holder).plus(half_term("generation", generation))

    def update(self, play: Play, **changes: object) -> None:
        defences = self.defences.model_copy(update=changes)
        play.remember(self.encounter, _EncounterMemory(defences=defences))


def find_host(world: World, encounter: Encounter) -> Host | None:
    """Find the computer under attack. Until the intrusion begins, its levels are the sheet's."""
    if not (found := world.fighters(encounter, Computer)):
        return None
    sheet, now = found[0].read(Computer), world.encounter(encounter.id) or encounter
    whole = Defences(security=Reserve.of(sheet.security), alarm=Reserve.of(sheet.alarm))
    return Host(found[0], now, now.recall(_EncounterMemory).defences or whole)


def host_of(world: World, encounter: Encounter) -> Host:
    """Return the computer under attack, or refuse if there is none."""
    if (host := find_host(world, encounter)) is None:
        raise Refusal("target_not_found")
    return host


def hackers(world: World, encounter: Encounter) -> list[Subject]:
    """List the combatants who have the Hacking skill. The others only watch."""
    return [fighter for fighter in world.fighters(encounter) if _hacking_level(fighter)]


def intruders(world: World, encounter: Encounter) -> list[Subject]:
    """List the hackers who are still in the system."""
    return [
        hacker
        for hacker in hackers(world, encounter)
        if not hacker.is_out and not hacker_state(hacker).exit
    ]


def hacker_state(hacker: Subject) -> HackerState:
    """Return a hacker's remembered levels, or else those of their sheet."""
    sheet = hacker.sheet
    return hacker.recall(_HackerMemory).run or HackerState(
        offensive=Reserve.of(best_level(sheet, "offensive")),
        mask=Reserve.of(best_level(sheet, "mask")),
        shield=Reserve.of(best_level(sheet, "shield")),
        foothold=Reserve.of(_hacking_level(hacker)),
    )


def update_hacker_state(play: Play, hacker: Subject, **changes: object) -> None:
    run = hacker_state(play.fresh(hacker)).model_copy(update=changes)
    play.remember(hacker, _HackerMemory(run=run))


def level_line(key: str, before: Reserve, after: Reserve, secret: Secret) -> Line:
    """Return the line that says how a level has moved, which is as secret as the level."""
    values = {"before": before.left, "after": after.left}
    text = say("falls" if after != before else "stays", what=say(f"meter.{key}"), **values)
    return Line(text, secret=secret)


def _hacking_level(who: Subject) -> int:
    skill = who.sheet.skill_for("hacking") if isinstance(who.sheet, Character) else None
    return skill.level if skill else 0
