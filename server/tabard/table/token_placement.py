"""Finds a token's place when it is added or grows: a free cell, on its own side of the walls."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.state import State
from tabard.geometry.free_cells import fits, free_cells
from tabard.geometry.grids import EPSILON, Point
from tabard.geometry.segments import Segment
from tabard.table.scenes import Scene, records_on_scene
from tabard.table.tokens import Token
from tabard.table.wall_geometry import wall_geometry


def free_places(
    state: State,
    scene: Scene,
    near: Point,
    size: float,
    origin: Point | None = None,
    others: Iterable[Token] | None = None,
) -> Iterator[Point]:
    """Yield places for tokens of this size, nearest first, on `origin`'s side of the walls.

    They are clear of `others`, which are the scene's tokens unless given. It never runs out.
    """
    tokens = records_on_scene(state, Token, scene.id) if others is None else others
    occupied = [(token.x, token.y, token.size) for token in tokens]
    walls, extent = wall_geometry(state, scene).placement_barriers, (scene.width, scene.height)
    return free_cells(near, size, extent, occupied, scene.layout, walls, origin)


def place_beside(
    state: State, scene: Scene, token: Token, origin: Point, earlier: Iterable[Token]
) -> Token:
    """Return a new token, moved to the nearest free place if its own is taken or across a wall."""
    at, walls = (token.x, token.y), wall_geometry(state, scene).placement_barriers
    others = [
        *records_on_scene(state, Token, scene.id),
        *(other for other in earlier if other.scene == scene.id),
    ]
    start = walls.point_off_walls(*origin) or origin
    if (
        fits(at, token.size, walls)
        and not walls.blocks(Segment(*start, *at))
        and all(
            math.dist(at, (other.x, other.y)) >= (other.size + token.size) / 2 - EPSILON
            for other in others
        )
    ):
        return token
    x, y = next(free_places(state, scene, at, token.size, origin, others))
    return token.model_copy(update={"x": x, "y": y})


def move_group_near(state: State, scene: Scene, group: Sequence[Token], near: Point) -> list[Token]:
    """Move new tokens together, so that the first is on the free place nearest to a point.

    They keep their formation and stop at the scene's edge. Each then goes through `place_beside`.
    """
    first, extent = group[0], (scene.width, scene.height)
    x, y = next(free_places(state, scene, near, first.size))
    if len(group) > 1:
        x = _stop_at_edge(x, [(token.x - first.x, token.size) for token in group], scene.width)
        y = _stop_at_edge(y, [(token.y - first.y, token.size) for token in group], scene.height)
        # Stopping there may have taken it off a grid that does not start at the scene's corner.
        x, y = next(free_cells((x, y), first.size, extent, (), scene.layout))
    placed: list[Token] = []
    for token in group:
        moved = token.model_copy(update={"x": token.x - first.x + x, "y": token.y - first.y + y})
        placed.append(place_beside(state, scene, moved, near, placed))
    return placed


def _stop_at_edge(
    at: float, offsets_and_sizes: Sequence[tuple[float, float]], side: float
) -> float:
    """Limit one coordinate of a group's first token so that the whole group is on the scene."""
    low = min(offset - size / 2 for offset, size in offsets_and_sizes)
    high = max(offset + size / 2 for offset, size in offsets_and_sizes)
    return min(max(at, -low), math.ceil(side) - high)


def position_for_size(state: State, token: Token, size: float) -> dict[str, float]:
    """Return the nearest `x` and `y` on the grid where a token would fit at this size."""
    if (scene := state.get(Scene, token.scene)) is None:
        return {}
    # Going round other tokens would give the hidden ones away.
    x, y = next(free_places(state, scene, (token.x, token.y), size, others=()))
    return {"x": x, "y": y}


def _move_grown_tokens_off_walls(
    context: CommandContext, outcome: Outcome, after: Callable[[], State]
) -> Outcome:
    """Move each token that has grown over a wall back to its own side."""
    grown = {
        change.id
        for event in outcome.events
        for change in event.changes
        if change.collection == Token.collection and change.before and change.after
        if change.after.get("size", 0) > change.before.get("size", 0)
    }
    # An undo or a rewind puts things back exactly as they were.
    if not grown or outcome.flips:
        return outcome
    draft = Draft(context, after())
    draft.begin_event("token.moved", only_if_changed=True)
    for id in sorted(grown):
        token = draft.state.get(Token, id)
        if token and (scene := draft.state.get(Scene, token.scene)):
            walls = wall_geometry(draft.state, scene).placement_barriers
            if not fits((token.x, token.y), token.size, walls):
                draft.update(token, **position_for_size(draft.state, token, token.size))
    return draft.outcome(outcome.result, after=outcome)


FEATURE = Feature(reactions=(_move_grown_tokens_off_walls,))
"""This feature comes after the rules' own reactions, by which a token takes its sheet's size."""
