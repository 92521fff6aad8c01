"""Attacks: a test against the GM's threshold, which the target may answer with a reaction."""

from typing import Literal

from tabard.rules import (
    Act,
    Form,
    Line,
    Mark,
    Model,
    Number,
    Plan,
    Play,
    action,
    forms,
    prompt,
    say,
)
from tabard.systems.systotem.characters import SHEETS, Character, is_dead
from tabard.systems.systotem.injuries import Soak
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.skills import Skill, Weapon
from tabard.systems.systotem.trials import Approach, Effort, Spending, plan_trial

_DODGING = ("reaction", ("dodge",))


class Blow(Model):
    total: Number
    damage: Number
    """Rolled with the attack, and told only if it lands."""


class Reaction(Form):
    reaction: Literal["dodge", "endure"] = forms.choice("dodge", buttons=True)
    skill: str | None = forms.item("skill", when=_DODGING)
    speciality: str | None = forms.item("speciality", when=_DODGING)
    spent: int = forms.integer(0, 0, 99, when=_DODGING)


@action(
    "attack",
    glyph="crosshair",
    sheets=SHEETS,
    item=Weapon,
    target="token",
    targets=SHEETS,
    encounter="combat",
    on_turn=True,
    outside=True,
    at_once=True,
)
def attack(act: Act, form: Spending) -> Plan:
    who, target, weapon = act.subject, act.target, act.item(Weapon)
    rules = act.world.settings(HouseRules)
    approach = Approach.of(who.sheet.item(Skill, weapon.skill), rules.attack_totem)
    hurdle = act.number("threshold", target.number(target.read(Character).attack_threshold))
    effort = Effort(speciality=weapon.speciality, spent=form.spent)
    trial = plan_trial(act, approach, effort, [hurdle])
    damage = act.die("damage", weapon.damage, of=who, any_value=True)
    soak = None if rules.reactions else Soak.plan(act, target)

    def resolve(play: Play) -> None:
        result = trial.roll(play)
        landed = Mark("clash" if who.steps_to(target) <= 1 else "shot", who, target, who.team)
        play.tell(
            say("attacks", who=who, target=target),
            Line(weapon.name),
            *result.lines(trial.name),
            marks=[landed if result.success else Mark("miss", who, target, who.team)],
        )
        if result.success and soak:
            soak.against(play, damage.roll(play), say("reacts.endure", who=target))
        elif result.success:
            best = target.read(Character).skill_for("for_dodging")
            play.ask(
                "react",
                target,
                say("hit_by", who=who, target=target, weapon=weapon.name),
                memo=Blow(total=result.total, damage=damage.roll(play)),
                default=Reaction(skill=best.id if best else None),
                encounter=act.within,
            )

    return Plan(resolve, trial.chance, [Mark("arrow", who, target, who.team)])


@prompt("react")
def react(act: Act, form: Reaction, memo: Blow) -> Plan:
    who, trial = act.subject, None
    # An earlier blow may have felled them while this one waited.
    if is_dead(who):
        return Plan()
    if form.reaction == "dodge" and not who.is_out:
        unskilled = act.world.settings(HouseRules).reaction_totem
        approach = Approach.of(who.sheet.item(Skill, form.skill), unskilled)
        effort = Effort(speciality=form.speciality, spent=form.spent)
        trial = plan_trial(act, approach, effort, [act.number("attack", memo.total)])
    soak = Soak.plan(act, who)

    def resolve(play: Play) -> None:
        if trial is None:
            soak.against(play, memo.damage, say("reacts.endure", who=who))
            return
        result, title = trial.roll(play), say("reacts.dodge", who=who)
        lines = result.lines(trial.name)
        if result.success:
            play.tell(title, *lines, marks=[Mark("label", who, text=say("dodged"))])
        else:
            soak.against(play, memo.damage, title, lines)

    return Plan(resolve, trial.chance if trial else None)
