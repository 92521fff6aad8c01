"""Several requests decided in a row, to be committed whole or not at all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabard.engine.commands import CommandRequest, Environment
from tabard.engine.decision import decide
from tabard.engine.entries import Entry
from tabard.engine.features import Rulebook
from tabard.engine.folding import fold
from tabard.engine.seats import Seat
from tabard.engine.state import State
from tabard_protocol.refusals import Refusal


class Receipt(NamedTuple):
    """The first answer to a command, which every resend of it gets too."""

    seq: int
    args_hash: str
    result: Any


Receipts = Mapping[tuple[str, str], Receipt]
"""By seat and command id."""


class AppliedEntry(NamedTuple):
    entry: Entry
    state: State


@dataclass(slots=True)
class DecidedBatch:
    steps: list[AppliedEntry] = field(default_factory=list)
    answers: list[Receipt | Exception] = field(default_factory=list)
    """One for each request. An exception that is not a `Refusal` is a fault in a rule."""


def decide_batch(
    rules: Rulebook,
    state: State,
    seats: Mapping[str, Seat],
    requests: Iterable[CommandRequest],
    sources: Environment,
    known: Receipts,
) -> DecidedBatch:
    batch = DecidedBatch()
    receipts = dict(known)
    for request in requests:
        try:
            if request.key not in receipts:
                entry = decide(rules, state, seats, request, sources)
                state = fold(rules, state, entry)
                batch.steps.append(AppliedEntry(entry, state))
                receipts[request.key] = Receipt(entry.seq, entry.args_hash, entry.result)
            if receipts[request.key].args_hash != request.args_hash:
                raise Refusal("id_reused")
            batch.answers.append(receipts[request.key])
        except Exception as error:
            batch.answers.append(error)
    return batch
