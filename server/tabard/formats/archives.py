"""The `.tabard` archive: a whole world in one ZIP, whose comment is the SHA-256 of the rest."""

import hashlib
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgpack
from pydantic import Field, StringConstraints, TypeAdapter

from tabard.formats.maps import MAX_MAP_MB
from tabard.formats.packed_entries import CORRUPT_ENTRY_ERRORS, BigIntColumn, IntColumn, PackedEntry
from tabard.formats.pictures import extension
from tabard.formats.upload_names import is_sound_name, matches_hash, name_extension
from tabard.table.command_arguments import PICTURE_NAME_PATTERN, Picture
from tabard.table.sounds import SoundName
from tabard_protocol.model import ONE_LINE, Colour, Id, Input, Role
from tabard_protocol.refusals import Refusal

VERSION = 3
SUFFIX = ".tabard"

_MARKER_MEMBER, _MANIFEST_MEMBER, _LOG_MEMBER = "tabard-archive", "world.json", "log.msgpack"
_FIRST_MEMBER = re.compile(rb"PK\x03\x04.{26}" + _MARKER_MEMBER.encode(), re.DOTALL)
_CHECKSUM_BYTES = 64
_BLOCK_BYTES = 1 << 18
_MAX_MANIFEST_BYTES = 16_000_000
_MAX_ENTRY_BYTES = 256_000_000
MAX_COMPRESSION_RATIO = 250
"""At the level used here, deflate stays under this even on a run of zeros."""
_ENTRY_ADAPTER = TypeAdapter(PackedEntry)
_Name = Annotated[str, StringConstraints(min_length=1, max_length=2000, pattern=ONE_LINE)]
"""An erasure can leave a name longer than anyone may type."""


class ArchivedSeat(Input):
    """A seat as an archive holds it, without its link."""

    id: Id
    order: IntColumn
    role: Role
    name: _Name
    colour: Colour
    is_host: bool
    removed: bool
    since: BigIntColumn
    team: Id | None
    director: bool
    delay: IntColumn


class ArchiveManifest(Input):
    """The archive's `world.json`: all of a world that is not in its log."""

    name: _Name
    system: Id
    head: BigIntColumn
    created: BigIntColumn
    played: Annotated[BigIntColumn, Field(lt=10**14)]
    """Bounded, since lists of worlds show it as a date."""
    seats: tuple[ArchivedSeat, ...]
    lost_pictures: tuple[Picture, ...] = ()
    """Named by the log, but already missing or damaged when the archive was made."""
    lost_sounds: tuple[SoundName, ...] = ()


def is_intact(name: str, data: bytes) -> bool:
    """Return whether a file has the hash that its name gives, and for a picture the format too.

    Version 0.1.0 stored sounds that were cut short, which FFmpeg cannot tell from files that are no
    sound. So neither is refused here, and neither is ever served.
    """
    same_format = is_sound_name(name) or extension(data) == name_extension(name)
    return same_format and matches_hash(name, data)


class ArchiveWriter:
    """Writes the members of an archive: the log, then the uploads, then the manifest."""

    def __init__(self, archive: ZipFile) -> None:
        self._zip = archive

    def write_log(self, entries: Iterable[PackedEntry]) -> None:
        member = self._zip.open(_LOG_MEMBER, "w", force_zip64=True)
        with io.BufferedWriter(member, _BLOCK_BYTES) as buffered:
            buffered.writelines(map(msgpack.Packer().pack, entries))

    def write_upload(self, name: str, data: bytes) -> None:
        self._zip.writestr(ZipInfo(_upload_member_name(name)), data)

    def write_manifest(self, manifest: ArchiveManifest) -> None:
        self._zip.writestr(ZipInfo(_MANIFEST_MEMBER), manifest.model_dump_json(indent=1))


@contextmanager
def open_archive_writer(file: IO[bytes]) -> Iterator[ArchiveWriter]:
    """Write an archive over the content of `file`, which must be open for reading too."""
    file.seek(0)
    file.truncate()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = bytes(_CHECKSUM_BYTES)
        archive.writestr(ZipInfo(_MARKER_MEMBER), f"{VERSION}\n")
        yield ArchiveWriter(archive)
    file.write(_compute_checksum(file))
    file.flush()


