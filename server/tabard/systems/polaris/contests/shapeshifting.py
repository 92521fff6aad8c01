"""Shapeshifting (Métamorphe), and seeing through it. Having shifted is as secret as the sheet."""

from tabard.rules import (
    GM_ONLY,
    HOUR,
    Act,
    Form,
    Line,
    Plan,
    Play,
    Refusal,
    Subject,
    action,
    duration,
    forms,
    say,
    summed,
    word,
)
from tabard.systems.polaris.action_kinds import aimed_action
from tabard.systems.polaris.resolution import (
    DifficultyChoice,
    half_term,
    penalty_term,
    plan_other_test,
    plan_test,
    secret_lines,
)
from tabard.systems.polaris.scores import attribute_score, score_for
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import BEINGS

_DISGUISE = word("use.disguise")


class Shapeshift(DifficultyChoice):
    """The form of a change of shape, which a Disguise test may improve."""

    disguise: bool = forms.switch()


class Behaviour(Form):
    """The form with which the GM rates how oddly a shapeshifter behaves."""

    oddness: int = forms.integer(0, -99, 99)


@action("shapeshift", glyph="mask", sheets=BEINGS)
def shapeshift(act: Act, form: Shapeshift) -> Plan:
    who, disguise = act.subject, None
    test = plan_test(act, score_for(act, "shapeshifting").plus(form.term))
    if form.disguise:
        score = score_for(act, "disguise").without("help")
        disguise = plan_other_test(act, "disguise", _DISGUISE, score)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        lines, minutes = result.lines(), result.gain.value * HOUR
        terms = [half_term("skill", test.score.terms[0]), result.gain]
        if minutes and disguise:
            acted = disguise.roll(play)
            lines += acted.lines(_DISGUISE)
            terms.append(acted.gain.called("disguise", signed=True))
        difficulty = summed(terms).value if minutes else 0
        play.edit(who, shape_minutes=minutes, shape_difficulty=difficulty)
        lasts = say("shape.lasts", time=duration(minutes), difficulty=difficulty)
        lines.append(Line(lasts, terms, "heading") if minutes else Line(say("shape.slips")))
        play.tell(say("shifts", who=who), *secret_lines(lines, who.secret))

    return Plan(resolve, test.chance_that(lambda verdict: verdict.gain > 0))


@action("unshift", glyph="person", sheets=BEINGS, at_once=True, even_out=True)
def unshift(act: Act) -> Plan:
    if not act.subject.read(Being).shape_minutes:
        raise Refusal("subject_unfit", name=act.subject.name)
    return Plan(lambda play: _revert(play, act.subject))


@aimed_action("spot", glyph="eye", gm_only=True)
def spot(act: Act, form: Behaviour) -> Plan:
    """Test whether someone sees through a borrowed shape.

    Only the GM may: merely being offered it would tell a player that there is a trick.
    """
    who, shifter = act.subject, act.target
    if not (sheet := shifter.read(Being)).shape_minutes:
        raise Refusal("target_unfit", name=shifter.name)
    score = attribute_score(act, who, "perception").plus(
        penalty_term("difficulty", shifter.number(sheet.shape_difficulty)),
        who.number(form.oddness).called("oddness", signed=True),
    )
    test = plan_test(act, score)

    def resolve(play: Play) -> None:
        result, title = test.roll(play), say("studies", who=who, target=shifter)
        play.tell(title, *secret_lines(result.lines(), GM_ONLY))
        if result.success:
            seen = Line(say("spotted", target=shifter), tone="heading", secret=who.secret)
            play.tell(title, seen)

    return Plan(resolve, test.chance)


def wear_off(play: Play, who: Subject, minutes: int) -> None:
    """Count down a borrowed shape's time, and end the shape when it runs out."""
    left = who.read(Being).shape_minutes
    if left > minutes:
        play.edit(who, shape_minutes=left - minutes)
    elif left:
        _revert(play, who)


def _revert(play: Play, who: Subject) -> None:
    play.edit(who, shape_minutes=0, shape_difficulty=0)
    play.tell(say("plain", text=who), Line(say("shape.ends"), secret=who.secret))
