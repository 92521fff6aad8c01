"""What each player has seen of each scene, kept as the pieces that each look has added."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, NamedTuple, cast

from tabard.engine.commands import Context, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.entries import Change, created, deleted, event
from tabard.engine.features import Feature, Kind
from tabard.engine.memos import Same, by_identity
from tabard.engine.seats import Audience
from tabard.engine.state import Records, State
from tabard.geometry.regions import NOWHERE, Region, Shape, union
from tabard.table.fog import Patch
from tabard.table.scenes import Scene, find_scene
from tabard.table.sight import Sight, sight
from tabard.table.teams import Standing, find_player
from tabard_protocol.model import Id, Input
from tabard_protocol.sight import ExploredView

EXPLORED = "fog.explored"
"""The event that an undo ignores: what was seen stays seen."""

_SEAM = 0.02
"""A new piece overlaps its neighbours by this, and a sliver as thin is not worth one."""
_LEAST = 0.05
"""In square cells."""
_BLOCK = 16


class Explored(Patch):
    collection: ClassVar[str] = "explored"

    order: int
    seats: tuple[str, ...]


class _Outlook(NamedTuple):
    scene: str | None
    standing: Standing

    def holds(self, piece: Explored) -> bool:
        own = self.standing
        if piece.scene != self.scene:
            return False
        if own.audience.role == "player":
            return own.audience.seat in piece.seats
        return own.watched <= set(map(own.team_of, piece.seats))


def _outlook(state: State, audience: Audience) -> _Outlook:
    seen = sight(state, audience)
    scene = state.get(Scene, seen.scenes.scene or "")
    kept = scene and scene.vision and scene.exploration and not audience.director
    return _Outlook(scene.id if scene and kept else None, seen.standing)


def _show(piece: Explored, seen: _Outlook) -> ExploredView | None:
    shown = seen.holds(piece)
    return ExploredView(id=piece.id, scene=piece.scene, area=piece.area) if shown else None


class Knowledge(NamedTuple):
    """The outlook of what stays on the map once it has been seen."""

    sight: Sight
    explored: Region

    def knows(self, scene: str, x: float, y: float, size: float = 1) -> bool:
        """Whether something there is in sight, or on explored ground that no painted fog hides."""
        if self.sight.reveals(scene, x, y, size):
            return True
        if self.sight.vista is None or not self.sight.scenes.covers(scene):
            return False
        return self.explored.holds(x, y) and not self.sight.vista.setting.veil.holds(x, y)


def knowledge(state: State, audience: Audience) -> Knowledge:
    return Knowledge(sight(state, audience), _explored(state, _outlook(state, audience)))


def _explored(state: State, seen: _Outlook) -> Region:
    if seen.scene is None:
        return NOWHERE
    pieces = _by_scene(state.records(Explored.collection)).get(seen.scene, ())
    return _whole(Same(pieces), seen.standing.audience, Same(seen.standing.members))


@by_identity
def _by_scene(records: Records) -> dict[str, list[Explored]]:
    found: defaultdict[str, list[Explored]] = defaultdict(list)
    for piece in sorted(
        cast("Iterable[Explored]", records.values()), key=lambda p: (p.order, p.id)
    ):
        found[piece.scene].append(piece)
    return dict(found)


@lru_cache(maxsize=128)
def _whole(pieces: Same[Sequence[Explored]], audience: Audience, members: Same[Records]) -> Region:
    """By blocks, each of which is remembered, so that a new piece costs one union."""
    own = Standing(audience, members.value)
    shapes = [piece.area for piece in pieces.value if _Outlook(piece.scene, own).holds(piece)]
    whole, blocks = NOWHERE, len(shapes) // _BLOCK * _BLOCK
    for first in range(0, blocks, _BLOCK):
        whole = _joined(whole, tuple(shapes[first : first + _BLOCK]))
    for shape in shapes[blocks:]:
        whole = _joined(whole, (shape,))
    return whole


@lru_cache(maxsize=1024)
def _joined(whole: Region, shapes: tuple[Shape, ...]) -> Region:
    return union([whole, *map(Region.of, shapes)])


@lru_cache(maxsize=128)
def _fresh(seen: Region, known: Region) -> Shape:
    new = seen - known
    if new.area < _LEAST or (solid := new.grown(-_SEAM)).area < _LEAST:
        return ()
    return (solid.grown(3 * _SEAM) & seen).shape if known else seen.shape


def _remember(context: Context, outcome: Outcome, after: Callable[[], State]) -> Outcome:
    touched = {change.collection for one in outcome.events for change in one.changes}
    if not touched or not (
        Scene.collection in touched or any(scene.vision for scene in context.state.all(Scene))
    ):
        return outcome
    state = after()
    finders: defaultdict[tuple[str, Shape], list[str]] = defaultdict(list)
    for seat in sorted(context.seats.values(), key=lambda seat: seat.id):
        if seat.role == "player" and (seen := _outlook(state, seat.audience)).scene:
            vista = sight(state, seat.audience).vista
            if vista and vista.area and (new := _fresh(vista.area, _explored(state, seen))):
                finders[seen.scene, new].append(seat.id)
    changes: list[Change] = [
        created(
            Explored(
                id=context.new_id(), scene=scene, area=area, order=context.seq, seats=tuple(seats)
            )
        )
        for (scene, area), seats in finders.items()
    ]
    if Scene.collection in touched:
        # An undo can take a scene away from under its pieces.
        lost = (piece for piece in state.all(Explored) if not state.get(Scene, piece.scene))
        changes += map(deleted, sorted(lost, key=lambda piece: piece.id))
    return (
        replace(outcome, events=[*outcome.events, event(EXPLORED, changes)]) if changes else outcome
    )


FEATURE = Feature(
    (Kind(Explored, _outlook, _show),),
    words={"deed.fog.reset": ("Explored ground forgotten", "Exploration oubliée")},
)
UPKEEP = Feature(upkeep=(_remember,))
"""It comes after the rules' own, which may move tokens."""


class FogReset(Input):
    scene: Id
    seat: Id | None = None
    """Nil for every player."""


@FEATURE.command("fog.reset")
def reset(context: Context, args: FogReset) -> Outcome:
    scene, draft = find_scene(context, args.scene), Draft(context)
    seat = args.seat and find_player(context, args.seat).id
    draft.happened("fog.reset")
    for piece in _by_scene(context.state.records(Explored.collection)).get(scene.id, ()):
        if left := tuple(one for one in piece.seats if seat and one != seat):
            draft.update(piece, seats=left)
        else:
            draft.delete(piece)
    return draft.outcome()
