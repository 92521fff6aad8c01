"""Phase 5: the engaged units (troupes) fight, and all their losses apply together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tabard.rules import Act, Die, Encounter, Line, Mark, Number, Plan, Play, figure, say, summed
from tabard.systems.etoiles.battle.battlefield import Battle, Troop
from tabard.systems.etoiles.battle.commandos import commando_modifier
from tabard.systems.etoiles.battle.leader_duels import leader_modifier
from tabard.systems.etoiles.battle.modifiers import total_modifier
from tabard.systems.etoiles.figure_labels import label_against
from tabard.systems.etoiles.resolution import chance_to_outroll
from tabard.systems.etoiles.units import UnitSheet


def resume(play: Play, encounter: Encounter) -> bool:
    """Skip the phase if no units are engaged."""
    if not Battle(play, encounter).engagements:
        play.proceed(encounter)
    return False


def _terms(battle: Battle, troop: Troop, foe: Troop) -> Iterator[Number]:
    """Yield what a unit adds to its die against that foe."""
    rules, unit, sheet = battle.rules, troop.subject, troop.sheet
    attackers = [id for id, target in battle.targets_in_reach.items() if target is foe]
    friends = len(attackers) - 1 if troop.id in attackers else 0
    in_the_open = {
        "leader": leader_modifier(battle, troop),
        "commandos": commando_modifier(battle, troop.team),
        "circumstances": total_modifier(battle, troop),
        "holding": rules.hold_bonus * (battle.order(troop).kind == "hold"),
        "support": min(friends * rules.support_bonus, rules.support_cap),
    }
    # Leaving out a secret term when it is 0 would tell that it is.
    if sheet.quality or not unit.is_sheet_public:
        yield unit.number(sheet.quality).called("quality", signed=True)
    for key, value in in_the_open.items():
        if value:
            yield figure(key, value, signed=True)
    if sheet.is_weakened or not troop.shows_strength:
        penalty = rules.weakened_penalty * sheet.is_weakened
        yield unit.gauge(-penalty).called("weakened", signed=True)


@dataclass(frozen=True, slots=True)
class _Fighter:
    """A unit in one of its engagements."""

    troop: Troop
    foe: Troop
    terms: list[Number]
    bonus: Number
    die: Die

    @classmethod
    def prepare(cls, act: Act, battle: Battle, troop: Troop, foe: Troop) -> "_Fighter":
        terms, pair = list(_terms(battle, troop, foe)), f"{troop.id} {foe.id}"
        label = label_against("bonus", troop.subject, foe.subject)
        bonus = act.number(f"bonus {pair}", summed(terms), label=label, signed=True)
        label = label_against("roll", troop.subject, foe.subject)
        die = act.die(f"roll {pair}", f"1d{battle.rules.troop_die}", label=label)
        shown = [bonus.called("bonus", signed=True)] if bonus.overridden else terms
        return cls(troop, foe, shown, bonus, die)

    def line(self, key: str, face: Number, loss: int) -> Line:
        unit = self.troop.subject
        cost = say("clash.loss", loss=unit.gauge(loss)) if loss else ""
        # Naming the foe, which the words leave unsaid, keeps the two lines together for a reader
        # who sees only one of the units.
        text = say(key, who=unit, foe=self.foe.subject, score=face + self.bonus, cost=cost)
        figures = [face.called("roll"), *self.terms]
        return Line(text, figures, "bad" if loss else "plain", apart=key == "clash.attacker")


def _loss(battle: Battle, fighter: _Fighter, lead: int) -> int:
    """Return the strength that a unit loses. A foe inflicts losses only within its own reach."""
    if lead > 0 or not fighter.foe.reaches(fighter.troop):
        return 0
    return -lead or battle.rules.tie_loss


def fight(act: Act) -> Plan:
    """Plan the rolls of every engagement, and the losses that they inflict."""
    battle = Battle(act.world, act.encounter)
    clashes = [
        (_Fighter.prepare(act, battle, troop, other), _Fighter.prepare(act, battle, other, troop))
        for troop, other in battle.engagements
    ]

    def resolve(play: Play) -> None:
        losses, lines, marks = Counter[str](), [], []
        for attacker, defender in clashes:
            faces = attacker.die.roll(play), defender.die.roll(play)
            lead = (faces[0] + attacker.bonus - faces[1] - defender.bonus).value
            lost = _loss(battle, attacker, lead), _loss(battle, defender, -lead)
            losses.update({attacker.troop.id: lost[0], defender.troop.id: lost[1]})
            lines.append(attacker.line("clash.attacker", faces[0], lost[0]))
            lines.append(defender.line("clash.defender", faces[1], lost[1]))
            ends = attacker.troop.subject, defender.troop.subject
            marks.append(Mark("shot" if lost[1] else "miss", *ends, attacker.troop.team))
        play.happened("battle.troops_fought")
        taken = {
            id: min(loss, battle.troops[id].sheet.strength) for id, loss in losses.items() if loss
        }
        for id, loss in taken.items():
            # Fresh, since several tokens may be linked to one sheet.
            unit = play.fresh(battle.troops[id].subject)
            play.edit(unit, strength=max(unit.read(UnitSheet).strength - loss, 0))
        battle.update_round(play, losses=taken)
        play.tell(say("battle.troops", round=battle.encounter.round), *lines, marks=marks)

    if len(clashes) != 1:
        return Plan(resolve)
    attacker, defender = clashes[0]
    edge = attacker.bonus.value - defender.bonus.value
    return Plan(resolve, chance_to_outroll(battle.rules.troop_die, edge))
