"""Explored ground: what each player has seen of each scene, stored as the patches they added."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import ClassVar, NamedTuple, TypeVar

from tabard.engine.drafts import Draft
from tabard.engine.features import ApparentEvents, Collection, Feature
from tabard.engine.grouping import group_by
from tabard.engine.memoization import IdentityKey, memoize_by_collection
from tabard.engine.seats import Audience
from tabard.engine.state import Records, State
from tabard.geometry.coverage_bitmap import Coverage
from tabard.geometry.picture_masks import Mask
from tabard.geometry.regions import Region, union
from tabard.table.scenes import Scene, find_scene
from tabard.table.teams import Permissions, find_player, permissions_of
from tabard.table.vision.explored_by_everyone import explored_by_everyone
from tabard.table.vision.painted_fog import Patch
from tabard.table.vision.sight import Sight, sight
from tabard_protocol.model import Id, Input
from tabard_protocol.sight import ExploredView, Shape
from tabard_protocol.stored_text import Key

_PATCHES_PER_LAYER = 16

B = TypeVar("B", Coverage, Mask)


class Explored(Patch):
    """A patch of ground that some players saw for the first time at the entry `order`."""

    collection: ClassVar[str] = "explored"
    triggers_rules: ClassVar[bool] = False

    scene: Key
    """The id of its scene. It is not a reference, so that it does not keep the scene from being
    undone."""
    order: int
    seats: tuple[Key, ...]
    witnesses: tuple[Key, ...] | None = None
    """The players who were on the scene then. It is None in what 0.1.0 stored."""


class _ExploredContext(NamedTuple):
    scene: str | None
    permissions: Permissions
    common: Mapping[str, Shape] | None = None
    """For an audience that knows only what everyone does, its part of each patch."""

    def known_area(self, patch: Explored) -> Shape | None:
        """Return the part of a patch that the audience knows, if any."""
        permissions = self.permissions
        if patch.scene != self.scene:
            return None
        if self.common is not None:
            return self.common.get(patch.id)
        if permissions.audience.role == "player":
            return patch.area if permissions.audience.seat in patch.seats else None
        return (
            patch.area
            if permissions.watched_teams <= set(map(permissions.team_of, patch.seats))
            else None
        )


def _visibility_context(state: State, audience: Audience) -> _ExploredContext:
    seen = sight(state, audience)
    scene = state.get(Scene, seen.scope.scene)
    kept = scene and scene.vision and scene.exploration and not audience.director
    if not (scene and kept):
        return _ExploredContext(None, seen.permissions)
    return _context_for_scene(
        scene.id, _patches_by_scene(state).get(scene.id, ()), seen.permissions
    )


def _context_for_scene(
    scene: str, patches: Sequence[Explored], permissions: Permissions
) -> _ExploredContext:
    return _ExploredContext(
        scene, permissions, explored_by_everyone(patches) if permissions.audience.common else None
    )


def _show(patch: Explored, context: _ExploredContext) -> ExploredView | None:
    area = context.known_area(patch)
    return None if area is None else ExploredView(id=patch.id, scene=patch.scene, area=area)


class MapKnowledge(NamedTuple):
    """What an audience sees now and has explored: the visibility context of scenery."""

    sight: Sight
    explored: "ExploredArea"

    def knows(self, scene: str, x: float, y: float, size: float = 1) -> bool:
        """Tell whether a place is in sight, or on explored ground that no painted fog hides."""
        if self.sight.reveals(scene, x, y, size):
            return True
        if self.sight.field_of_view is None or not self.sight.scope.includes(scene):
            return False
        known = any(layer.contains(x, y) for layer in self.explored.layers)
        return known and not self.sight.field_of_view.conditions.fog.contains(x, y)


def map_knowledge(state: State, audience: Audience) -> MapKnowledge:
    scene = _visibility_context(state, audience).scene
    explored = _NOTHING_EXPLORED if scene is None else explored_area(state, audience, scene)
    return MapKnowledge(sight(state, audience), explored)


@dataclass(frozen=True, eq=False)
class ExploredArea:
    """The patches of one scene that one audience has explored."""

    scene: str | None
    """The scene's id, or None if the audience keeps no explored ground."""
    shapes: list[Shape]

    @cached_property
    def layers(self) -> tuple[Region, ...]:
        """Its ground: old patches in blocks, then the latest. One union of all would be slow."""
        old = len(self.shapes) // _PATCHES_PER_LAYER * _PATCHES_PER_LAYER
        blocks = [
            self.shapes[first : first + _PATCHES_PER_LAYER]
            for first in range(0, old, _PATCHES_PER_LAYER)
        ]
        blocks += ([shape] for shape in self.shapes[old:])
        return tuple(_cached_union(*map(IdentityKey, block)) for block in blocks)

    def coverage(self, width: float, height: float) -> Coverage:
        """Return its ground as a bitmap, built on that of an earlier list if one is at hand."""
        if not self.shapes:
            return Coverage.blank(width, height)
        recent = _recent_coverages(self.shapes[0], width, height)
        return draw_shapes(self.shapes, partial(Coverage.blank, width, height), recent)


