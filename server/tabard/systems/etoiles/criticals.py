"""What follows a critical (jet critique). After a failure, the GM picks the mishap."""

from collections.abc import Mapping
from typing import NamedTuple

from tabard.rules import (
    Act,
    Form,
    Line,
    Model,
    Plan,
    Play,
    Refusal,
    SubjectRef,
    TableView,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.damage import Impact
from tabard.systems.etoiles.hit_locations import LocationRoll
from tabard.systems.etoiles.items import Gear, Weapon
from tabard.systems.etoiles.resolution import RolledTest
from tabard.systems.etoiles.settings import HouseRules


class Critical(NamedTuple):
    """A row of the table of criticals: a success's effect, and a failure's possible mishaps."""

    success: str
    mishaps: tuple[str, ...]


CRITICALS = {
    "force": Critical(
        "located_hit", ("weapon_damaged", "weapon_dropped", "off_balance", "wrong_target")
    ),
    "agility": Critical("extra_action", ("serious_wound", "off_balance", "alarm", "vehicle")),
    "power": Critical("doubled", ("gear_destroyed", "wrong_target")),
    "skill": Critical("experience", ("blunder", "serious_wound", "gear_destroyed")),
}
_NEED_A_WEAPON = ("weapon_damaged", "weapon_dropped")


class Fumble(Model):
    """Who has failed critically, and with what weapon, kept while the GM is asked."""

    who: SubjectRef
    weapon: str | None


class MishapChoice(Form):
    """The form with which the GM picks a mishap."""

    mishap: str | None = forms.choice(None)


def apply_critical(play: Play, result: RolledTest, weapon: Weapon | None = None) -> list[Line]:
    """Apply the rows of a critical test's characteristic and skill, and return the card's lines."""
    if not result.is_critical:
        return []
    test, lines = result.test, []
    who, skill, row = test.subject, test.skill, CRITICALS.get(test.characteristic)
    if result.succeeds:
        if row and (weapon or row.success != "located_hit"):
            lines.append(Line(say(f"critical.{row.success}"), tone="good"))
        if skill:
            play.edit(who, skill, exp=skill.exp + 1)
            lines.append(Line(say("skill.earned", name=skill.name), tone="good", secret=who.secret))
        return lines
    mishaps = row.mishaps if row else ()
    if skill:
        play.edit(who, skill, barred=True)
        lines.append(Line(say("skill.barred", name=skill.name), tone="bad", secret=who.secret))
        mishaps += CRITICALS["skill"].mishaps
    if possible := [mishap for mishap in mishaps if weapon or mishap not in _NEED_A_WEAPON]:
        memo = Fumble(who=SubjectRef.of(who), weapon=weapon.id if weapon else None)
        play.ask(
            "mishap",
            None,
            say("mishap.text", who=who),
            memo=memo,
            default=MishapChoice(mishap=possible[0]),
            choices={"mishap": {mishap: word(f"mishap.{mishap}") for mishap in possible}},
        )
    return lines


@prompt("mishap")
def pick_mishap(act: Act, form: MishapChoice, memo: Fumble) -> Plan:
    if (who := memo.who.find(act.world)) is None:
        return Plan()
    sheet = who.read(Character)
    weapon = sheet.item(Weapon, memo.weapon)
    title, headline = say("mishap.title", who=who), Line(say(f"mishap.{form.mishap}"), tone="bad")
    if form.mishap == "serious_wound":
        damage = act.die("damage", act.world.settings(HouseRules).mishap_damage, any_value=True)
        impact, location = Impact(who, damage), LocationRoll.prepare(act)
        return Plan(lambda play: play.tell(title, headline, *impact.inflict(play, location)[0]))

    def resolve(play: Play) -> None:
        match form.mishap:
            case "weapon_damaged" if weapon:
                play.edit(who, weapon, state="broken")
            case "weapon_dropped" if weapon:
                play.edit(who, weapon, state="dropped")
            case "off_balance":
                play.add_condition(who, "off_balance", 1)
            case "wrong_target" if weapon:
                play.ask("stray", None, title, memo=memo)
            case "gear_destroyed" if unbroken := _unbroken_items(sheet):
                play.ask("breakage", None, title, memo=memo, choices={"broken": unbroken})
        play.tell(title, headline)

    return Plan(resolve)


def _unbroken_items(sheet: Character) -> Mapping[str, str]:
    return {item.id: item.name for item in sheet.belongings() if item.state != "broken"}


class StrayHit(Form):
    """The form with which the GM picks who is hit by mistake."""

    victim: str | None = forms.token()


@prompt("stray")
def pick_stray(act: Act, form: StrayHit, memo: Fumble) -> Plan:
    who, victim = memo.who.find(act.world), act.world.token_subject(form.victim)
    weapon = who.read(Character).item(Weapon, memo.weapon) if who else None
    if who is None or weapon is None or victim is None:
        return Plan()
    if not isinstance(victim.sheet, Character):
        raise Refusal("target_unfit", name=victim.name)
    damage = act.die("damage", weapon.damage, of=who, any_value=True)
    armour = act.number("armour", victim.number(victim.sheet.protection))
    impact = Impact(victim, damage, armour, lethal=not weapon.stuns)
    title, headline = say("mishap.title", who=who), say("stray.hit", victim=victim)
    return Plan(lambda play: play.tell(title, headline, *impact.inflict(play)[0]))


class Breakage(Form):
    """The form with which the GM picks the belonging that breaks."""

    broken: str | None = forms.choice(None)


@prompt("breakage")
def pick_breakage(act: Act, form: Breakage, memo: Fumble) -> Plan:
    who = memo.who.find(act.world)
    belongings = who.read(Character).belongings() if who else []
    item = next((belonging for belonging in belongings if belonging.id == form.broken), None)
    if who is None or item is None:
        return Plan()

    def resolve(play: Play) -> None:
        if isinstance(item, Gear) and item.quantity > 1:
            play.edit(who, item, quantity=item.quantity - 1)
        else:
            play.edit(who, item, state="broken")
        headline = Line(say("breakage.done", name=item.name), tone="bad", secret=who.secret)
        play.tell(say("mishap.title", who=who), headline)

    return Plan(resolve)


CRITICALS_TABLE = TableView(
    key="criticals",
    origin="source",
    header=(word("column.test"), word("column.critical_success"), word("column.critical_failure")),
    rows=tuple(
        (word(f"field.{test}"), word(f"critical.{row.success}"), word(f"mishaps.{test}"))
        for test, row in CRITICALS.items()
    ),
)
