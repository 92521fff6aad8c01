"""What the encounter's panel and the map show of a battle."""

from collections.abc import Iterator

from tabard.rules import Board, Encounter, Line, Mark, Saying, Side, World, say, team_secret
from tabard.systems.etoiles.battle import leader_duels, orders
from tabard.systems.etoiles.battle.battlefield import Battle, Troop
from tabard.systems.etoiles.battle.commandos import commando_modifier
from tabard.systems.etoiles.battle.modifiers import modifier_text
from tabard.systems.etoiles.battle.outcome import chart
from tabard.systems.etoiles.figure_labels import signed


def board(world: World, encounter: Encounter) -> Board:
    battle = Battle(world, encounter)
    sides = [
        Side(
            team, battle.strength(team), battle.full_strength(team), list(_side_notes(battle, team))
        )
        for team in battle.teams
        if battle.army(team)
    ]
    notes = {id: note for id, troop in battle.troops.items() if (note := _note(battle, troop))}
    return Board(
        sides=sides,
        notes=notes | dict(_duel_notes(battle)),
        marks=[*_order_marks(battle), *_loss_marks(battle)],
        chart=chart(battle) if battle.state.strengths else None,
        hint=_hint(battle),
    )


def _is_under_way(battle: Battle) -> bool:
    """Tell whether the remembered round is the current round, and not the last."""
    return battle.encounter.running and battle.encounter.phase != "tactics"


def _hint(battle: Battle) -> Saying | None:
    if not battle.encounter.round:
        return say("battle.hint")
    if battle.encounter.running and (team := battle.side_giving_orders):
        first = not battle.round.committed
        return say("orders.first" if first else "orders.second", side=battle.name(team))
    return None


def _side_notes(battle: Battle, team: str) -> Iterator[Line]:
    if commander := battle.commander(team):
        yield Line(say("note.commander", who=commander))
    if _is_under_way(battle):
        if battle.round.initiative == team:
            yield Line(say("note.initiative"))
        if value := commando_modifier(battle, team):
            yield Line(say("note.commandos", sway=signed(value)))
    yield from (
        Line(modifier_text(modifier))
        for modifier in battle.state.modifiers
        if modifier.team == team
    )


def _note(battle: Battle, troop: Troop) -> Line | None:
    unit, order = troop.subject, battle.round.orders.get(troop.id)
    if not troop.is_standing:
        return Line(say("condition.routed"))
    if order and _is_under_way(battle):
        secret = () if troop.team in battle.round.committed else team_secret(troop.team)
        if foe := battle.target(troop):
            key = "note.engages" if troop.id in battle.targets_in_reach else "note.attacks"
            return Line(say(key, foe=foe.subject), secret=secret)
        return Line(say(f"note.{order.kind}"), secret=secret)
    # A note that gave way to a secret order would show that there is one.
    if battle.side_giving_orders == troop.team:
        return None
    leader = battle.world.aboard(unit, troop.sheet.leader)
    return Line(say("note.leader", who=leader), secret=unit.secret) if leader else None


def _duel_notes(battle: Battle) -> Iterator[tuple[str, Line]]:
    for _, first, second in leader_duels.pairings(battle) if _is_under_way(battle) else ():
        for duellist, other in (first, second), (second, first):
            percent = leader_duels.percent_to_win(battle, duellist, other)
            text = say("note.duel", who=duellist.leader, rival=other.leader, percent=percent)
            yield duellist.troop.id, Line(text)


def _order_marks(battle: Battle) -> Iterator[Mark]:
    if not battle.encounter.running:
        return
    for attacker, defender in battle.engagements:
        yield Mark("clash", attacker.subject, defender.subject, attacker.team)
    for troop in battle.troops.values():
        order = battle.round.orders.get(troop.id)
        if order is None or not troop.is_standing or troop.id in battle.targets_in_reach:
            continue
        spent = order.goal == troop.footprint.at or (order.target and not battle.target(troop))
        draft = troop.team not in battle.round.committed
        if not spent and (mark := orders.order_mark(battle, troop, order, draft=draft)):
            yield mark


def _loss_marks(battle: Battle) -> Iterator[Mark]:
    for id, troop in battle.troops.items():
        if loss := battle.round.losses.get(id):
            text = say("label.loss", loss=troop.subject.gauge(loss))
            yield Mark("label", troop.subject, team=troop.team, text=text)
