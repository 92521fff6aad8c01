"""Phase 2: each side in turn drafts its orders in secret, and its commander commits them."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from statistics import fmean
from typing import Literal

from tabard.rules import (
    Act,
    Encounter,
    Form,
    Mark,
    Model,
    Number,
    Plan,
    Play,
    Refusal,
    Saying,
    action,
    forms,
    prompt,
    say,
    team_secret,
    total,
)
from tabard.systems.etoiles.battle.battlefield import Battle, Troop
from tabard.systems.etoiles.battle.distances import round_cells
from tabard.systems.etoiles.battle.marching import march
from tabard.systems.etoiles.battle.state import HOLD, Order
from tabard.systems.etoiles.units import UnitSheet


def order_mark(battle: Battle, troop: Troop, order: Order, *, draft: bool) -> Mark | None:
    """Draw an order on the map. A draft is dashed, and seen by its own side alone."""
    secret = team_secret(troop.team) if draft else ()
    mark = partial(Mark, at=troop.subject, team=troop.team, dashed=draft, secret=secret)
    if order.kind == "hold":
        return mark("ring", radius=troop.footprint.size * 0.7)
    if order.goal:
        return mark("route", to=order.goal)
    foe = battle.troops.get(order.target or "")
    return mark("arrow", to=foe.subject) if foe else None


def _marks(battle: Battle, orders: Mapping[str, Order], *, draft: bool) -> Iterator[Mark]:
    drawn = (
        order_mark(battle, battle.troops[id], order, draft=draft) for id, order in orders.items()
    )
    return filter(None, drawn)


def _selected_units(act: Act) -> tuple[Battle, list[Troop]]:
    battle = Battle(act.world, act.encounter)
    for unit in act.subjects:
        if unit.token_id not in battle.troops:
            raise Refusal("subject_unfit", name=unit.name)
        if unit.team != battle.side_giving_orders:
            committed = unit.team in battle.round.committed
            raise act.refusal("orders_committed" if committed else "orders_not_yet")
    return battle, [battle.troops[unit.token_id] for unit in act.subjects]


def _plan_draft(battle: Battle, orders: dict[str, Order]) -> Plan:
    def resolve(play: Play) -> None:
        play.happened("battle.orders_drafted")
        battle.update_round(play, orders=battle.round.orders | orders)

    return Plan(resolve, marks=list(_marks(battle, orders, draft=True)))


_order_action = partial(
    action, sheets=(UnitSheet,), many=True, at_once=True, encounter="battle", phases=("orders",)
)


@_order_action("order_attack", glyph="sword", target="token", targets=(UnitSheet,))
def order_attack(act: Act) -> Plan:
    battle, troops = _selected_units(act)
    foe = battle.troops.get(act.target.token_id)
    if foe is None or foe.team == battle.side_giving_orders or (foe.hidden and not act.by_gm):
        raise Refusal("target_unfit", name=act.target.name)
    return _plan_draft(battle, {troop.id: Order(kind="attack", target=foe.id) for troop in troops})


@_order_action("order_move", glyph="move", target="point")
def order_move(act: Act) -> Plan:
    """Order the formation's middle to a point, by whole cells so that it keeps its shape."""
    battle, troops = _selected_units(act)
    across = round_cells(act.at[0] - fmean(troop.footprint.x for troop in troops))
    down = round_cells(act.at[1] - fmean(troop.footprint.y for troop in troops))
    width, height = battle.map_size

    def goal(troop: Troop) -> tuple[float, float]:
        x, y, half = troop.footprint.x + across, troop.footprint.y + down, troop.footprint.size / 2
        return max(min(x, width - half), half), max(min(y, height - half), half)

    return _plan_draft(battle, {troop.id: Order(kind="move", goal=goal(troop)) for troop in troops})


@_order_action("order_hold", glyph="shield")
def order_hold(act: Act) -> Plan:
    battle, troops = _selected_units(act)
    return _plan_draft(battle, {troop.id: HOLD for troop in troops})


class Commitment(Form):
    """The form that commits a side's orders, and says what units without an order do."""

    others: Literal["hold", "attack"] = forms.choice("hold")


class OrderingSide(Model):
    """The side that has been asked to commit its orders."""

    team: str


def _ask_players(play: Play, battle: Battle, team: str) -> bool:
    """Ask each player who has a unit without an order on this side. Return whether any was."""
    waiting: dict[str, Troop] = {}
    for troop in battle.standing(team):
        if troop.subject.owner and not troop.hidden and troop.id not in battle.round.orders:
            waiting.setdefault(troop.subject.owner, troop)
    for troop in waiting.values():
        play.ask("orders", troop.subject, say("commit.text"), encounter=battle.encounter)
    return bool(waiting)


def resume(play: Play, encounter: Encounter) -> bool:
    """Ask the side whose turn it is for its orders. When both have committed, march."""
    battle = Battle(play, encounter)
    if team := battle.side_giving_orders:
        commander = battle.commander(team)
        unplayed = commander is not None and commander.owner is None
        # An NPC would otherwise commit for the players' units, perhaps at once.
        if unplayed and _ask_players(play, battle, team):
            return True
        play.ask(
            "commit",
            commander,
            say("commit.text"),
            memo=OrderingSide(team=team),
            default=Commitment(others="attack" if unplayed else "hold"),
            encounter=encounter,
        )
        return True
    if battle.round.marched:
        return False
    march(play, encounter)
    return True


def _default_orders(battle: Battle, troops: list[Troop], form: Commitment) -> dict[str, Order]:
    """Return orders for those of the units that have none."""

    def by_default(troop: Troop) -> Order:
        if form.others == "hold":
            return HOLD
        foes = (foe for foe in battle.standing(battle.enemy_of(troop.team)) if not foe.hidden)
        seen = [foe for foe in foes if battle.world.sees(troop.subject.owner, foe.subject)]
        if not seen:
            return HOLD
        nearest = min(seen, key=lambda foe: math.dist(troop.footprint.at, foe.footprint.at))
        return Order(kind="attack", target=nearest.id)

    return {troop.id: by_default(troop) for troop in troops if troop.id not in battle.round.orders}


@prompt("orders")
def give_orders(act: Act, form: Commitment) -> Plan:
    """Finish a player's orders to their own units, on a side that an NPC commands."""
    battle, owner = Battle(act.world, act.encounter), act.subject.owner
    army = battle.standing(battle.side_giving_orders or "")
    theirs = [troop for troop in army if troop.subject.owner == owner and not troop.hidden]
    return _plan_draft(battle, _default_orders(battle, theirs, form))


@prompt("commit")
def commit(act: Act, form: Commitment, memo: OrderingSide) -> Plan:
    battle, team = Battle(act.world, act.encounter), memo.team
    army = battle.standing(team)
    filled = _default_orders(battle, army, form)
    orders = battle.round.orders | filled
    own = {troop.id: orders[troop.id] for troop in army}

    def resolve(play: Play) -> None:
        play.happened("battle.orders_committed")
        battle.update_round(play, orders=orders, committed=(*battle.round.committed, team))
        title = say("commit.title", side=battle.name(team))
        play.tell(title, _count_orders(own), marks=_marks(battle, own, draft=False))

    return Plan(resolve, marks=list(_marks(battle, filled, draft=True)))


def _count_orders(orders: Mapping[str, Order]) -> Saying:
    counts = {
        kind: total((id, Number(value=1)) for id, order in orders.items() if order.kind == kind)
        for kind in ("attack", "move", "hold")
    }
    return say("commit.tally", **counts)
