"""Taking damage (dommages): the Tortue roll, then the wound."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabard.rules import (
    Act,
    Die,
    Encounter,
    Form,
    Line,
    Mark,
    Model,
    Number,
    Plan,
    Play,
    Saying,
    Subject,
    action,
    forms,
    prompt,
    say,
)
from tabard.systems.systotem.characters import SHEETS, Character, is_dead
from tabard.systems.systotem.pools import Pool
from tabard.systems.systotem.settings import HouseRules

MOST_DAMAGE = 999


class Victim(Model):
    actor: str
    token: str | None


class Wound(Form):
    taken: int = forms.integer(0, 0, MOST_DAMAGE)
    bleeds: bool = forms.switch(True)
    knocks_out: bool = forms.switch()


@dataclass(frozen=True, slots=True)
class Soak:
    """One die + Tortue."""

    who: Subject
    die: Die
    tortoise: Number
    encounter: Encounter | None

    @classmethod
    def plan(cls, act: Act, who: Subject) -> "Soak":
        rank = who.number(who.read(Character).totem("tortoise"))
        die = act.die("soak_die", Pool(0).formula, of=who)
        return cls(who, die, act.number("tortoise", rank, signed=True, decisive=False), act.within)

    def against(self, play: Play, damage: Number, title: Saying, told: Sequence[Line] = ()) -> None:
        """Tells the card, which begins with what is already `told`."""
        who, face = self.who, self.die.roll(play)
        total = (face + self.tortoise).called("total")
        lines = [
            *told,
            Line(say("line.blow"), [damage]),
            Line(say("line.soak"), [face, self.tortoise, total], secret=total.secret),
        ]
        if play.settings(HouseRules).soak == "subtracted":
            left = max(damage.value - total.value, 0)
            _inflict(play, who, Wound.read({"taken": left}), title, lines)
            return
        play.tell(title, *lines, Line(say("wound.awaited")))
        play.ask(
            "wound",
            None,
            say("wound.asked", who=who, damage=damage, total=total),
            memo=Victim(actor=who.actor.id, token=who.token and who.token.id),
            default=Wound(taken=min(max(damage.value, 0), MOST_DAMAGE)),
            encounter=self.encounter,
        )


class Harm(Form):
    damage: str = forms.formula("1d6")


@action(
    "hurt",
    glyph="drop",
    sheets=SHEETS,
    gm_only=True,
    even_out=True,
    encounter="combat",
    outside=True,
)
def hurt(act: Act, form: Harm) -> Plan:
    """Damage from anything but an attack: a fall, a fire."""
    who = act.subject
    if is_dead(who):
        raise act.refusal("dead", name=who.name)
    die, soak = act.die("damage", form.damage, any_value=True), Soak.plan(act, who)
    return Plan(lambda play: soak.against(play, die.roll(play), say("suffers", who=who)))


@prompt("wound")
def wound(act: Act, form: Wound, memo: Victim) -> Plan:
    worn = act.world.piece(memo.token)
    who = worn if worn and worn.actor.id == memo.actor else act.world.actor(memo.actor)
    # They may have been deleted, or killed, while the question waited.
    if who is None or is_dead(who):
        return Plan()
    return Plan(lambda play: _inflict(play, who, form, say("suffers", who=who)))


def state_line(who: Subject) -> Line:
    health = who.read(Character).health
    if health.is_dead:
        return Line(say("dies", who=who), tone="heading")
    damage = who.gauge(health.damage)
    state = say("state.hurt", who=who, box=health.degree.label, damage=damage, most=health.capacity)
    return Line(state if health.damage else say("state.unhurt", who=who), secret=damage.secret)


def _inflict(
    play: Play, who: Subject, wound: Wound, title: Saying, told: Sequence[Line] = ()
) -> None:
    who = play.fresh(who)
    sheet, taken = who.read(Character), who.gauge(wound.taken)
    if wound.taken:
        who = play.edit(
            who,
            damage=sheet.health.hurt(wound.taken).damage,
            bleeding=wound.bleeds or sheet.is_bleeding,
            healing=False,
            rested=0,
            treated=False,
        )
    if wound.knocks_out:
        who = play.edit(who, knocked_out=True)
    statuses = who.sheet.statuses()
    label = Mark("label", who, text=say("minus", points=taken), secret=taken.secret)
    play.tell(
        title,
        *told,
        Line(say("takes", points=taken), tone="bad") if wound.taken else say("unscathed"),
        state_line(who) if wound.taken else None,
        *(say(f"status.{status}") for status in statuses if status != "dead"),
        marks=[label] if wound.taken else [],
    )
