"""The extended opposition (test d'opposition prolongé): two attributes wear each other down."""

from tabard.rules import (
    Act,
    Board,
    Encounter,
    Fight,
    Form,
    Line,
    Model,
    Phase,
    Plan,
    Play,
    Reserve,
    Subject,
    World,
    forms,
    say,
    word,
)
from tabard.systems.polaris.scores import attribute_score
from tabard.systems.polaris.sheets.beings import Attribute, Being
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.trials import plan_side


class Stakes(Form):
    attribute: Attribute = forms.choice("strength", "field")


class Effort(Model):
    lost: int = 0


def remaining(who: Subject, attribute: Attribute, left: int) -> Line:
    what = word(f"field.{attribute}")
    return Line(say("remains", who=who, what=what, left=left), secret=who.secret)


def _rivals(world: World, encounter: Encounter) -> list[Subject]:
    return [one for one in world.fighters(encounter) if isinstance(one.sheet, Being)]


def _reserve(who: Subject, encounter: Encounter) -> Reserve:
    full = who.read(Being).attribute(Stakes.read(encounter.values).attribute)
    return Reserve.of(full).worn(who.recall(Effort).lost)


def _able(world: World, encounter: Encounter) -> list[Subject]:
    rivals = _rivals(world, encounter)
    return [one for one in rivals if not one.is_out and not _reserve(one, encounter).is_spent]


def _pair(act: Act) -> list[Subject]:
    if len(pair := _able(act.world, act.encounter)) != 2:
        raise act.refusal("two_rivals")
    return pair


def _begin(act: Act) -> Plan:
    _pair(act)
    return Plan()


def _exchange(act: Act) -> Plan:
    pair, encounter = _pair(act), act.encounter
    attribute, trials = Stakes.read(encounter.values).attribute, []
    for key, one in zip(("first", "second"), pair, strict=True):
        score = attribute_score(act.world, one, attribute, _reserve(one, encounter).left)
        trials.append(plan_side(act, key, one, score))

    def resolve(play: Play) -> None:
        results, lines = [trial.roll(play) for trial in trials], []
        for one, result, theirs in zip(pair, results, reversed(results), strict=True):
            play.remember(one, Effort(lost=one.recall(Effort).lost + theirs.gain.value))
            left = _reserve(play.fresh(one), encounter).left
            lines += [*result.lines(one), remaining(one, attribute, left)]
        what = word(f"field.{attribute}")
        play.tell(say("opposes", who=pair[0], rival=pair[1], what=what), *lines)

    return Plan(resolve)


def _watch(play: Play, encounter: Encounter) -> None:
    if len(able := _able(play, encounter)) < 2:
        outcome = say("prevails", who=able[0]) if able else say("no_winner")
        play.finish(encounter, outcome)
        play.tell(say("encounter.contest"), Line(outcome, tone="heading"))


def _board(world: World, encounter: Encounter) -> Board:
    what = word(f"field.{Stakes.read(encounter.values).attribute}")
    meters = [
        _reserve(one, encounter).meter(say("meter.of", what=what, who=one), one.secret, one.team)
        for one in _rivals(world, encounter)
    ]
    return Board(meters=meters)


CONTEST = Fight(
    "contest",
    (Phase("exchange", leave=_exchange),),
    glyph="flag",
    sheets=BEINGS,
    setup=Stakes,
    begin=_begin,
    watch=_watch,
    board=_board,
)
