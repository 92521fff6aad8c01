"""The only way out of the server: what an audience sees of a state, and how that changed."""

from collections.abc import Iterator
from typing import Any

from tabard.engine.entries import Touched
from tabard.engine.features import Kind, Projection, Rulebook
from tabard.engine.seats import Audience
from tabard.engine.state import Record, State
from tabard_protocol.model import Plain
from tabard_protocol.ops import Op, View, difference

MESSAGES = "messages"


def view(rules: Rulebook, state: State, audience: Audience) -> View:
    # Ids are sorted here and below: the order of a hash map would depend on its hidden records.
    result: View = {}
    for collection, kind in rules.kinds.items():
        outlook, records = kind.outlook(state, audience), state.records(collection)
        shown = ((id, _show(kind, records[id], outlook)) for id in sorted(records))
        result[collection] = {id: record for id, record in shown if record is not None}
    for projection in rules.projections:
        for collection, made in projection.project(state, audience).items():
            result[collection] = {id: made[id] for id in sorted(made)}
    window = state.feed.window(audience)
    result[MESSAGES] = {id: message.read_by(audience).plain() for id, message in window.items()}
    return result


def delta(
    rules: Rulebook, before: State, after: State, touched: Touched, audience: Audience
) -> list[Op]:
    """The difference between two views, looking only at what can have changed."""
    ops: list[Op] = []
    for collection, kind in rules.kinds.items():
        was, now = kind.outlook(before, audience), kind.outlook(after, audience)
        old, new = before.records(collection), after.records(collection)
        ids = {id for name, id in touched if name == collection} if was == now else {*old, *new}
        for id in sorted(ids):
            former, record = old.get(id), new.get(id)
            if former is record is not None and kind.alike and kind.alike(record, was, now):
                continue
            if op := difference(collection, id, _show(kind, former, was), _show(kind, record, now)):
                ops.append(op)
    for projection in rules.projections:
        if projection.may_differ(before, after, touched):
            ops.extend(_projected_ops(projection, before, after, audience))
    if before.feed is not after.feed:
        ops.extend(_message_ops(before, after, audience))
    return ops


def between(old: View, new: View) -> list[Op]:
    """The difference between two whole views, for when the audience is not the same."""
    pairs = ((name, id) for name in new for id in sorted({*old[name], *new[name]}))
    found = (difference(name, id, old[name].get(id), new[name].get(id)) for name, id in pairs)
    return [op for op in found if op]


def _show(kind: Kind[Any, Any], record: Record | None, outlook: object) -> Plain | None:
    shown = None if record is None else kind.show(record, outlook)
    return None if shown is None else shown.plain()


def _projected_ops(
    projection: Projection, before: State, after: State, audience: Audience
) -> Iterator[Op]:
    was = projection.project(before, audience)
    for collection, new in projection.project(after, audience).items():
        old = was[collection]
        for id in sorted({*old, *new}) if old != new else ():
            if op := difference(collection, id, old.get(id), new.get(id)):
                yield op


def _message_ops(before: State, after: State, audience: Audience) -> Iterator[Op]:
    old, new = before.feed.window(audience), after.feed.window(audience)
    yield from (("drop", MESSAGES, id) for id in old if id not in new)
    for id, message in new.items():
        if id not in old:
            yield ("put", MESSAGES, id, message.read_by(audience).plain())
        elif old[id].body.retracted != message.body.retracted:
            yield ("patch", MESSAGES, id, {"retracted": message.body.retracted})