class ArchiveReader:
    """Reads an archive. Opening it checks everything but the log's entries."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        if not size:
            raise Refusal("file_empty")
        if not _FIRST_MEMBER.match(file.read(64)):
            raise Refusal("archive_unrecognised")
        with _refuse_errors_as_damage():
            self._zip = ZipFile(file)
            # A later version may have another kind of checksum, so this comes first.
            version = int(self._read(_MARKER_MEMBER, 16))
            if version > VERSION:
                raise Refusal("data_too_new")
            _require_undamaged(version >= 1 and _compute_checksum(file) == file.read())
            self.manifest = ArchiveManifest.model_validate_json(
                self._read(_MANIFEST_MEMBER, _MAX_MANIFEST_BYTES)
            )
            seats = self.manifest.seats
            _require_undamaged(len({seat.id for seat in seats}) == len(seats))
            self.uploads = self._check_members(size)
        for name in self.uploads:
            self.read_upload(name)

    def read_entries(self) -> Iterator[PackedEntry]:
        """Yield the log's entries, then refuse if they are not all that the archive says."""
        named = set[str]()
        with _refuse_errors_as_damage(), self._zip.open(_LOG_MEMBER) as log:
            unpacker = msgpack.Unpacker(
                log, read_size=_BLOCK_BYTES, max_buffer_size=_MAX_ENTRY_BYTES, max_array_len=1 << 20
            )
            for seq in range(1, self.manifest.head + 1):
                entry = _ENTRY_ADAPTER.validate_python(unpacker.unpack())
                _require_undamaged(entry.seq == seq)
                named.update(entry.uploads())
                yield entry
            _require_undamaged(not unpacker.read_bytes(1))
        _require_undamaged(
            named == {*self.uploads, *self.manifest.lost_pictures, *self.manifest.lost_sounds}
        )

    def read_upload(self, name: str) -> bytes:
        with _refuse_errors_as_damage():
            data = self._read(_upload_member_name(name), MAX_MAP_MB * 1_000_000)
        _require_undamaged(is_intact(name, data))
        return data

    def _check_members(self, size: int) -> list[str]:
        """Check the ZIP's members, and return the uploads' names.

        No member's name is ever used as a path before it passes here.
        """
        members, log = self._zip.infolist(), self._zip.getinfo(_LOG_MEMBER)
        others = {member.filename for member in members} - {
            _MARKER_MEMBER,
            _MANIFEST_MEMBER,
            _LOG_MEMBER,
        }
        uploads = sorted(name.partition("/")[2] for name in others)
        _require_undamaged(
            len(members) == len(uploads) + 3 and others == set(map(_upload_member_name, uploads))
        )
        _require_undamaged(
            all(is_sound_name(name) or re.fullmatch(PICTURE_NAME_PATTERN, name) for name in uploads)
        )
        # Members that overlap could otherwise make a small file unpack without end.
        _require_undamaged(sum(member.compress_size for member in members) <= size)
        _require_undamaged(
            log.compress_type in (ZIP_STORED, ZIP_DEFLATED) and log.header_offset >= 0
        )
        _require_undamaged(log.file_size <= MAX_COMPRESSION_RATIO * log.compress_size)
        return uploads

    def _read(self, name: str, limit: int) -> bytes:
        member = self._zip.getinfo(name)
        _require_undamaged(member.compress_type == ZIP_STORED and member.header_offset >= 0)
        _require_undamaged(member.compress_size == member.file_size <= limit)
        return self._zip.read(member)


def _upload_member_name(upload: str) -> str:
    return f"{'sounds' if is_sound_name(upload) else 'pictures'}/{upload}"


def _compute_checksum(file: IO[bytes]) -> bytes:
    """Hash all that precedes the checksum, and leave the file where the checksum belongs."""
    left, digest = file.seek(-_CHECKSUM_BYTES, io.SEEK_END), hashlib.sha256()
    file.seek(0)
    while block := file.read(min(left, _BLOCK_BYTES)):
        digest.update(block)
        left -= len(block)
    file.seek(-_CHECKSUM_BYTES, io.SEEK_END)
    return digest.hexdigest().encode()


def _require_undamaged(condition: bool) -> None:
    if not condition:
        raise Refusal("archive_damaged")


@contextmanager
def _refuse_errors_as_damage() -> Iterator[None]:
    try:
        yield
    # zipfile answers a member that claims to be encrypted with a RuntimeError.
    except (*CORRUPT_ENTRY_ERRORS, BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError):
        raise Refusal("archive_damaged") from None
