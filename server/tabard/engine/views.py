"""Builds an audience's view of a state, and the delta between two views.

Records leave the server only through these.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from tabard.engine.entries import TouchedKeys
from tabard.engine.features import Collection, Projection, Rulebook
from tabard.engine.legacy_gm_passages import strip_gm_passages
from tabard.engine.seats import Audience
from tabard.engine.state import Record, State
from tabard_protocol.delta_ops import Op, View, difference
from tabard_protocol.model import Plain

MESSAGES = "messages"
_Versions = Mapping[str, Record | None]
_NO_VERSIONS: _Versions = {}


def build_view(rules: Rulebook, state: State, audience: Audience) -> View:
    """Return all that an audience sees of a state, by collection and then by id."""
    # Ids are sorted here and below: the order of a hash map would depend on its hidden records.
    result: View = {}
    for name, collection in rules.collections.items():
        context = collection.visibility_context(state, audience)
        records = collection.records_known_to(state, audience)
        shown = (
            (id, _record_view(collection, records[id], context, audience)) for id in sorted(records)
        )
        result[name] = {id: record for id, record in shown if record is not None}
    for projection in rules.projections:
        for name, projected in projection.project(state, audience).items():
            result[name] = {
                id: strip_gm_passages(projected[id], audience) for id in sorted(projected)
            }
    window = state.feed.latest_for(audience)
    result[MESSAGES] = {id: message.view_for(audience).plain() for id, message in window.items()}
    return result


class ViewCache:
    """An audience's visibility contexts on the last state sent to it, for the next delta."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.state: State | None = None
        self.visibility_contexts: dict[str, object] = {}


class _Patch(NamedTuple):
    collection: Collection[Any, Any]
    is_visible: Callable[[Any, Any], bool]
    record: Record
    op: Op


class Transition:
    """A step from one state to a later one, from which each audience's delta is built.

    What is the same for every audience is computed once.
    """

    def __init__(self, rules: Rulebook, before: State, after: State, touched: TouchedKeys) -> None:
        self.before, self.after, self.touched = before, after, touched
        self._collections = rules.collections
        self._patches = self._shortcut_patches()
        self._projections = [
            projection
            for projection in rules.projections
            if projection.may_differ(before, after, touched)
        ]

    def delta(self, cache: ViewCache) -> list[Op]:
        """Return an audience's delta, looking only at what can have changed."""
        before, after, audience = self.before, self.after, cache.audience
        contexts = cache.visibility_contexts if cache.state is before else {}
        cache.state = None
        if self._patches is None:
            ops = list(self._diff_collections(audience, contexts))
        else:
            ops = []
            for collection, is_visible, record, op in self._patches:
                if op[1] not in contexts:
                    contexts[op[1]] = collection.visibility_context(after, audience)
                if is_visible(contexts[op[1]], record):
                    ops.append(op)
        for projection in self._projections:
            ops.extend(_projected_ops(projection, before, after, audience))
        if before.feed is not after.feed:
            ops.extend(_message_ops(before, after, audience))
        cache.state, cache.visibility_contexts = after, contexts
        return ops

    def _shortcut_patches(self) -> list[_Patch] | None:
        """Return the patches for all audiences, or None unless every change has a shortcut."""
        patches = []
        for name, id in sorted(self.touched):
            collection = self._collections.get(name)
            old, new = self.before.records(name).get(id), self.after.records(name).get(id)
            if collection is None or collection.shortcut is None or old is None or new is None:
                return None
            if (fields := collection.shortcut.patch(old, new, self.after)) is None:
                return None
            if fields:
                patches.append(
                    _Patch(
                        collection, collection.shortcut.is_visible, new, ("patch", name, id, fields)
                    )
                )
        return patches

    def _diff_collections(self, audience: Audience, contexts: dict[str, object]) -> Iterator[Op]:
        """Yield the operations for each collection, and bring `contexts` up to date."""
        for name, collection in self._collections.items():
            old_context = (
                contexts[name]
                if name in contexts
                else collection.visibility_context(self.before, audience)
            )
            new_context = contexts[name] = collection.visibility_context(self.after, audience)
            old, new = self.before.records(name), self.after.records(name)
            old_seen, new_seen = _NO_VERSIONS, _NO_VERSIONS
            if collection.last_seen_versions:
                old_seen, new_seen = (
                    collection.last_seen_versions(state, audience)
                    for state in (self.before, self.after)
                )
            if old_context != new_context:
                ids = self._ids_to_recheck(collection, old_context, new_context)
            elif old is new and old_seen == new_seen:
                continue
            else:
                ids = set()
            if old_seen or new_seen:
                ids.update(
                    _last_seen_ids_to_recheck(
                        collection, old_seen, new_seen, old_context, new_context
                    )
                )
            for id in sorted(ids | {key[1] for key in self.touched if key[0] == name}):
                was = _record_view(collection, old_seen.get(id, old.get(id)), old_context, audience)
                now = _record_view(collection, new_seen.get(id, new.get(id)), new_context, audience)
                if op := difference(name, id, was, now):
                    yield op

    def _ids_to_recheck(
        self, collection: Collection[Any, Any], old_context: object, new_context: object
    ) -> set[str]:
        """Find the unchanged records that may look different in the new visibility context."""
        records = self.after.all(collection.record_type)
        if collection.candidates:
            near = (
                *collection.candidates(self.before, old_context),
                *collection.candidates(self.after, new_context),
            )
            records = {record.id: record for record in near}.values()
        return {
            record.id
            for record in records
            if not collection.looks_same(record, old_context, new_context)
        }


