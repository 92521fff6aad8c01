"""The two steps of any action: a plan, which may refuse and rolls nothing, then its resolution.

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
    """What an action, a prompt's answer or a phase's button will do, and what its preview shows."""

    resolve: Callable[[Play], object] = lambda _: None
    """The function that carries the plan out, which rolls and makes changes but never refuses."""
    chance: Fraction | None = None
    """The chance of success, shown only to those who know every `decisive` number of the act."""
    marks: Sequence[Mark] = ()
    """The marks that are drawn on the map while its form is open."""
    score: Number | None = None
    """A number shown on a prompt's button, to compare options even when their chance is secret."""


@dataclass(frozen=True, slots=True)
class Die:
    """A roll that a plan will make, whose total the GM may set beforehand; `act.die` makes one."""

    _formula: Formula
    figure: Number
    """The figure that stands for it in the form, whose value counts only if it is overridden."""

    @property
    def lowest(self) -> float:
        """The lowest total that its formula can give."""
        return self._formula.lowest

    @property
    def highest(self) -> float:
        """The highest total that its formula can give."""
        return self._formula.highest

    def roll(self, play: Play) -> Number:
        """Roll it, or return the total that the GM has set."""
        if self.figure.overridden:
            return self.figure
        rolled = self.reroll(play)
        return self.figure.model_copy(update={"value": rolled.value, "roll": rolled.roll})

    def reroll(self, play: Play) -> Number:
        """Roll its formula as `play.roll` would: with no override, and no secret."""
        return play._roll(self._formula)


@dataclass(slots=True)
class Act:
    """The input of a plan: who acts, with what and on whom, and the figures that its form shows.

    `subject`, `target`, `at` and `encounter` are there whenever the declaration asks for them.
    """

    world: World
    """The world as it is before the act."""
    subjects: Sequence[Subject] = ()
    """Everyone who acts: several for an action with `many`, or for an encounter's step."""
    item_id: str | None = None
    """The id of the item that is used, if any."""
    aimed_at: Subject | None = None
    """The target, or None if there is none."""
    point: tuple[float, float] | None = None
    """The point of the map that is aimed at, or None if there is none."""
    within: Encounter | None = None
    """The encounter in which the act takes place, or None if there is none."""
    by_gm: bool = False
    """Whether a GM sent the command."""
    overrides: Mapping[str, int] = field(default_factory=dict)
    """The values that the GM has typed in place of figures, by the figures' keys."""
    figures: dict[str, Number] = field(default_factory=dict)
    """The figures that `number` and `die` have declared so far, by key."""
    dice: dict[str, str] = field(default_factory=dict)
    """The formulas that `die` has declared so far, by key."""
    decisive: Secret = ()
    """All that a reader must know to be shown the plan's chance, gathered by `number`."""

    @property
    def subject(self) -> Subject:
        """The first of those who act."""
        return self.subjects[0]

    @property
    def target(self) -> Subject:
        """The target; reading it refuses the command if there is none."""
        if self.aimed_at is None:
            raise Refusal("argument_missing", field="target")
        return self.aimed_at

    @property
    def at(self) -> tuple[float, float]:
        """The point that is aimed at; reading it refuses the command if there is none."""
        if self.point is None:
            raise Refusal("argument_missing", field="at")
        return self.point

    @property
    def encounter(self) -> Encounter:
        """The act's encounter; reading it refuses the command if there is none."""
        if self.within is None:
            raise Refusal("encounter_not_found")
        return self.within

    def item(self, kind: type[I]) -> I:
        """Return the item that is used, or refuse the command if it is not one of this kind."""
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
        """Declare an input that the form shows and the GM may replace, and return it.

        Its label is the word `figure.<key>`, unless `label` is given. If it is `decisive`, a reader
        who may not know it is not shown the plan's chance.
        """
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

    def declare(self, figure: Number) -> Number:
        """Declare an input as `number` does, under the key, label and sign that it already has."""
        return self.number(figure.key, figure, label=figure.label, signed=figure.signed)

    def die(
        self,
        key: str,
        formula: str,
        *,
        of: Subject | None = None,
        label: Text | None = None,
        any_value: bool = False,
    ) -> Die:
        """Declare a roll to come, whose total the GM may set.

        The total must be one that the formula can give, unless `any_value`. With `of`, the formula
        comes from that subject's sheet: it reads the sheet's `@keys`, and is as secret as the
        sheet.
        """
        prepared = self.world._formula(formula, of)
        self.dice[key] = prepared.text
        figure = self.number(key, of.number(0) if of else 0, label=label, decisive=False)
        if not any_value:
            figure.within(prepared.lowest, prepared.highest)
        return Die(prepared, figure)

    def refusal(self, code: str, /, **values: Value) -> Refusal:
        """Make a refusal of the system's own, worded by `refusal.<code>`, for the plan to raise.

        Its values reach the sender as they are.
        """
        return self.world.system.refusal(code, **values)
