"""What the battle's panel and the map show."""

from collections.abc import Iterator

from tabard.rules import Board, Encounter, Line, Mark, Saying, Side, World, say, team_secret
from tabard.systems.etoiles.battle import leaders, orders
from tabard.systems.etoiles.battle.armies import Battlefield, Troop
from tabard.systems.etoiles.battle.commandos import sway
from tabard.systems.etoiles.battle.modifiers import described
from tabard.systems.etoiles.battle.outcome import chart
from tabard.systems.etoiles.labels import signed


def board(world: World, encounter: Encounter) -> Board:
    field = Battlefield(world, encounter)
    sides = [
        Side(team, field.strength(team), field.full_strength(team), list(_side_notes(field, team)))
        for team in field.teams
        if field.army(team)
    ]
    notes = {id: note for id, troop in field.troops.items() if (note := _note(field, troop))}
    return Board(
        sides=sides,
        notes=notes | dict(_duel_notes(field)),
        marks=[*_manoeuvres(field), *_losses(field)],
        chart=chart(field) if field.battle.strengths else None,
        hint=_hint(field),
    )


def _is_under_way(field: Battlefield) -> bool:
    """Whether the remembered round is this one, and not the last."""
    return field.encounter.running and field.encounter.phase != "tactics"


def _hint(field: Battlefield) -> Saying | None:
    if not field.encounter.round:
        return say("battle.hint")
    if field.encounter.running and (team := field.ordering):
        first = not field.round.committed
        return say("orders.first" if first else "orders.second", side=field.name(team))
    return None


def _side_notes(field: Battlefield, team: str) -> Iterator[Line]:
    if commander := field.commander(team):
        yield Line(say("note.commander", who=commander))
    if _is_under_way(field):
        if field.round.initiative == team:
            yield Line(say("note.initiative"))
        if value := sway(field, team):
            yield Line(say("note.commandos", sway=signed(value)))
    yield from (Line(described(one)) for one in field.battle.modifiers if one.team == team)


def _note(field: Battlefield, troop: Troop) -> Line | None:
    unit, order = troop.subject, field.round.orders.get(troop.id)
    if not troop.stands:
        return Line(say("condition.routed"))
    if order and _is_under_way(field):
        secret = () if troop.team in field.round.committed else team_secret(troop.team)
        if foe := field.target(troop):
            key = "note.engages" if troop.id in field.assaults else "note.attacks"
            return Line(say(key, foe=foe.subject), secret=secret)
        return Line(say(f"note.{order.kind}"), secret=secret)
    # A note that gave way to a secret order would show that there is one.
    if field.ordering == troop.team:
        return None
    leader = field.world.aboard(unit, troop.sheet.leader)
    return Line(say("note.leader", who=leader), secret=unit.secret) if leader else None


def _duel_notes(field: Battlefield) -> Iterator[tuple[str, Line]]:
    for _, first, second in leaders.pairings(field) if _is_under_way(field) else ():
        for one, other in (first, second), (second, first):
            percent = leaders.percent_to_win(field, one, other)
            text = say("note.duel", who=one.leader, rival=other.leader, percent=percent)
            yield one.troop.id, Line(text)


def _manoeuvres(field: Battlefield) -> Iterator[Mark]:
    if not field.encounter.running:
        return
    for attacker, defender in field.engagements:
        yield Mark("clash", attacker.subject, defender.subject, attacker.team)
    for troop in field.troops.values():
        order = field.round.orders.get(troop.id)
        if order is None or not troop.stands or troop.id in field.assaults:
            continue
        spent = order.goal == troop.footprint.at or (order.target and not field.target(troop))
        draft = troop.team not in field.round.committed
        if not spent and (mark := orders.mark(field, troop, order, draft=draft)):
            yield mark


def _losses(field: Battlefield) -> Iterator[Mark]:
    for id, troop in field.troops.items():
        if loss := field.round.losses.get(id):
            text = say("label.loss", loss=troop.subject.gauge(loss))
            yield Mark("label", troop.subject, team=troop.team, text=text)
