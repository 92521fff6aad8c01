"""A folder of uploads. A file is named by its content's hash, so it never changes.

Two folders beside it say more of each file. `stripped/` is a cache of what is served in its place,
since files that came from archives and earlier versions still have their metadata. `withdrawn/`
marks those that no world or library entry has any more, and that stay only for backups.
"""

import os
import re
import threading
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import ClassVar

from tabard.formats.upload_names import file_matches_hash, matches_hash, name_extension
from tabard.store.files.atomic_writes import atomic_write
from tabard.store.files.permissions import open_private
from tabard_protocol.refusals import Refusal

_STRAY_MARKER = "stray"


class UploadFolder(ABC):
    """Stores, serves, withdraws and deletes one kind of uploaded file."""

    name_pattern: ClassVar[str]
    """The pattern of its files' names."""
    damaged_code: ClassVar[str]
    """The code of the refusal for a damaged file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stripped_folder = folder.with_name("stripped")
        self._withdrawn_folder = folder.with_name("withdrawn")
        self._strip_lock = threading.Lock()
        folder.mkdir(mode=0o700, exist_ok=True)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.path(name) is not None

    def stored_path(self, name: str) -> Path | None:
        """Find the file as it was stored, even if it is withdrawn."""
        path = self._folder / name
        return path if re.fullmatch(self.name_pattern, name) and path.is_file() else None

    def path(self, name: str) -> Path | None:
        """Find the stored file, unless it is withdrawn. To send it out, use `served_path`."""
        path = self.stored_path(name)
        return path if path and not (self._withdrawn_folder / name).exists() else None

    def served_path(self, name: str) -> Path | None:
        """Find the file without its metadata. The first call for it may take a while."""
        if (path := self.path(name)) is None:
            return None
        copy = self._stripped_copy(path)
        if not copy.exists():
            with self._strip_lock:
                if not copy.exists() and not self._make_stripped_copy(path, copy):
                    return self.path(name)
        return copy if copy.stat().st_size else path

    def list_names(self) -> set[str]:
        return self._names_in(self._folder)

    def write(self, name: str, data: bytes, *, stripped: bool = False) -> None:
        """Store a file, or repair it. It is on disk when this returns, for an entry to name.

        `stripped` says that it has no metadata, which spares a later look.
        """
        self.reinstate(name)
        path = self._folder / name
        if not (path.is_file() and file_matches_hash(path)):
            _write_durably(path, data)
            self._drop_copies(name)
        if stripped:
            self._mark_stripped(path)

    def withdraw(self, name: str, *, stray: bool = False) -> None:
        """Stop serving a file. A `stray` is of unknown origin, and may be another database's."""
        if self.stored_path(name):
            self._withdrawn_folder.mkdir(mode=0o700, exist_ok=True)
            with open(
                self._withdrawn_folder / name, "w", encoding="ascii", opener=open_private
            ) as marker:
                marker.write(_STRAY_MARKER * stray)
            self._drop_copies(name)

    def list_withdrawn(self) -> dict[str, bool]:
        """List the withdrawn files' names, each with whether it is a stray."""
        found = {}
        for name in self._names_in(self._withdrawn_folder):
            with suppress(FileNotFoundError):
                found[name] = (self._withdrawn_folder / name).stat().st_size > 0
        return found

    def reinstate(self, name: str) -> None:
        (self._withdrawn_folder / name).unlink(missing_ok=True)

    def remove(self, name: str) -> None:
        """Delete a file and its copies.

        Windows cannot delete a file that is open, as one is during a download. That one is emptied
        instead, and the error is raised. The file stays withdrawn, for a later call to finish.
        """
        if not re.fullmatch(self.name_pattern, name):
            return
        with ExitStack() as stack:
            for path in (*self._copies(name), self._folder / name):
                stack.callback(_delete_or_empty, path)
        self._drop_copies(name)
        self.reinstate(name)

    @abstractmethod
    def _strip(self, data: bytes, extension: str) -> bytes:
        """Return a stored file's bytes without its metadata."""

    def _copies(self, name: str) -> list[Path]:
        return list(self._stripped_folder.glob(f"*-{name}"))

    def _drop_copies(self, name: str) -> None:
        for copy in self._stripped_folder.glob(f"*-{name}"):
            with suppress(FileNotFoundError, PermissionError):
                copy.unlink()

    def _names_in(self, folder: Path) -> set[str]:
        return {
            path.name for path in folder.glob("*") if re.fullmatch(self.name_pattern, path.name)
        }

    def _stripped_copy(self, path: Path) -> Path:
        """Return the path of a file's stripped copy, which is empty if the file needs none."""
        stat = path.stat()
        return self._stripped_folder / f"{stat.st_size}-{stat.st_mtime_ns}-{path.name}"

    def _make_stripped_copy(self, path: Path, copy: Path) -> bool:
        """Write the stripped copy. Return False if the file needs none or has gone."""
        data = path.read_bytes()
        # Browsers keep what is served for ever, and would never see a damaged file repaired.
        if not matches_hash(path.name, data):
            raise Refusal(self.damaged_code)
        stripped = self._strip(data, name_extension(path.name))
        if stripped == data:
            self._mark_stripped(path)
            return False
        _write_durably(copy, stripped)
        if path.name not in self:
            copy.unlink(missing_ok=True)
        return copy.exists()

    def _mark_stripped(self, path: Path) -> None:
        with suppress(OSError):
            self._stripped_folder.mkdir(mode=0o700, exist_ok=True)
            self._stripped_copy(path).touch(0o600)


def _delete_or_empty(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        os.truncate(path, 0)
        raise


def _write_durably(path: Path, data: bytes) -> None:
    """Write a file durably, under its name only once it is whole. A lost folder is made again."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with atomic_write(path) as file:
        file.write(data)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
