"""The end of phase 2: units advance, the side with the initiative last."""

import math
from collections.abc import Callable, Iterable, Iterator

from tabard.rules import Encounter, Play, Subject
from tabard.systems.etoiles.battle.battlefield import Battle, Troop
from tabard.systems.etoiles.battle.distances import Footprint, best_place, places_around


class _March:
    """The tokens' places while the units advance one by one."""

    def __init__(self, play: Play, battle: Battle) -> None:
        self._play, self._field = play, battle
        tokens = play.tokens(battle.encounter.scene)
        self._places = {token.id: Footprint(token.x, token.y, token.size) for token in tokens}
        self._hidden = {token.id for token in tokens if token.hidden}

    def advance(self, troop: Troop, escorts: set[str]) -> bool:
        """Move a unit as its order says, and return whether it moved."""
        if (shortfall := self._shortfall(troop)) is None:
            return False
        start = troop.footprint
        places = places_around(start.at, troop.sheet.move, start.size, self._field.map_size)
        obstacles = self._obstacles(troop.id, excluding=escorts)
        places = self._reachable(troop.subject, places)
        return self._put(troop.subject, best_place(start, places, obstacles, shortfall))

    def escort(self, leader: Subject, troop: Troop) -> None:
        """Move a leader's own token beside their unit."""
        start, unit = self._places[leader.token_id], self._places[troop.id]
        obstacles = self._obstacles(leader.token_id, excluding=set())
        radius = math.ceil(unit.size + start.size)
        places = places_around(unit.at, radius, start.size, self._field.map_size)

        def shortfall(place: Footprint) -> float:
            return math.inf if any(map(place.overlaps, obstacles)) else place.cells_to(unit)

        self._put(leader, best_place(start, self._reachable(leader, places), obstacles, shortfall))

    def precedence(self, troop: Troop) -> tuple[int, float]:
        """Return a unit's sort key: the front ranks go first, and so make room for those behind."""
        here, goal = troop.footprint, self._field.order(troop).goal
        if goal and (length := math.dist(here.at, goal)):
            return 0, -((goal[0] - here.x) * here.x + (goal[1] - here.y) * here.y) / length
        foe = self._field.target(troop)
        return 1, math.dist(here.at, self._places[foe.id].at) if foe else 0

    def _shortfall(self, troop: Troop) -> Callable[[Footprint], float] | None:
        if goal := self._field.order(troop).goal:
            return lambda place: math.dist(place.at, goal)
        if (foe := self._field.target(troop)) is None:
            return None
        there, reach = self._places[foe.id], troop.sheet.reach
        return lambda place: 0 if place.cells_to(there) <= reach else math.dist(place.at, there.at)

    def _reachable(self, mover: Subject, places: Iterable[Footprint]) -> Iterator[Footprint]:
        return (place for place in places if self._play.reachable(mover, *place.at) == place.at)

    def _obstacles(self, mover: str, excluding: set[str]) -> list[Footprint]:
        """List the places to avoid.

        Hidden tokens are left out: going round one would give it away.
        """
        ignored = {mover, *excluding, *(() if mover in self._hidden else self._hidden)}
        return [place for id, place in self._places.items() if id not in ignored]

    def _put(self, subject: Subject, place: Footprint) -> bool:
        if place == self._places[subject.token_id]:
            return False
        self._places[subject.token_id] = place
        self._play.move(subject, place.x, place.y)
        return True


def march(play: Play, encounter: Encounter) -> None:
    """Move every standing unit as it is ordered, then the leaders who follow their units."""
    play.happened("battle.units_advanced")
    battle = Battle(play, encounter)
    column, escorts, moved = _March(play, battle), _escorts(battle), False
    for team in battle.side_order:
        for troop in sorted(battle.standing(team), key=column.precedence):
            moved |= column.advance(troop, set(escorts))
    for leader, troop in escorts.values():
        column.escort(leader, troop)
    battle.update_round(play, marched=True, moved=moved)


def _escorts(battle: Battle) -> dict[str, tuple[Subject, Troop]]:
    """Return by token the leaders who are on the map, each with the first unit that they lead."""
    found: dict[str, tuple[Subject, Troop]] = {}
    for troop in battle.troops.values():
        leader = battle.world.actor(troop.sheet.leader) if troop.is_standing else None
        token = leader.token if leader and not leader.is_out else None
        if leader is None or token is None or token.scene != battle.encounter.scene:
            continue
        # One who is seen would give away a hidden unit by following it.
        if token.hidden or not troop.hidden:
            found.setdefault(token.id, (leader, troop))
    return found
