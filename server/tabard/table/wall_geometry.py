"""A scene's walls as geometry: what stops moves, what stops sight, and the doors in plain view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from tabard.engine.grouping import group_by
from tabard.engine.memoization import memoize_by_collection
from tabard.engine.state import State
from tabard.geometry.barriers import Barriers
from tabard.table.scenes import Scene
from tabard.table.walls import Wall

_WAY_SIGNS = {"both": 0, "left": -1, "right": 1}


@dataclass(frozen=True, eq=False)
class WallGeometry:
    """One scene's walls as barriers to moves, sight and placement, each built on first use."""

    walls: Sequence[Wall]
    objects_block: bool

    @cached_property
    def movement_barriers(self) -> Barriers:
        return _to_barriers(wall for wall in self._blocking_walls if wall.solid)

    @cached_property
    def sight_barriers(self) -> Barriers:
        return _to_barriers(wall for wall in self._blocking_walls if wall.sight != "none")

    @cached_property
    def placement_barriers(self) -> Barriers:
        """The barriers between rooms: any wall, from either side, and doors even if open."""
        parting = (
            wall
            for wall in self.walls
            if (wall.solid or wall.sight != "none")
            and (self.objects_block or wall.kind != "object")
        )
        rows = [(wall.x1, wall.y1, wall.x2, wall.y2, 0, 0) for wall in parting]
        return Barriers.from_rows(np.array(rows, dtype=float).reshape(-1, 6))

    @cached_property
    def non_secret_doors(self) -> Sequence[Wall]:
        return [wall for wall in self.walls if wall.kind == "door" and not wall.secret]

    @cached_property
    def _blocking_walls(self) -> Sequence[Wall]:
        return [
            wall
            for wall in self.walls
            if (self.objects_block if wall.kind == "object" else wall.state != "open")
        ]


class _GeometryVariants(NamedTuple):
    without_objects: WallGeometry
    with_objects: WallGeometry


_NO_WALL_GEOMETRY = WallGeometry((), objects_block=False)


def wall_geometry(state: State, scene: Scene) -> WallGeometry:
    both = _geometry_by_scene(state).get(scene.id)
    return both[scene.objects_block] if both else _NO_WALL_GEOMETRY


@partial(memoize_by_collection, Wall)
def _geometry_by_scene(walls: Iterable[Wall]) -> dict[str, _GeometryVariants]:
    return {
        id: _GeometryVariants(WallGeometry(on_scene, False), WallGeometry(on_scene, True))
        for id, on_scene in group_by(walls, lambda wall: wall.scene).items()
    }


def _to_barriers(walls: Iterable[Wall]) -> Barriers:
    rows = [
        (wall.x1, wall.y1, wall.x2, wall.y2, _WAY_SIGNS[wall.way], wall.sight == "limited")
        for wall in walls
    ]
    return Barriers.from_rows(np.array(rows, dtype=float).reshape(-1, 6))
