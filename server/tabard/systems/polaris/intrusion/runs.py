"""What an intrusion remembers: the levels of the system, and those of each hacker's run."""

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
from tabard.systems.polaris.sheets.characters import Character
from tabard.systems.polaris.sheets.computers import Computer
from tabard.systems.polaris.sheets.programs import best_level
from tabard.systems.polaris.trials import Score, half

Layer = Literal["mask", "shield", "foothold"]
LAYERS: tuple[Layer, ...] = ("mask", "shield", "foothold")
"""In the order in which the security wears them down."""


class Display(Form):
    levels_shown: bool = forms.switch(True)


class Run(Model):
    offensive: Reserve
    mask: Reserve
    shield: Reserve
    foothold: Reserve
    """The virtual Piratage."""
    exit: Literal["ejected", "left"] | None = None

    def layer(self, key: Layer) -> Reserve:
        reserve: Reserve = getattr(self, key)
        return reserve

    @property
    def exposed(self) -> Layer:
        return next((key for key in LAYERS if not self.layer(key).is_spent), "foothold")


class Defences(Model):
    security: Reserve
    alarm: Reserve
    sounded: bool = False


class _Hacker(Model):
    run: Run | None = None


class _System(Model):
    defences: Defences | None = None


@dataclass(frozen=True, slots=True)
class Host:
    """The computer under attack."""

    computer: Subject
    encounter: Encounter
    defences: Defences

    @property
    def keeper(self) -> Subject | None:
        """Whose sheet keeps its levels secret, unless the GM shows them."""
        return None if Display.read(self.encounter.values).levels_shown else self.computer

    @property
    def secret(self) -> Secret:
        return self.keeper.secret if self.keeper else ()

    @property
    def score(self) -> Score:
        level = Number(value=self.defences.security.left, secret=self.secret).called("security")
        generation = Number(value=self.computer.read(Computer).generation, secret=self.secret)
        return Score.plain(level, self.keeper).plus(half("generation", generation))

    def amend(self, play: Play, **changes: object) -> None:
        defences = self.defences.model_copy(update=changes)
        play.remember(self.encounter, _System(defences=defences))


def computers(world: World, encounter: Encounter) -> list[Subject]:
    return [one for one in world.fighters(encounter) if isinstance(one.sheet, Computer)]


def find_host(world: World, encounter: Encounter) -> Host | None:
    """Until it has begun, its levels are those of the sheet."""
    if not (found := computers(world, encounter)):
        return None
    sheet, now = found[0].read(Computer), world.encounter(encounter.id) or encounter
    whole = Defences(security=Reserve.of(sheet.security), alarm=Reserve.of(sheet.alarm))
    return Host(found[0], now, now.recall(_System).defences or whole)


def host_of(world: World, encounter: Encounter) -> Host:
    if (host := find_host(world, encounter)) is None:
        raise Refusal("target_not_found")
    return host


def hackers(world: World, encounter: Encounter) -> list[Subject]:
    """Whoever else is listed only watches."""
    return [one for one in world.fighters(encounter) if _hacking(one)]


def intruders(world: World, encounter: Encounter) -> list[Subject]:
    return [one for one in hackers(world, encounter) if not one.is_out and not run_of(one).exit]


def run_of(hacker: Subject) -> Run:
    sheet = hacker.sheet
    return hacker.recall(_Hacker).run or Run(
        offensive=Reserve.of(best_level(sheet, "offensive")),
        mask=Reserve.of(best_level(sheet, "mask")),
        shield=Reserve.of(best_level(sheet, "shield")),
        foothold=Reserve.of(_hacking(hacker)),
    )


def amend_run(play: Play, hacker: Subject, **changes: object) -> None:
    run = run_of(play.fresh(hacker)).model_copy(update=changes)
    play.remember(hacker, _Hacker(run=run))


def fall(key: str, before: Reserve, after: Reserve, secret: Secret) -> Line:
    """Whether a secret level has moved at all is as secret as the level."""
    values = {"before": before.left, "after": after.left}
    text = say("falls" if after != before else "stays", what=say(f"meter.{key}"), **values)
    return Line(text, secret=secret)


def _hacking(who: Subject) -> int:
    skill = who.sheet.skill_for("hacking") if isinstance(who.sheet, Character) else None
    return skill.level if skill else 0
