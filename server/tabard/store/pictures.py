"""The picture folder. A file is named by its content's hash, so it never changes."""

import os
import re
import tempfile
from pathlib import Path

from tabard.formats.pictures import Picture
from tabard.table.arguments import PICTURE_NAME


class PictureFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.path(name) is not None

    def path(self, name: str) -> Path | None:
        path = self._folder / name
        return path if re.fullmatch(PICTURE_NAME, name) and path.is_file() else None

    def remove(self, name: str) -> None:
        if path := self.path(name):
            path.unlink(missing_ok=True)

    def add(self, picture: Picture) -> None:
        """Whole and on disk when this returns, since an entry is about to name it."""
        if picture.name in self:
            return
        handle, partial = tempfile.mkstemp(dir=self._folder, suffix=".partial")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(picture.data)
                file.flush()
                os.fsync(file.fileno())
            Path(partial).replace(self._folder / picture.name)
        finally:
            Path(partial).unlink(missing_ok=True)
        if os.name == "posix":
            folder = os.open(self._folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
