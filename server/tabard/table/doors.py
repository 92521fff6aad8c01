"""Doors as players meet them: those in sight, opened from within reach."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import event, updated
from tabard.engine.features import Feature
from tabard.engine.memos import by_identity
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.geometry.barriers import Floats
from tabard.geometry.segments import Segment
from tabard.table.arguments import ById
from tabard.table.barriers import barriers
from tabard.table.scenes import Scene, find_scene
from tabard.table.sight import sight
from tabard.table.stage import require_unpaused
from tabard.table.teams import standing
from tabard.table.tokens import Token
from tabard.table.walls import Wall
from tabard_protocol.records import DoorState
from tabard_protocol.refusals import Refusal

REACH = 1.5
"""From a token's edge, in cells."""
_LARGEST = 3
"""A token reaches no farther for being larger than this: a player can resize their own."""
_ALONG = 0.1, 0.3, 0.5, 0.7, 0.9
_OFF = 0.01

FEATURE = Feature(words={"deed.door.changed": ("Door", "Porte")})


def doors_seen(state: State, audience: Audience) -> Sequence[Wall]:
    """For all but GMs, who have the walls."""
    seen = sight(state, audience)
    scene = state.get(Scene, seen.scenes.scene or "")
    doors = barriers(state, scene).doors if scene else ()
    if seen.vista is None or not doors:
        return doors
    held = seen.vista.holding(_faces(doors))
    return list(compress(doors, held.reshape(len(doors), -1).sum(axis=1).tolist()))


@by_identity
def _faces(doors: Sequence[Wall]) -> Floats:
    """Points just off both faces of each door, since a closed one is itself the edge of sight."""
    ends = np.array([(door.x1, door.y1, door.x2, door.y2) for door in doors])
    start, span = ends[:, :2], ends[:, 2:] - ends[:, :2]
    across = span[:, ::-1] * (1, -1) / np.maximum(np.hypot(*span.T), 1e-9)[:, None]
    points = [start + share * span + off * across for share in _ALONG for off in (-_OFF, _OFF)]
    return np.stack(points, axis=1).reshape(-1, 2)


class DoorSet(ById):
    state: DoorState


@FEATURE.command("door.set", players=True)
def set_door(context: Context, args: DoorSet) -> Outcome:
    door = handled(context, args.id, args.state)
    return Outcome([event("door.changed", [updated(door, state=args.state)])])


def handled(context: Context, id: str, wanted: DoorState | None) -> Wall:
    """A door that the actor may put in that state."""
    state, door = context.state, context.state.get(Wall, id)
    if context.actor.role == "gm" and door and door.kind == "door":
        return door
    if wanted == "locked" and context.actor.role != "gm":
        raise Refusal("gm_only")
    if door is None or door not in doors_seen(state, context.actor.audience):
        raise Refusal("door_not_found")
    require_unpaused(context)
    own, scene = standing(state, context.actor.audience), find_scene(context, door.scene)
    near = (t for t in state.all(Token) if t.scene == scene.id and own.controls(t.owner))
    if not any(_reaches(state, scene, token, door) for token in near if not token.hidden):
        raise Refusal("door_out_of_reach")
    if door.state == "locked":
        raise Refusal("door_locked")
    return door


def _reaches(state: State, scene: Scene, token: Token, door: Wall) -> bool:
    walls, points = barriers(state, scene).to_moves, _faces((door,))
    near = points[
        np.hypot(*(points - (token.x, token.y)).T) <= REACH + min(token.size, _LARGEST) / 2
    ]
    return any(not walls.stop(Segment(token.x, token.y, *point)) for point in near.tolist())
