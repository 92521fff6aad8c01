"""The GM's preset modifiers (bonus et malus prédéfinis), for a whole side or for some units."""

from tabard.rules import Act, Form, Plan, Play, Refusal, Saying, action, forms, say
from tabard.systems.etoiles.battle.armies import Battlefield, Troop
from tabard.systems.etoiles.battle.memory import Modifier
from tabard.systems.etoiles.labels import signed
from tabard.systems.etoiles.units import Unit


class Adjustment(Form):
    modifier: int = forms.integer(1, -20, 20)
    reason: str = forms.line()
    lasting: bool = forms.switch(True)


class SideAdjustment(Adjustment):
    side: str | None = forms.team(optional=False)


def described(modifier: Modifier) -> Saying:
    return say(
        "modifier.lasting" if modifier.lasting else "modifier.brief",
        value=signed(modifier.value),
        reason=modifier.reason.strip() or say("figure.circumstances"),
    )


def circumstances(field: Battlefield, troop: Troop) -> int:
    modifiers = field.battle.modifiers
    return sum(one.value for one in modifiers if one.team == troop.team or troop.id in one.units)


def _grant(field: Battlefield, modifier: Modifier, to: Saying) -> Plan:
    def resolve(play: Play) -> None:
        field.update(play, modifiers=(*field.battle.modifiers, modifier))
        play.tell(to, described(modifier))

    return Plan(resolve)


@action("modify_side", glyph="star", encounter="battle", gm_only=True)
def modify_side(act: Act, form: SideAdjustment) -> Plan:
    field = Battlefield(act.world, act.encounter)
    if form.side is None or form.side not in field.teams:
        raise act.refusal("not_a_side")
    given = Modifier(value=form.modifier, reason=form.reason, lasting=form.lasting, team=form.side)
    return _grant(field, given, say("modifier.title", who=field.name(form.side)))


@action("modify_units", glyph="star", sheets=(Unit,), many=True, encounter="battle", gm_only=True)
def modify_units(act: Act, form: Adjustment) -> Plan:
    field = Battlefield(act.world, act.encounter)
    if onlookers := [unit for unit in act.subjects if unit.place.id not in field.troops]:
        raise Refusal("subject_unfit", name=onlookers[0].name)
    units = tuple(unit.place.id for unit in act.subjects)
    given = Modifier(value=form.modifier, reason=form.reason, lasting=form.lasting, units=units)
    return _grant(field, given, say("modifier.title", who=act.subjects))


@action("clear_modifiers", glyph="star", encounter="battle", gm_only=True)
def clear_modifiers(act: Act) -> Plan:
    field = Battlefield(act.world, act.encounter)
    if not field.battle.modifiers:
        raise act.refusal("no_modifiers")

    def resolve(play: Play) -> None:
        field.update(play, modifiers=())
        play.tell(say("overridden.title"), say("modifier.cleared"))

    return Plan(resolve)