def draw_shapes(
    shapes: list[Shape], blank: Callable[[], B], recent: deque[tuple[list[Shape], B]]
) -> B:
    """Return a bitmap of the shapes, built on the longest `recent` list with which they begin."""
    usable = [pair for pair in list(recent) if pair[0] == shapes[: len(pair[0])]]
    done, bitmap = max(usable, key=lambda pair: len(pair[0])) if usable else ([], blank())
    if len(done) < len(shapes):
        bitmap = bitmap.with_shapes(shapes[len(done) :])
        recent.append((shapes, bitmap))
    return bitmap


@lru_cache(maxsize=2048)
def _cached_union(*shapes: IdentityKey[Shape]) -> Region:
    return union(Region.from_shape(shape.value) for shape in shapes)


@lru_cache(maxsize=32)
def _recent_coverages(
    first: Shape, width: float, height: float
) -> deque[tuple[list[Shape], Coverage]]:
    """Return the latest bitmaps of lists that begin with this patch, so one more costs little."""
    return deque(maxlen=8)


_NOTHING_EXPLORED = ExploredArea(None, [])


def explored_area(state: State, audience: Audience, scene: str) -> ExploredArea:
    """Return an audience's patches of a scene, whether or not it is shown them now."""
    patches = _patches_by_scene(state).get(scene, ())
    return _build_explored_area(
        scene, IdentityKey(patches), audience, IdentityKey(permissions_of(state, audience).members)
    )


@partial(memoize_by_collection, Explored)
def _patches_by_scene(patches: Iterable[Explored]) -> dict[str, list[Explored]]:
    in_order = sorted(patches, key=lambda patch: (patch.order, patch.id))
    return group_by(in_order, lambda patch: patch.scene)


@lru_cache(maxsize=128)
def _build_explored_area(
    scene: str,
    patches: IdentityKey[Sequence[Explored]],
    audience: Audience,
    members: IdentityKey[Records],
) -> ExploredArea:
    parts = map(
        _context_for_scene(scene, patches.value, Permissions(audience, members.value)).known_area,
        patches.value,
    )
    return ExploredArea(scene, [area for area in parts if area is not None])


FEATURE = Feature(
    (Collection(Explored, _visibility_context, _show),),
    apparent_events=(ApparentEvents.single("explored", "sight.changed", rank=90),),
)


class FogReset(Input):
    """The arguments of `fog.reset`."""

    scene: Id
    seat: Id | None = None
    """The id of the player who forgets. Nil stands for every player."""


@FEATURE.command("fog.reset", "fog.reset")
def reset(draft: Draft, args: FogReset) -> None:
    """Make one player, or all, forget the ground that they have explored on a scene."""
    context = draft.context
    scene = find_scene(context, args.scene)
    seat = args.seat and find_player(context, args.seat).id
    for patch in _patches_by_scene(context.state).get(scene.id, ()):
        if left := tuple(explorer for explorer in patch.seats if seat and explorer != seat):
            draft.update(patch, seats=left)
        else:
            draft.delete(patch)
