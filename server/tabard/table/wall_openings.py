"""Draws walls over others, so that a door, a window or the like replaces what it covers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist
from typing import TYPE_CHECKING

import numpy as np

from tabard.engine.entries import Change, create_change, delete_change, diff_records
from tabard.geometry.barriers import Floats, distances_to_walls
from tabard.geometry.grids import EPSILON, Point
from tabard.geometry.segments import WALL_OVERHANG, Segment
from tabard.geometry.wall_overlaps import MAX_BULGE, ON_WALL_TOLERANCE, Overlap, find_overlaps

if TYPE_CHECKING:
    from tabard.table.walls import Wall

_SEARCH_MARGIN = MAX_BULGE + ON_WALL_TOLERANCE


def changes_to_draw_walls(
    stored: Iterable["Wall"], drawn: Sequence["Wall"], new_id: Callable[[], str]
) -> list[Change]:
    """Return the changes that add `drawn` to a scene's walls, or update those of the same ids."""
    before = {wall.id: wall for wall in sorted(stored, key=lambda wall: wall.id)}
    after = walls_after_drawing(before.values(), drawn, new_id)
    changes = [delete_change(wall) for id, wall in before.items() if id not in after]
    for id, wall in after.items():
        if id not in before:
            changes.append(create_change(wall))
        elif wall is not before[id]:
            changes.append(diff_records(before[id], wall, list(vars(wall))))
    return changes


def walls_after_drawing(
    stored: Iterable["Wall"], drawn: Sequence["Wall"], new_id: Callable[[], str]
) -> dict[str, "Wall"]:
    """Return a scene's walls by id, once `drawn` are added to it."""
    editor = _WallEditor(
        list({wall.id: wall for wall in (*stored, *drawn)}.values()), drawn, new_id
    )
    # Plain walls first, so that the order of a list makes no difference to its doors.
    for wall in sorted(drawn, key=lambda wall: not wall.is_plain):
        editor.draw(wall)
    return editor.walls


