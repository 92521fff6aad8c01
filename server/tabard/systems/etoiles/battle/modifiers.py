"""The GM's preset modifiers (bonus et malus prédéfinis), for a whole side or for some units."""

from tabard.rules import Act, Form, Plan, Play, Refusal, Saying, action, forms, say
from tabard.systems.etoiles.battle.battlefield import Battle, Troop
from tabard.systems.etoiles.battle.state import Modifier
from tabard.systems.etoiles.figure_labels import signed
from tabard.systems.etoiles.units import UnitSheet


class ModifierForm(Form):
    """The form with which the GM gives a modifier to the selected units."""

    modifier: int = forms.integer(1, -20, 20)
    reason: str = forms.line()
    lasting: bool = forms.switch(True)


class SideModifierForm(ModifierForm):
    """The form with which the GM gives a modifier to a whole side."""

    side: str | None = forms.team(optional=False)


def modifier_text(modifier: Modifier) -> Saying:
    return say(
        "modifier.lasting" if modifier.lasting else "modifier.brief",
        value=signed(modifier.value),
        reason=modifier.reason.strip() or say("figure.circumstances"),
    )


def total_modifier(battle: Battle, troop: Troop) -> int:
    """Add up the modifiers of a unit and of its side."""
    modifiers = battle.state.modifiers
    return sum(
        modifier.value
        for modifier in modifiers
        if modifier.team == troop.team or troop.id in modifier.units
    )


def _grant(battle: Battle, modifier: Modifier, to: Saying) -> Plan:
    def resolve(play: Play) -> None:
        battle.update(play, modifiers=(*battle.state.modifiers, modifier))
        play.tell(to, modifier_text(modifier))

    return Plan(resolve)


@action("modify_side", glyph="star", encounter="battle", gm_only=True)
def modify_side(act: Act, form: SideModifierForm) -> Plan:
    battle = Battle(act.world, act.encounter)
    if form.side is None or form.side not in battle.teams:
        raise act.refusal("not_a_side")
    given = Modifier(value=form.modifier, reason=form.reason, lasting=form.lasting, team=form.side)
    return _grant(battle, given, say("modifier.title", who=battle.name(form.side)))


@action(
    "modify_units", glyph="star", sheets=(UnitSheet,), many=True, encounter="battle", gm_only=True
)
def modify_units(act: Act, form: ModifierForm) -> Plan:
    battle = Battle(act.world, act.encounter)
    if onlookers := [unit for unit in act.subjects if unit.token_id not in battle.troops]:
        raise Refusal("subject_unfit", name=onlookers[0].name)
    units = tuple(unit.token_id for unit in act.subjects)
    given = Modifier(value=form.modifier, reason=form.reason, lasting=form.lasting, units=units)
    return _grant(battle, given, say("modifier.title", who=act.subjects))


@action("clear_modifiers", glyph="star", encounter="battle", gm_only=True)
def clear_modifiers(act: Act) -> Plan:
    battle = Battle(act.world, act.encounter)
    if not battle.state.modifiers:
        raise act.refusal("no_modifiers")

    def resolve(play: Play) -> None:
        battle.update(play, modifiers=())
        play.tell(say("overridden.title"), say("modifier.cleared"))

    return Plan(resolve)
