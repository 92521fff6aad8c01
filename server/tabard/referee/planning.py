"""What actions, answers and phases share: the GM's overrides, the preview, and carrying out."""

from dataclasses import dataclass

from tabard.rules.acts import Act, Plan
from tabard.rules.eyes import Eyes
from tabard.rules.play import Play
from tabard.rules.sayings import Line, say
from tabard_protocol.cards import Preview
from tabard_protocol.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Planned:
    act: Act
    plan: Plan

    def __post_init__(self) -> None:
        if unknown := self.act.overrides.keys() - self.act.figures.keys():
            raise Refusal("argument_unknown", field=f"overrides.{min(unknown)}")

    def preview(self, eyes: Eyes) -> Preview:
        act, chance = self.act, self.plan.chance
        known = eyes.knows(act.decisive)
        # A die that the GM has set leaves nothing to chance.
        if act.dice.keys() & act.overrides.keys():
            chance = None
        figures = (
            eyes.figure(number).model_copy(update={"value": None} if to_roll else {})
            for key, number in act.figures.items()
            for to_roll in [key in act.dice and not number.overridden]
        )
        return Preview(
            figures=tuple(figures),
            dice={
                key: formula.text if eyes.knows(act.figures[key].secret) else "?"
                for key, formula in act.dice.items()
            },
            chance=chance.as_integer_ratio() if chance is not None and known else None,
            veiled=chance is not None and not known,
            marks=eyes.marks(self.plan.marks),
        )

    def carry_out(self, play: Play) -> None:
        """Whatever the GM overrode is said on the first card, or else on one of its own."""
        overridden = [number for number in self.act.figures.values() if number.overridden]
        play.footnote = Line(say("overridden"), overridden) if overridden else None
        self.plan.resolve(play)
        if note := play.footnote:
            play.footnote = None
            alone = len(self.act.subjects) == 1
            title = (
                say("overridden.for", who=self.act.subject) if alone else say("overridden.title")
            )
            play.tell(title, note)
        if overridden:
            play.happened("numbers.overridden")


def require_gm_for(overrides: object, eyes: Eyes) -> None:
    if overrides and not eyes.is_gm:
        raise Refusal("gm_only")
