"""The health boxes (cases de santé): what each costs, and how long it takes to clear."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tabard.rules import DAY, MONTH, WEEK, Degree, WoundTrack


class HealthBox(NamedTuple):
    """One health box: the dice that it costs, its minutes of rest and its penalty to Medicine."""

    lost: int
    """The dice that the box takes from every pool."""
    rest: int
    medicine: int


BOXES = (
    HealthBox(0, 2 * DAY, +2),
    HealthBox(1, WEEK, +2),
    HealthBox(2, MONTH, +3),
    HealthBox(3, 2 * MONTH, +3),
    HealthBox(4, 5 * MONTH, +4),
)


@cache
def wound_track(box_points: int) -> WoundTrack:
    boxes = (Degree(str(box.lost), n * box_points + 1, box.lost) for n, box in enumerate(BOXES))
    return WoundTrack((*boxes, Degree("dead", len(BOXES) * box_points + 1, 0)))


@dataclass(frozen=True, slots=True)
class Health:
    """A character's damage, read against the health boxes."""

    damage: int
    box_points: int
    rested: int = 0
    """The minutes of rest that have gone towards clearing the current box."""

    @property
    def capacity(self) -> int:
        return len(BOXES) * self.box_points

    @property
    def is_dead(self) -> bool:
        return self.damage > self.capacity

    @property
    def is_wounded(self) -> bool:
        return 0 < self.damage <= self.capacity

    @property
    def degree(self) -> Degree:
        return wound_track(self.box_points).at(self.damage)

    @property
    def started_boxes(self) -> tuple[HealthBox, ...]:
        return BOXES[: -(-self.damage // self.box_points)]

    @property
    def medicine_penalty(self) -> int:
        return sum(box.medicine for box in self.started_boxes)

    @property
    def fatal_points(self) -> int:
        """Return the further points of damage that would kill."""
        return self.capacity + 1 - self.damage

    @property
    def rest_needed(self) -> int:
        """Return the minutes of rest that would clear the current box.

        It is at least 1, since damage typed by hand may have left too much `rested`.
        """
        return max(self.started_boxes[-1].rest - self.rested, 1)

    def hurt(self, points: int) -> "Health":
        return Health(self.damage + min(points, self.fatal_points), self.box_points)

    def after_healing(self, points: int) -> "Health":
        better = Health(max(self.damage - points, 0), self.box_points)
        same_box = better.started_boxes == self.started_boxes
        return Health(better.damage, self.box_points, self.rested) if same_box else better

    def after_rest(self, minutes: int) -> "Health":
        if not self.is_wounded:
            return self
        if minutes < self.rest_needed:
            return Health(self.damage, self.box_points, self.rested + minutes)
        cleared = Health((len(self.started_boxes) - 1) * self.box_points, self.box_points)
        return cleared.after_rest(minutes - self.rest_needed)
