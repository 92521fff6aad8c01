"""Decides several requests in a row, so that one group commit can store all their entries."""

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
    """The first answer to a command. Every resend gets it too, which makes commands idempotent."""

    seq: int
    args_hash: str
    result: Any


Receipts = Mapping[tuple[str, str], Receipt]
"""Receipts by seat and command id."""


class AppliedEntry(NamedTuple):
    """An entry, with the state that it leaves."""

    entry: Entry
    state: State


@dataclass(slots=True)
class DecidedBatch:
    """The new entries of a batch of requests, and the answer to each request."""

    steps: list[AppliedEntry] = field(default_factory=list)
    answers: list[Receipt | Exception] = field(default_factory=list)
    """One answer for each request. An exception that is not a `Refusal` is a fault in a rule."""


def decide_batch(
    rules: Rulebook,
    state: State,
    seats: Mapping[str, Seat],
    requests: Iterable[CommandRequest],
    environment: Environment,
    known: Receipts,
) -> DecidedBatch:
    """Decide each request on the state that the one before it leaves.

    A request that already has a receipt, in `known` or from this batch, is not decided again.
    """
    batch = DecidedBatch()
    receipts = dict(known)
    for request in requests:
        try:
            if request.key not in receipts:
                entry = decide(rules, state, seats, request, environment)
                state = fold(rules, state, entry)
                batch.steps.append(AppliedEntry(entry, state))
                receipts[request.key] = Receipt(entry.seq, entry.args_hash, entry.result)
            if receipts[request.key].args_hash != request.args_hash:
                raise Refusal("id_reused")
            batch.answers.append(receipts[request.key])
        except Exception as error:
            batch.answers.append(error)
    return batch
