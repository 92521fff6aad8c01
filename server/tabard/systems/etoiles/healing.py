"""Healing, its excess (guérison excessive), and the loss of a characteristic."""

from fractions import Fraction
from typing import Literal

from tabard.rules import (
    Act,
    Form,
    Line,
    Number,
    Plan,
    Play,
    Refusal,
    Subject,
    SubjectRef,
    TableView,
    action,
    chance,
    combine,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.etoiles.characteristics import CHARACTERISTICS, LOST, Characteristic
from tabard.systems.etoiles.characters import Character, require_able
from tabard.systems.etoiles.resolution import plan_test
from tabard.systems.etoiles.settings import HouseRules

_RISK_PER_POINT = 5


class _OverhealingRuleA:
    """Rule A for excess healing: a d100 at or under 5 times the excess does harm."""

    def __init__(self, act: Act, excess: Number) -> None:
        self._risk = act.number("risk", excess.map(lambda points: points * _RISK_PER_POINT))
        self._die = act.die("dice", "1d100", label=word("figure.roll"))
        self.chance = chance(1, 100, lambda face: face > self._risk.value)

    def roll(self, play: Play) -> tuple[bool, list[Line]]:
        face = self._die.roll(play)
        return face.value > self._risk.value, [Line(say("heal.side_effects"), [face, self._risk])]


class _OverhealingRuleB:
    """Rule B for excess healing: any excess needs a difficult RES test."""

    def __init__(self, act: Act) -> None:
        self._test = plan_test(act, act.target, "resistance", "difficult", role="target")
        self.chance = self._test.chance

    def roll(self, play: Play) -> tuple[bool, list[Line]]:
        result = self._test.roll(play)
        return result.succeeds, result.lines()


class Healing(Form):
    """The form that gives the life points (PV) to heal."""

    healed: int = forms.integer(3, 1, 999)


@action(
    "heal",
    glyph="heart",
    sheets=(Character,),
    target="token",
    targets=(Character,),
    friendly=True,
    encounter="combat",
    on_turn=True,
    outside=True,
)
def heal(act: Act, form: Healing) -> Plan:
    """Heal the target. The chance that the form shows is that of no side effect."""
    require_able(act)
    patient, sheet = act.target, act.target.read(Character)
    if patient.has_condition("dead"):
        raise Refusal("target_out", name=patient.name)
    if patient.team != act.subject.team and not act.by_gm:
        raise act.refusal("heal_foe", name=patient.name)
    healed = act.number("healed", form.healed).map(lambda points: max(points, 0))
    missing = patient.gauge(max(sheet.max_pv - max(sheet.pv, 0), 0))
    gain = combine(min, healed, missing)
    excess = act.number("excess", healed - gain)
    # Planned even without an excess, or the form would tell a healer when a stranger's PV are full.
    rule = act.world.settings(HouseRules).overhealing
    hazard = _OverhealingRuleA(act, excess) if rule == "a" else _OverhealingRuleB(act)

    def resolve(play: Play) -> None:
        play.edit(patient, pv=max(sheet.pv, 0) + gain.value, subdued=False)
        lines = [Line(say("heal.gain", who=patient, gain=gain), tone="good")]
        if excess.value > 0:
            spared, rolled = hazard.roll(play)
            lines += [Line(say("heal.excess", excess=excess)), *rolled]
            lines += (
                [Line(say("heal.spared"))]
                if spared
                else lower_characteristic(play, patient, "resistance")
            )
        play.tell(say("heals", who=act.subject, patient=patient), *lines)

    return Plan(resolve, hazard.chance if excess.value > 0 else Fraction(1))


def lower_characteristic(
    play: Play, who: Subject, characteristic: Characteristic, by: int = 1
) -> list[Line]:
    """Lower a characteristic (réduction de caractéristique).

    Below Weak (Faible), the GM is asked whether it kills.
    """
    before = play.fresh(who).read(Character).rank(characteristic)
    rank, name = max(before - by, LOST), say(f"field.{characteristic}")
    who = play.edit(who, **{characteristic: rank})
    play.edit(who, pv=max(who.read(Character).pv, 0))
    lines = [Line(say("drain.loss", who=who, characteristic=name, ranks=by), tone="bad")]
    if rank == LOST < before:
        text = say("drain.collapse", who=who, effect=say(f"collapse.{characteristic}"))
        play.ask("death", None, text, memo=SubjectRef.of(who))
        lines.append(Line(text, tone="bad"))
    return lines


class Drain(Form):
    """The form with which the GM lowers a characteristic."""

    characteristic: Characteristic = forms.choice("force", "field")
    ranks: int = forms.integer(1, 1, 5)


@action("drain", glyph="skull", sheets=(Character,), even_out=True, gm_only=True)
def drain(act: Act, form: Drain) -> Plan:
    def resolve(play: Play) -> None:
        lines = lower_characteristic(play, act.subject, form.characteristic, form.ranks)
        play.tell(say("drain.title", who=act.subject), *lines)

    return Plan(resolve)


class Fate(Form):
    """The form with which the GM says whether a lost characteristic kills."""

    fate: Literal["survives", "dies"] = forms.choice("survives")


@prompt("death")
def confirm_death(act: Act, form: Fate, memo: SubjectRef) -> Plan:
    if (who := memo.find(act.world)) is None:
        return Plan()

    def resolve(play: Play) -> None:
        if form.fate == "dies":
            play.edit(who, status="dead")
        play.tell(say("plight.dead" if form.fate == "dies" else "plight.out", who=who))

    return Plan(resolve)


COLLAPSE_TABLE = TableView(
    key="collapse",
    origin="source",
    header=(word("field.characteristic"), word("column.effect")),
    rows=tuple((word(f"field.{key}"), word(f"collapse.{key}")) for key in CHARACTERISTICS),
)
