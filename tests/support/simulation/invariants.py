"""What must hold, whatever has happened."""

from collections import Counter

from tabard.engine.seats import HOST_SEAT
from tabard.store.log_verification import verify
from tabard_protocol.delta_ops import difference
from tests.support.verification.logged_errors import format_log_records


class InvariantViolation(AssertionError):
    """Its message begins with the name of the promise."""


def require(holds, promise, detail):
    if not holds:
        raise InvariantViolation(f"{promise}: {detail}")


def log_matches(entries, acks):
    """`acks` has the seq and the result of each, by seat and command id. No other is stored."""
    entries = [entry for entry in entries if entry.seat != HOST_SEAT.id]
    keys = Counter((entry.seat, entry.command_id) for entry in entries)
    for key in acks:
        require(key in keys, "lost", f"{key} was acknowledged, and is not in the log")
    for entry in entries:
        key, told = (entry.seat, entry.command_id), f"entry {entry.seq}, {entry.name},"
        require(keys[key] == 1 and key in acks, "doubled", f"{told} has no ack of its own")
        stored = entry.seq, entry.result
        require(acks[key] == stored, "lost", f"{told} is {stored}, and its ack {acks[key]}")


def views_match(who, held, fresh):
    pairs = ((name, id) for name in fresh for id in sorted({*held[name], *fresh[name]}))
    ops = [op for n, id in pairs if (op := difference(n, id, held[n].get(id), fresh[n].get(id)))]
    require(not ops, "diverged", f"{who} lacks {ops[:3]}")


def secrets_are_kept(secrets, guests):
    """How many reached someone who may know them."""
    known = secrets.known(guests)
    for secret, knowers in known.items():
        for guest in knowers:
            at = (heard := guest.heard()).find(secret.encode())
            around = heard[max(at - 200, 0) : at + 100]
            detail = f"{guest} got {secrets.label(secret)} in {around}"
            require(secrets.may_know(guest, secret), "leaked", detail)
    return len(known)


def nothing_failed(records):
    require(not records, "faulted", format_log_records(records[:1]))


def log_verifies(storage, world):
    faults = verify(storage, world).faults
    require(not faults, "unverified", faults)