def delta(
    rules: Rulebook, before: State, after: State, touched: TouchedKeys, audience: Audience
) -> list[Op]:
    """Return one audience's delta between two states, without a cache."""
    return Transition(rules, before, after, touched).delta(ViewCache(audience))


def diff_views(old: View, new: View) -> list[Op]:
    """Return the delta between two whole views, for when the audience is not the same."""
    pairs = ((name, id) for name in new for id in sorted({*old[name], *new[name]}))
    found = (difference(name, id, old[name].get(id), new[name].get(id)) for name, id in pairs)
    return [op for op in found if op]


def _last_seen_ids_to_recheck(
    collection: Collection[Any, Any],
    old_seen: _Versions,
    new_seen: _Versions,
    old_context: object,
    new_context: object,
) -> Iterator[str]:
    """Yield the records whose last seen version comes, goes, changes, or may look different."""
    yield from old_seen.keys() ^ new_seen.keys()
    for id in old_seen.keys() & new_seen.keys():
        version = old_seen[id]
        if version != new_seen[id] or (
            version and not collection.looks_same(version, old_context, new_context)
        ):
            yield id


def _record_view(
    collection: Collection[Any, Any], record: Record | None, context: object, audience: Audience
) -> Plain | None:
    shown = None if record is None else collection.show(record, context)
    if shown is None:
        return None
    fields = shown.plain()
    return fields if collection.record_type.personal else strip_gm_passages(fields, audience)


def _projected_ops(
    projection: Projection, before: State, after: State, audience: Audience
) -> Iterator[Op]:
    was = projection.project(before, audience)
    for collection, new in projection.project(after, audience).items():
        old = was[collection]
        for id in sorted({*old, *new}) if old != new else ():
            pair = [old.get(id), new.get(id)]
            if pair[0] != pair[1] and (
                op := difference(collection, id, *strip_gm_passages(pair, audience))
            ):
                yield op


def _message_ops(before: State, after: State, audience: Audience) -> Iterator[Op]:
    old, new = before.feed.latest_for(audience), after.feed.latest_for(audience)
    yield from (("drop", MESSAGES, id) for id in old if id not in new)
    for id, message in new.items():
        if id not in old:
            yield ("put", MESSAGES, id, message.view_for(audience).plain())
        elif old[id].body.retracted != message.body.retracted:
            yield ("patch", MESSAGES, id, {"retracted": message.body.retracted})
