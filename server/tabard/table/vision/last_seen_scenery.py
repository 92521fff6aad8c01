"""Scenery that changed out of an audience's sight, and stays on its map as it was last seen."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import ClassVar, TypeVar

from tabard.engine.memoization import IdentityKey, memoize_by_collection
from tabard.engine.seats import READER_COMMON, READER_SPECTATORS, Audience
from tabard.engine.state import Record, Records, State
from tabard.geometry.regions import Region
from tabard.table.scenes import SceneRecord
from tabard.table.vision.field_of_view import FieldOfView
from tabard.table.vision.known_ground import area_in_sight
from tabard.table.vision.sight import sight
from tabard_protocol.model import Plain
from tabard_protocol.stored_text import Key


class Scenery(SceneRecord):
    """A record that is shown on explored ground too."""

    @abstractmethod
    def footprint(self) -> Region:
        """The ground of which one must see some to see it."""

    @abstractmethod
    def is_memorable(self) -> bool:
        """Whether it stays on the map of a player who has seen it."""

    def is_in_sight(self, vista: FieldOfView | None) -> bool:
        """Whether its place is seen now, be it hidden or not."""
        return area_in_sight(self.footprint(), vista) > 0


S = TypeVar("S", bound=Scenery)


class SceneryMemory(Record):
    """What some viewers last saw of a piece of scenery that has changed since.

    It outlives its scene, whose deletion can be undone.
    """

    collection: ClassVar[str] = "memories"
    incidental: ClassVar[bool] = True

    scene: Key
    kind: Key
    """The collection of its subject."""
    subject: Key
    version: Plain | None
    """The subject's fields. None if they know of no such thing."""
    viewers: tuple[Key, ...]

    def parse_version(self, kind: type[S]) -> S | None:
        return None if self.version is None else _parse_scenery(kind, IdentityKey(self.version))  # type: ignore[return-value]


@lru_cache(maxsize=4096)
def _parse_scenery(kind: type[Scenery], fields: IdentityKey[Plain]) -> Scenery:
    return kind.model_validate(fields.value)


def viewer_key(audience: Audience) -> str:
    """The name under which an audience is listed in a memory."""
    if audience.role == "player" and audience.seat:
        return audience.seat
    return (
        READER_COMMON
        if audience.common
        else f"team:{audience.team}"
        if audience.team
        else READER_SPECTATORS
    )


@partial(memoize_by_collection, SceneryMemory)
def _memories_by_scene(
    memories: Iterable[SceneryMemory],
) -> Mapping[tuple[str, str], Sequence[SceneryMemory]]:
    found: defaultdict[tuple[str, str], list[SceneryMemory]] = defaultdict(list)
    for memory in memories:
        found[memory.scene, memory.kind].append(memory)
    return dict(found)


def memories_on(state: State, kind: type[Scenery], scene: str | None) -> Sequence[SceneryMemory]:
    return _memories_by_scene(state).get((scene or "", kind.collection), ())


def last_seen_versions(kind: type[S], state: State, audience: Audience) -> Mapping[str, S | None]:
    """By id, what an audience believes to be on its scene, where that is not what is there."""
    if audience.sees_hidden or not state.records(SceneryMemory.collection):
        return {}
    seen, viewer = sight(state, audience), viewer_key(audience)
    memories = memories_on(state, kind, seen.scope.scene)
    arrived, left = memories_in_sight(state, kind, memories, seen.field_of_view)
    return {
        memory.subject: None if memory.id in left else memory.parse_version(kind)
        for memory in memories
        if viewer in memory.viewers and memory.id not in arrived
    }


def memories_in_sight(
    state: State, kind: type[Scenery], memories: Sequence[SceneryMemory], vista: FieldOfView | None
) -> tuple[set[str], set[str]]:
    """The ids of the memories whose subject is in sight, and of those whose own place is."""
    return _memories_in_sight(
        kind, IdentityKey(memories), IdentityKey(state.records(kind.collection)), vista
    )


@lru_cache(maxsize=256)
def _memories_in_sight(
    kind: type[Scenery],
    memories: IdentityKey[Sequence[SceneryMemory]],
    records: IdentityKey[Records],
    vista: FieldOfView | None,
) -> tuple[set[str], set[str]]:
    arrived, left = set(), set()
    for memory in memories.value:
        subject, version = records.value.get(memory.subject), memory.parse_version(kind)
        if isinstance(subject, kind) and subject.is_in_sight(vista):
            arrived.add(memory.id)
        elif version and version.is_in_sight(vista):
            left.add(memory.id)
    return arrived, left
