"""The end of phase 2: units advance, the side with the initiative last."""

import math
from collections.abc import Callable, Iterable, Iterator

from tabard.rules import Encounter, Play, Subject
from tabard.systems.etoiles.battle.armies import Battlefield, Troop
from tabard.systems.etoiles.battle.ground import Footprint, best_place, places_around


class _March:
    def __init__(self, play: Play, field: Battlefield) -> None:
        self._play, self._field = play, field
        tokens = play.tokens(field.encounter.scene)
        self._places = {token.id: Footprint(token.x, token.y, token.size) for token in tokens}
        self._hidden = {token.id for token in tokens if token.hidden}

    def advance(self, troop: Troop, escorts: set[str]) -> bool:
        """Whether it moved."""
        if (shortfall := self._shortfall(troop)) is None:
            return False
        start = troop.footprint
        places = places_around(start.at, troop.sheet.move, start.size, self._field.extent)
        obstacles = self._obstacles(troop.id, but=escorts)
        places = self._unwalled(troop.subject, places)
        return self._put(troop.subject, best_place(start, places, obstacles, shortfall))

    def escort(self, leader: Subject, troop: Troop) -> None:
        """A leader's own token keeps beside their unit."""
        start, unit = self._places[leader.place.id], self._places[troop.id]
        obstacles = self._obstacles(leader.place.id, but=set())
        radius = math.ceil(unit.size + start.size)
        places = places_around(unit.at, radius, start.size, self._field.extent)

        def shortfall(place: Footprint) -> float:
            return math.inf if any(map(place.overlaps, obstacles)) else place.cells_to(unit)

        self._put(leader, best_place(start, self._unwalled(leader, places), obstacles, shortfall))

    def precedence(self, troop: Troop) -> tuple[int, float]:
        """The front ranks go first, and so make room for those behind."""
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

    def _unwalled(self, mover: Subject, places: Iterable[Footprint]) -> Iterator[Footprint]:
        return (place for place in places if self._play.reachable(mover, *place.at) == place.at)

    def _obstacles(self, mover: str, but: set[str]) -> list[Footprint]:
        """Going round a hidden token would give it away."""
        ignored = {mover, *but, *(() if mover in self._hidden else self._hidden)}
        return [place for id, place in self._places.items() if id not in ignored]

    def _put(self, subject: Subject, place: Footprint) -> bool:
        if place == self._places[subject.place.id]:
            return False
        self._places[subject.place.id] = place
        self._play.move(subject, place.x, place.y)
        return True


def march(play: Play, encounter: Encounter) -> None:
    play.happened("battle.units_advanced")
    field = Battlefield(play, encounter)
    column, escorts, moved = _March(play, field), _escorts(field), False
    for team in field.sequence:
        for troop in sorted(field.standing(team), key=column.precedence):
            moved |= column.advance(troop, set(escorts))
    for leader, troop in escorts.values():
        column.escort(leader, troop)
    field.update_round(play, marched=True, moved=moved)


def _escorts(field: Battlefield) -> dict[str, tuple[Subject, Troop]]:
    """By their token, the leaders who are on the map, each with the first unit that they lead."""
    found: dict[str, tuple[Subject, Troop]] = {}
    for troop in field.troops.values():
        leader = field.world.actor(troop.sheet.leader) if troop.stands else None
        token = leader.token if leader and not leader.is_out else None
        if leader is None or token is None or token.scene != field.encounter.scene:
            continue
        # One who is seen would give away a hidden unit by following it.
        if token.hidden or not troop.hidden:
            found.setdefault(token.id, (leader, troop))
    return found
