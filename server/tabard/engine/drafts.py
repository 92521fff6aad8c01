"""An outcome built step by step, each step seeing what the earlier ones changed."""

from typing import Any

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import Change, Event, created, deleted, updated
from tabard.engine.messages import Message
from tabard.engine.state import R, Record, State


class Draft:
    def __init__(self, context: Context, state: State | None = None) -> None:
        self.context = context
        self.state = state or context.state
        self.messages: list[Message] = []
        self.touched: set[tuple[str, str]] = set()
        self._events: list[tuple[str, list[Change], bool]] = []

    def happened(self, name: str, *, perhaps: bool = False) -> None:
        """Begin an event, for the changes that follow. With `perhaps`, only if some do."""
        self._events.append((name, [], not perhaps))

    def create(self, record: R, event: str | None = None) -> R:
        self._note(created(record), record, event)
        return record

    def update(self, record: R, event: str | None = None, /, **fields: object) -> R:
        """`record` may be outdated: only its id counts."""
        record = self.state.get(type(record), record.id) or record
        change = updated(record, **fields)
        if change.after:
            record = record.model_validate(vars(record) | change.after)
            self._note(change, record, event)
        return record

    def put(self, record: R, /, **fields: object) -> R:
        """Update a record that stands for its defaults until it is first changed."""
        if self.state.get(type(record), record.id):
            return self.update(record, **fields)
        return self.create(record.model_validate(vars(record) | fields))

    def delete(self, record: Record, event: str | None = None) -> None:
        if present := self.state.get(type(record), record.id):
            self._note(deleted(present), None, event)

    def outcome(self, result: Any = None, after: Outcome | None = None) -> Outcome:
        events = [
            Event(name, tuple(changes)) for name, changes, kept in self._events if changes or kept
        ]
        earlier = after or Outcome(())
        return Outcome([*earlier.events, *events], result, self._ordered(earlier))

    def _ordered(self, earlier: Outcome) -> list[Message]:
        # An entry's messages are read in the order of their ids. An ordinal would do too, but its
        # gaps would count the secret ones.
        messages = [*earlier.messages, *self.messages]
        ids = sorted(message.body.id for message in messages)
        return [message.with_id(id) for message, id in zip(messages, ids, strict=True)]

    def _note(self, change: Change, record: Record | None, event: str | None) -> None:
        if event and not (self._events and self._events[-1][0] == event):
            self.happened(event)
        self._events[-1][1].append(change)
        self.touched.add((change.collection, change.id))
        records = self.state.records(change.collection)
        records = records.insert(change.id, record) if record else records.remove(change.id)
        collections = self.state.collections.insert(change.collection, records)
        self.state = State(self.state.seq, collections, self.state.feed)
