"""Exports a world as an archive, and restores one as a new world.

Both stream while play goes on.
"""

from collections.abc import Iterator
from typing import IO, NamedTuple

from tabard.formats import archives
from tabard.formats.archives import ArchiveManifest
from tabard.formats.packed_entries import PackedEntry
from tabard.formats.upload_names import is_sound_name
from tabard.store.storage import Storage
from tabard.store.transfer.consistent_read import (
    ConsistentRead,
    Progress,
    ignore_progress,
    read_consistently,
    with_progress,
)
from tabard.store.transfer.staged_world import stage_world
from tabard_protocol.refusals import Refusal

_ENTRIES_PER_UPLOAD = 2000
"""For progress, a picture or a sound counts as this many entries."""


class CopiedWorld(NamedTuple):
    """The id and the manifest of a world that a restore or a fork has made."""

    world: str
    manifest: ArchiveManifest


def export(
    storage: Storage,
    world: str,
    file: IO[bytes],
    progress: Progress = ignore_progress,
    *,
    as_stored: bool = False,
) -> ArchiveManifest:
    """Write a world's archive to `file`, which must be open for reading too.

    It holds no archive if this fails. `as_stored` keeps the uploads' metadata, for a copy that
    stays on this server.
    """

    def write(source: ConsistentRead) -> ArchiveManifest:
        head, lost = source.manifest.head, list[str]()
        # A file that loses its metadata here gets another hash, and so another name in the log.
        named: dict[str, str] = {}

        def upload(name: str) -> tuple[str, bytes] | None:
            if not as_stored:
                return source.read_stripped_upload(name)
            return (name, data) if (data := source.read_upload(name)) else None

        def report(done: float) -> None:
            progress(done / (head + _ENTRIES_PER_UPLOAD * len(named)))

        def entries() -> Iterator[PackedEntry]:
            for entry in source.contiguous_entries(head, lambda share: report(share * head)):
                for name in set(entry.uploads()).difference(named):
                    named[name] = found[0] if (found := upload(name)) else name
                yield entry.with_uploads(named)

        with archives.open_archive_writer(file) as archive:
            archive.write_log(entries())
            # Where two files come to share a name, the one that was renamed is known to be whole.
            stored_names = {
                new: old for old, new in sorted(named.items(), key=lambda pair: pair[0] != pair[1])
            }
            for count, name in enumerate(sorted(stored_names), 1):
                if (found := upload(stored_names[name])) and found[0] == name:
                    archive.write_upload(*found)
                else:
                    lost.append(name)
                report(head + _ENTRIES_PER_UPLOAD * count)
            with storage.database.reading() as session:
                source.require_same_edition(session)
            losses = {
                "lost_pictures": tuple(name for name in lost if not is_sound_name(name)),
                "lost_sounds": tuple(filter(is_sound_name, lost)),
            }
            manifest = source.manifest.model_copy(update=losses)
            archive.write_manifest(manifest)
        return manifest

    return read_consistently(storage, world, write)


def restore(
    storage: Storage, file: IO[bytes], name: str | None = None, progress: Progress = ignore_progress
) -> CopiedWorld:
    """Make a new world from an archive."""
    archive = archives.ArchiveReader(file)
    manifest = archive.manifest.model_copy(update={"name": name or archive.manifest.name})
    with stage_world(storage.database, manifest) as staged:
        try:
            staged.fill(with_progress(archive.read_entries(), manifest.head, progress))
        except Refusal as refusal:
            raise Refusal("archive_damaged") if refusal.code == "log_damaged" else refusal from None
        # Only now that nothing can be refused: worlds share the folders, so nothing is taken back.
        for upload in archive.uploads:
            storage.folder_of(upload).write(upload, archive.read_upload(upload))
        with staged.final_transaction():
            return CopiedWorld(staged.world, staged.manifest)
