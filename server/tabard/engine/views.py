"""The only way out of the server: what an audience sees of a state, and how that changed."""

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
    # Ids are sorted here and below: the order of a hash map would depend on its hidden records.
    result: View = {}
    for collection, kind in rules.collections.items():
        outlook, records = (
            kind.visibility_context(state, audience),
            kind.records_known_to(state, audience),
        )
        shown = ((id, _record_view(kind, records[id], outlook, audience)) for id in sorted(records))
        result[collection] = {id: record for id, record in shown if record is not None}
    for projection in rules.projections:
        for collection, made in projection.project(state, audience).items():
            result[collection] = {id: strip_gm_passages(made[id], audience) for id in sorted(made)}
    window = state.feed.latest_for(audience)
    result[MESSAGES] = {id: message.view_for(audience).plain() for id, message in window.items()}
    return result


class ViewCache:
    """An audience that follows a world, with the outlooks that it had on the last state told."""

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
    """From one state to a later one. What is the same for every audience is worked out once."""

    def __init__(self, rules: Rulebook, before: State, after: State, touched: TouchedKeys) -> None:
        self.before, self.after, self.touched = before, after, touched
        self._collections = rules.collections
        self._patches = self._shortcut_patches()
        self._projections = [p for p in rules.projections if p.may_differ(before, after, touched)]

    def delta(self, lens: ViewCache) -> list[Op]:
        """The difference between two views, looking only at what can have changed."""
        before, after, audience = self.before, self.after, lens.audience
        outlooks = lens.visibility_contexts if lens.state is before else {}
        lens.state = None
        if self._patches is None:
            ops = list(self._diff_collections(audience, outlooks))
        else:
            ops = []
            for kind, sees, record, op in self._patches:
                if op[1] not in outlooks:
                    outlooks[op[1]] = kind.visibility_context(after, audience)
                if sees(outlooks[op[1]], record):
                    ops.append(op)
        for projection in self._projections:
            ops.extend(_projected_ops(projection, before, after, audience))
        if before.feed is not after.feed:
            ops.extend(_message_ops(before, after, audience))
        lens.state, lens.visibility_contexts = after, outlooks
        return ops

    def _shortcut_patches(self) -> list[_Patch] | None:
        """None unless every change has one."""
        patches = []
        for collection, id in sorted(self.touched):
            kind = self._collections.get(collection)
            old, new = (
                self.before.records(collection).get(id),
                self.after.records(collection).get(id),
            )
            if kind is None or kind.shortcut is None or old is None or new is None:
                return None
            if (fields := kind.shortcut.patch(old, new, self.after)) is None:
                return None
            if fields:
                patches.append(
                    _Patch(kind, kind.shortcut.is_visible, new, ("patch", collection, id, fields))
                )
        return patches

    def _diff_collections(self, audience: Audience, outlooks: dict[str, object]) -> Iterator[Op]:
        """It brings `outlooks` up to date."""
        for collection, kind in self._collections.items():
            was = (
                outlooks[collection]
                if collection in outlooks
                else kind.visibility_context(self.before, audience)
            )
            now = outlooks[collection] = kind.visibility_context(self.after, audience)
            old, new = self.before.records(collection), self.after.records(collection)
            then, later = _NO_VERSIONS, _NO_VERSIONS
            if kind.last_seen_versions:
                then, later = (
                    kind.last_seen_versions(state, audience) for state in (self.before, self.after)
                )
            if was != now:
                ids = self._ids_to_recheck(kind, was, now)
            elif old is new and then == later:
                continue
            else:
                ids = set()
            if then or later:
                ids.update(_last_seen_ids_to_recheck(kind, then, later, was, now))
            for id in sorted(ids | {id for name, id in self.touched if name == collection}):
                versions = then.get(id, old.get(id)), later.get(id, new.get(id))
                shown = (
                    _record_view(kind, versions[0], was, audience),
                    _record_view(kind, versions[1], now, audience),
                )
                if op := difference(collection, id, *shown):
                    yield op

    def _ids_to_recheck(self, kind: Collection[Any, Any], was: object, now: object) -> set[str]:
        """The records that may look different under another outlook, though they are the same."""
        records = self.after.all(kind.record_type)
        if kind.candidates:
            near = *kind.candidates(self.before, was), *kind.candidates(self.after, now)
            records = {record.id: record for record in near}.values()
        return {
            one.id for one in records if not (kind.looks_same and kind.looks_same(one, was, now))
        }


def delta(
    rules: Rulebook, before: State, after: State, touched: TouchedKeys, audience: Audience
) -> list[Op]:
    return Transition(rules, before, after, touched).delta(ViewCache(audience))


def diff_views(old: View, new: View) -> list[Op]:
    """The difference between two whole views, for when the audience is not the same."""
    pairs = ((name, id) for name in new for id in sorted({*old[name], *new[name]}))
    found = (difference(name, id, old[name].get(id), new[name].get(id)) for name, id in pairs)
    return [op for op in found if op]


def _last_seen_ids_to_recheck(
    kind: Collection[Any, Any], then: _Versions, later: _Versions, was: object, now: object
) -> Iterator[str]:
    """The records whose outdated version comes, goes, changes, or may look different."""
    yield from then.keys() ^ later.keys()
    for id in then.keys() & later.keys():
        version = then[id]
        if version != later[id] or (
            version and not (kind.looks_same and kind.looks_same(version, was, now))
        ):
            yield id


def _record_view(
    kind: Collection[Any, Any], record: Record | None, outlook: object, audience: Audience
) -> Plain | None:
    shown = None if record is None else kind.show(record, outlook)
    if shown is None:
        return None
    return (
        shown.plain() if kind.record_type.personal else strip_gm_passages(shown.plain(), audience)
    )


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
