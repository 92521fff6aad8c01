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
from tabard.systems.empire.characters import (
    MAX_CHARACTERISTIC,
    MIN_CHARACTERISTIC,
    Character,
    all_characters,
    bring_into_play,
)

PHYSICAL_CHARACTERISTICS = ("strength", "endurance", "dexterity")
_DICE = 3
_DAYS_PER_WEEK = 7


@action("begin_adventure", glyph="flag", gm_only=True)
def begin_adventure(act: Act) -> Plan:
    party = [who for who in all_characters(act.world) if who.sheet.is_pc]
    for who in party:
        _require_no_roll_due(act, who)

    def resolve(play: Play) -> None:
        lines = []
        for who in party:
            bring_into_play(play, who)
            lines.append(_ask_roll_if_due(play, who, "adventure"))
        play.tell(say("adventure.begins"), say("adventure.rule"), *lines)

    return Plan(resolve)


class Rest(Form):
    """The form that gives the length of a forced rest."""

    days: int = forms.integer(_DAYS_PER_WEEK + 1, 1, 9999)


@action("rest", glyph="medicine", sheets=(Character,), even_out=True, gm_only=True)
def rest(act: Act, form: Rest) -> Plan:
    """Apply a forced rest (repos obligatoire), which may call for a survival roll after a week."""
    who = act.subject
    _require_no_roll_due(act, who)

    def resolve(play: Play) -> None:
        bring_into_play(play, who)
        line = (
            _ask_roll_if_due(play, who, "rest") if form.days > _DAYS_PER_WEEK else say("rest.short")
        )
        play.tell(say("rests", who=who), say("rest.length", days=form.days), line)

    return Plan(resolve)


def _require_no_roll_due(act: Act, who: Subject) -> None:
    if act.world.awaits(survive.key, who):
        raise act.refusal("survival_pending", name=who.name)


def _ask_roll_if_due(play: Play, who: Subject, occasion: str) -> Line:
    """Ask for the survival roll if it is due, and return a line that says whether it is."""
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
    loss = act.number("loss", 1).within(0, MAX_CHARACTERISTIC)

    def survives(total: int) -> bool:
        return total + destiny.value > age.value

    def resolve(play: Play) -> None:
        rolled = die.roll(play)
        figures = [rolled, destiny, (rolled + destiny).called("total"), age]
        if survives(rolled.value):
            lines = [Line(say("survival.passed"), figures, "good", who.secret)]
        else:
            lines = [Line(say("survival.failed"), figures, "bad", who.secret)]
            lines += _lower_characteristics(play, who, loss.value)
        play.tell(say("survives", who=who), *lines)

    return Plan(resolve, chance(_DICE, 6, survives))


def _lower_characteristics(play: Play, who: Subject, loss: int) -> list[Line]:
    before: dict[str, int] = {key: getattr(who.sheet, key) for key in PHYSICAL_CHARACTERISTICS}
    after = {key: max(value - loss, MIN_CHARACTERISTIC) for key, value in before.items()}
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
