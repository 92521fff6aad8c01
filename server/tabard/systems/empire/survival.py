"""The survival roll (jet de survie) of a character whose destiny is below their age."""

from tabard.rules import (
    Act,
    Form,
    Line,
    Plan,
    Play,
    Subject,
    action,
    chance,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.empire.characters import HIGHEST, LOWEST, Character, bring_into_play, cast

PHYSICAL = ("strength", "endurance", "dexterity")
_DICE = 3
_WEEK = 7


@action("begin_adventure", glyph="flag", gm_only=True)
def begin_adventure(act: Act) -> Plan:
    party = [one for one in cast(act.world) if one.sheet.is_pc]
    for who in party:
        _require_no_roll_due(act, who)

    def resolve(play: Play) -> None:
        lines = []
        for who in party:
            bring_into_play(play, who)
            lines.append(_summon(play, who, "adventure"))
        play.tell(say("adventure.begins"), say("adventure.rule"), *lines)

    return Plan(resolve)


class Rest(Form):
    days: int = forms.integer(_WEEK + 1, 1, 9999)


@action("rest", glyph="medicine", sheets=(Character,), even_out=True, gm_only=True)
def rest(act: Act, form: Rest) -> Plan:
    """Repos obligatoire."""
    who = act.subject
    _require_no_roll_due(act, who)

    def resolve(play: Play) -> None:
        bring_into_play(play, who)
        line = _summon(play, who, "rest") if form.days > _WEEK else say("rest.short")
        play.tell(say("rests", who=who), say("rest.length", days=form.days), line)

    return Plan(resolve)


def _require_no_roll_due(act: Act, who: Subject) -> None:
    if act.world.awaits(survive.key, who):
        raise act.refusal("survival_pending", name=who.name)


def _summon(play: Play, who: Subject, occasion: str) -> Line:
    """Asks for the roll if one is due. The line says whether it is."""
    sheet = who.read(Character)
    if sheet.at_risk:
        play.ask(survive.key, who, say(f"survival.{occasion}"))
    figures = [who.number(sheet.destiny).called("destiny"), who.number(sheet.age).called("age")]
    text = say("survival.called" if sheet.at_risk else "survival.excused", who=who)
    return Line(text, figures, "bad" if sheet.at_risk else "plain", who.secret)


@prompt("survive")
def survive(act: Act) -> Plan:
    who = act.subject
    sheet = who.read(Character)
    die = act.die("roll", f"{_DICE}d6")
    destiny = act.number("destiny", who.number(sheet.destiny), signed=True)
    age = act.number("age", who.number(sheet.age))
    loss = act.number("loss", 1).within(0, HIGHEST)

    def holds(total: int) -> bool:
        return total + destiny.value > age.value

    def resolve(play: Play) -> None:
        rolled = die.roll(play)
        figures = [rolled, destiny, (rolled + destiny).called("total"), age]
        if holds(rolled.value):
            lines = [Line(say("survival.passed"), figures, "good", who.secret)]
        else:
            lines = [Line(say("survival.failed"), figures, "bad", who.secret)]
            lines += _decline(play, who, loss.value)
        play.tell(say("survives", who=who), *lines)

    return Plan(resolve, chance(_DICE, 6, holds))


def _decline(play: Play, who: Subject, loss: int) -> list[Line]:
    before: dict[str, int] = {key: getattr(who.sheet, key) for key in PHYSICAL}
    after = {key: max(value - loss, LOWEST) for key, value in before.items()}
    bring_into_play(play, who, **after)
    return [
        Line(
            say(
                "declined" if after[key] < value else "unchanged",
                what=word(f"field.{key}"),
                before=value,
                after=after[key],
            ),
            secret=who.secret,
        )
        for key, value in before.items()
    ]
