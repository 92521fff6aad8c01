"""Doing something, in two steps: a plan, which may refuse and rolls nothing, then its resolution.

The same plan is the preview that shows the odds, so the two cannot disagree.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tabard.dice import Formula
from tabard.rules.play import Play
from tabard.rules.sayings import Mark
from tabard.rules.secrets import Number, Secret
from tabard.rules.sheets import I, word
from tabard.rules.subjects import Subject
from tabard.rules.world import World
from tabard.table.encounters import Encounter
from tabard_protocol.phrases import Text
from tabard_protocol.refusals import Refusal, Value


@dataclass(frozen=True, slots=True)
class Plan:
    resolve: Callable[[Play], object] = lambda _: None
    chance: Fraction | None = None
    """Shown only to those who know every number that the act was given as `decisive`."""
    marks: Sequence[Mark] = ()
    """Drawn while its form is open."""
    score: Number | None = None
    """Shown on a question's button, so that options can be compared even without their chance."""


@dataclass(frozen=True, slots=True)
class Die:
    _formula: Formula
    figure: Number
    """Its value counts only if it is overridden."""

    @property
    def lowest(self) -> float:
        """The lowest total that its formula can give."""
        return self._formula.lowest

    @property
    def highest(self) -> float:
        """The highest total that its formula can give."""
        return self._formula.highest

    def roll(self, play: Play) -> Number:
        if self.figure.overridden:
            return self.figure
        rolled = self.reroll(play)
        return self.figure.model_copy(update={"value": rolled.value, "roll": rolled.roll})

    def reroll(self, play: Play) -> Number:
        """Roll its formula as `play.roll` would: with no override, and no secret."""
        return play._roll(self._formula)


@dataclass(slots=True)
class Act:
    """Who is doing what. The properties are there whenever the declaration asks for them."""

    world: World
    subjects: Sequence[Subject] = ()
    item_id: str | None = None
    aimed_at: Subject | None = None
    point: tuple[float, float] | None = None
    within: Encounter | None = None
    by_gm: bool = False
    overrides: Mapping[str, int] = field(default_factory=dict)
    figures: dict[str, Number] = field(default_factory=dict)
    dice: dict[str, str] = field(default_factory=dict)
    decisive: Secret = ()

    @property
    def subject(self) -> Subject:
        return self.subjects[0]

    @property
    def target(self) -> Subject:
        if self.aimed_at is None:
            raise Refusal("argument_missing", field="target")
        return self.aimed_at

    @property
    def at(self) -> tuple[float, float]:
        if self.point is None:
            raise Refusal("argument_missing", field="at")
        return self.point

    @property
    def encounter(self) -> Encounter:
        if self.within is None:
            raise Refusal("encounter_not_found")
        return self.within

    def item(self, kind: type[I]) -> I:
        if (found := self.subject.sheet.item(kind, self.item_id)) is None:
            raise Refusal("item_not_found")
        return found

    def number(
        self,
        key: str,
        value: Number | int,
        *,
        label: Text | None = None,
        signed: bool = False,
        decisive: bool = True,
    ) -> Number:
        """An input that the form shows and the GM may replace. Its word is `figure.<key>`."""
        given = value if isinstance(value, Number) else Number(value=value)
        self.figures[key] = Number(
            value=self.overrides.get(key, given.value),
            secret=given.secret,
            key=key,
            label=label or word(f"figure.{key}"),
            signed=signed,
            overridden=key in self.overrides,
        )
        self.decisive += given.secret if decisive else ()
        return self.figures[key]

    def die(
        self,
        key: str,
        formula: str,
        *,
        of: Subject | None = None,
        label: Text | None = None,
        any_value: bool = False,
    ) -> Die:
        """A roll to come, whose total the GM may set: to a possible one, unless `any_value`.

        With `of`, the formula is from that sheet: it reads its `@keys`, and is as secret.
        """
        prepared = self.world._formula(formula, of)
        self.dice[key] = prepared.text
        figure = self.number(key, of.number(0) if of else 0, label=label, decisive=False)
        if not any_value:
            figure.within(prepared.lowest, prepared.highest)
        return Die(prepared, figure)

    def refusal(self, code: str, /, **values: Value) -> Refusal:
        """One of the system's own, worded by `refusal.<code>`. Its values reach the sender."""
        return self.world.system.refusal(code, **values)
