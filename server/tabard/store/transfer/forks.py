"""Forks a world: makes a new one from the beginning of its log."""

from collections.abc import Callable, Iterator

from sqlmodel import Session

from tabard.engine import seq_ranges
from tabard.engine.entries import Entry
from tabard.environment import now
from tabard.store import entries, seats, worlds
from tabard.store.storage import Storage
from tabard.store.transfer.archives import CopiedWorld
from tabard.store.transfer.consistent_read import (
    ConsistentRead,
    Progress,
    ignore_progress,
    read_consistently,
)
from tabard.store.transfer.staged_world import stage_world
from tabard.store.world_replica import WorldReplica
from tabard.table.timeline.withheld_ranges import WithheldRange, withheld_ranges
from tabard_protocol.refusals import Refusal


def fork(
    storage: Storage,
    world: str,
    seq: int,
    name: str | None = None,
    progress: Progress = ignore_progress,
    before_commit: Callable[[Session, str], object] = lambda *_: None,
) -> CopiedWorld:
    """Copy a world up to entry `seq`. `before_commit` gets the new one in its last transaction."""

    def copy(source: ConsistentRead) -> CopiedWorld:
        if not 0 <= seq <= source.manifest.head:
            raise Refusal("entry_not_found", seq=seq)
        title = name or f"{source.manifest.name[:170]} ({seq})"
        changes = {"name": title, "head": seq, "created": now(), "played": now()}
        manifest = source.manifest.model_copy(update=changes)
        with stage_world(storage.database, manifest) as staged:
            staged.fill(source.contiguous_entries(seq, progress))
            with storage.database.reading() as session:
                withheld = _withheld_ranges(session, storage, world, seq, source.manifest.head)
            already = withheld_ranges(staged.state)
            withheld_later = [
                (first, last)
                for first, last in seq_ranges.to_ranges(seq_ranges.clip(withheld, 1, seq))
                if seq_ranges.clip(already, first, last) != seq_ranges.from_range(first, last)
            ]
            with staged.final_transaction() as session:
                source.require_same_edition(session)
                worlds.row(session, staged.world).family = worlds.family(session, world)
                if withheld_later:
                    replica = WorldReplica(session, staged.world, storage.environment)
                    for first, last in withheld_later:
                        replica.execute(session, "history.withhold", {"first": first, "last": last})
                before_commit(session, staged.world)
        return CopiedWorld(staged.world, staged.manifest)

    return read_consistently(storage, world, copy)


def add_fork_link(session: Session, world: str, token: str) -> str:
    """Make a link to the seat that `token` opens, in a fork. Revoking a host link ends both."""
    admission = seats.admit(session, token)
    return seats.add_link(session, world, admission.seat.id, by=admission.link)


def _withheld_ranges(
    session: Session, storage: Storage, world: str, seq: int, end: int
) -> seq_ranges.SeqRanges:
    """Find what is withheld now or, if the log is damaged, all that ever was after `seq`."""
    try:
        return withheld_ranges(WorldReplica(session, world, storage.environment).state)
    except Refusal as refusal:
        if refusal.code != "log_damaged":
            raise
    return seq_ranges.from_ranges(
        (change.after["first"], change.after["last"])
        for entry in _readable_entries(session, world, seq + 1, end)
        for change in entry.changes
        if change.collection == WithheldRange.collection and change.after
    )


def _readable_entries(session: Session, world: str, first: int, last: int) -> Iterator[Entry]:
    while first <= last:
        try:
            yield from entries.read(session, world, first, last)
            return
        except Refusal as refusal:
            if refusal.code != "log_damaged":
                raise
            first = int(refusal.values["seq"]) + 1
