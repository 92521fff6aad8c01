"""Previews and carries out the plan of an action, an answer or a phase, with the GM's overrides."""

from dataclasses import dataclass

from tabard.referee.world_access import RefereePlay
from tabard.rules.acts import Act, Plan
from tabard.rules.redactor import Redactor
from tabard.rules.sayings import Line, say
from tabard.rules.secrets import GM_ONLY
from tabard.rules.settings import Settings
from tabard_protocol.cards import Preview
from tabard_protocol.refusals import Refusal


@dataclass(frozen=True, slots=True)
class PlannedAct:
    """An act with the plan that the rule system made for it, ready to preview or carry out."""

    act: Act
    plan: Plan
    collective: bool = False
    """Whether it is a step of a whole encounter, however few are in it."""

    def __post_init__(self) -> None:
        if unknown := self.act.overrides.keys() - self.act.figures.keys():
            raise Refusal("argument_unknown", field=f"overrides.{min(unknown)}")

    def preview(self, redactor: Redactor) -> Preview:
        """Return the figures and the chance of success, as far as the reader may know them."""
        act, chance = self.act, self.plan.chance
        known = redactor.knows(act.decisive)
        # A die that the GM has set leaves nothing to chance.
        if act.dice.keys() & act.overrides.keys():
            chance = None
        figures = (
            redactor.figure(number).model_copy(update={"value": None} if to_roll else {})
            for key, number in act.figures.items()
            for to_roll in [key in act.dice and not number.overridden]
        )
        return Preview(
            figures=tuple(figures),
            dice={
                key: formula if redactor.knows(act.figures[key].secret) else "?"
                for key, formula in act.dice.items()
            },
            chance=chance.as_integer_ratio() if chance is not None and known else None,
            veiled=chance is not None and not known,
            marks=redactor.marks(self.plan.marks),
            score=redactor.value(self.plan.score) if self.plan.score else None,
        )

    def is_left_to_gm(self, play: RefereePlay) -> bool:
        """Tell whether a player has chosen a roll at a table where the GM rolls all the dice."""
        return bool(self.act.dice) and not play.by_gm and play.settings(Settings).gm_rolls

    def carry_out(self, play: RefereePlay) -> None:
        """Resolve the plan. What the GM overrode is told on its first card, or on one more."""
        act = self.act
        overridden = [number for number in act.figures.values() if number.overridden]
        alone = len(act.subjects) == 1 and not self.collective
        # Among many, the numbers' labels name people, whom some readers may not see.
        detail = Line(say("overridden"), overridden, secret=() if alone else GM_ONLY)
        play.footnotes = (detail, Line(say("overridden.some"))) if overridden else ()
        with play.during(encounter=act.within and act.within.id):
            self.plan.resolve(play)
            if play.footnotes:
                play.tell(
                    say("overridden.for", who=act.subject) if alone else say("overridden.title")
                )
        if overridden:
            play.happened("numbers.overridden")