class _WallEditor:
    """A scene's walls while some are drawn. The parts of a cut wall are found by where it was."""

    def __init__(
        self, walls: Sequence["Wall"], drawn: Sequence["Wall"], new_id: Callable[[], str]
    ) -> None:
        waiting = {wall.id for wall in drawn}
        self.walls = {wall.id: wall for wall in walls if wall.id not in waiting}
        self._new_id = new_id
        self._rows: Floats = np.array([wall.segment for wall in walls], dtype=float).reshape(-1, 4)
        self._low = np.minimum(self._rows[:, :2], self._rows[:, 2:]).T - _SEARCH_MARGIN
        self._high = np.maximum(self._rows[:, :2], self._rows[:, 2:]).T + _SEARCH_MARGIN
        self._part_ids = [[wall.id] for wall in walls]
        self._row_of = {wall.id: row for row, wall in enumerate(walls)}
        self._has_doors = any(wall.kind == "door" for wall in walls)

    def draw(self, wall: "Wall") -> None:
        near = self._nearby_walls(wall.segment) if self._has_doors or not wall.is_plain else {}
        rivals = {id: other.segment for id, other in near.items() if _conflicts(wall, other)}
        under = find_overlaps(wall.segment, rivals)
        if not under:
            self.walls[wall.id] = wall
        elif wall.is_plain and not _covers_whole_length(under.values(), wall.segment.length):
            self._draw_around_doors(
                wall, [near[id] for id in sorted(under, key=lambda id: under[id].start)]
            )
        else:
            self._replace_covered(_align_with_covered(wall, under.values()), under, near)

    def _draw_around_doors(self, wall: "Wall", doors: Sequence["Wall"]) -> None:
        """Draw a wall up to each door and on from it, so that the doors can still be used."""
        start, end = wall.segment.ends
        along, stretches = wall.segment.distance_along, []
        for door in doors:
            first, last = sorted(door.segment.ends, key=lambda at: along(*at))
            stretches.append((start, first))
            start = max(start, last, key=lambda at: along(*at))
        kept = [
            (a, b) for a, b in (*stretches, (start, end)) if along(*b) - along(*a) > WALL_OVERHANG
        ]
        self._replace_with_parts(wall, kept or [wall.segment.ends])

    def _replace_covered(
        self, wall: "Wall", under: dict[str, Overlap], near: dict[str, "Wall"]
    ) -> None:
        line = wall.segment
        for id, part in under.items():
            other, turn = near[id], -1 if part.reversed else 1
            (first, last), (start, end) = other.segment.ends[::turn], line.ends
            kept = [(first, start)] if line.distance_along(*first) < -WALL_OVERHANG else []
            kept += (
                [(end, last)] if line.distance_along(*last) > line.length + WALL_OVERHANG else []
            )
            self._replace_with_parts(
                other, [(a, b) if turn > 0 else (b, a) for a, b in kept][::turn]
            )
        # A wall that ended on the removed stretch must reach the new one, or sight would slip by.
        removed = np.array([(*part.first, *part.last) for part in under.values()])
        for id, other in near.items():
            if id not in under:
                start, end = (
                    line.nearest_point(*at)
                    if distances_to_walls(removed, *at).min() < 2 * WALL_OVERHANG
                    else at
                    for at in other.segment.ends
                )
                if max(map(dist, (start, end), other.segment.ends)) > EPSILON:
                    self._replace_with_parts(other, [(start, end)])
        self.walls[wall.id] = wall

    def _replace_with_parts(self, wall: "Wall", stretches: Sequence[tuple[Point, Point]]) -> None:
        """Replace a wall with these stretches, of which the first keeps its id."""
        self.walls.pop(wall.id, None)
        for index, (start, end) in enumerate(stretches):
            id, row = self._new_id() if index else wall.id, self._row_of[wall.id]
            self.walls[id] = wall.with_ends(start, end, id)
            if index:
                self._row_of[id] = row
                self._part_ids[row].append(id)

    def _nearby_walls(self, line: Segment) -> dict[str, "Wall"]:
        return {id: self.walls[id] for id in self._nearby_ids(line) if id in self.walls}

    def _nearby_ids(self, line: Segment) -> Iterator[str]:
        """Yield the walls that have an end near the line, or that pass near one of its ends."""
        (left, right), (top, bottom) = sorted(line[::2]), sorted(line[1::2])
        boxed = (self._low[0] <= right) & (self._high[0] >= left)
        found = np.flatnonzero(boxed & (self._low[1] <= bottom) & (self._high[1] >= top))
        rows, own = self._rows[found], np.array([line], dtype=float)
        gaps = [distances_to_walls(rows, *end) for end in line.ends]
        gaps += (distances_to_walls(own, rows[:, column], rows[:, column + 1]) for column in (0, 2))
        for row in found[np.min(gaps, axis=0) <= _SEARCH_MARGIN].tolist():
            yield from self._part_ids[row]


def _conflicts(drawn: "Wall", other: "Wall") -> bool:
    """Tell whether one of the two walls would be of no use if both stayed."""
    if drawn.is_plain:
        return other.kind == "door"
    return drawn.kind == "door" or drawn.blocking_traits != other.blocking_traits


def _covers_whole_length(parts: Iterable[Overlap], length: float) -> bool:
    """Tell whether one part spans the segment: a wall drawn exactly on a door replaces it."""
    return any(
        part.start < ON_WALL_TOLERANCE and part.end > length - ON_WALL_TOLERANCE for part in parts
    )


def _align_with_covered(wall: "Wall", parts: Iterable[Overlap]) -> "Wall":
    """Move a wall's ends onto the walls that it covers, since a kink would betray a secret door."""
    (start, end), length = wall.segment.ends, wall.segment.length
    for part in sorted(parts, key=lambda part: -max(part.offsets)):
        start = part.first if part.start < EPSILON else start
        end = part.last if part.end > length - EPSILON else end
    start, end = (
        given if dist(given, moved) < 1e-9 else moved
        for given, moved in zip(wall.segment.ends, (start, end), strict=True)
    )
    return wall.with_ends(start, end, wall.id)
