"""The picture folder."""

from pathlib import Path

from tabard.formats.pictures import Picture
from tabard.store.folders import UploadFolder
from tabard.store.tiles import TileFolder
from tabard.table.arguments import PICTURE_NAME


class PictureFolder(UploadFolder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, PICTURE_NAME)
        self.tiles = TileFolder(folder.with_name("tiles"))

    def remove(self, name: str) -> None:
        if path := self.path(name):
            path.unlink(missing_ok=True)
            self.tiles.remove(path)

    def add(self, picture: Picture) -> None:
        self.write(picture.name, picture.data)

    def add_tiled(self, picture: Picture) -> None:
        """For one that is about to be looked at: its smaller copies are begun at once."""
        self.add(picture)
        if path := self.path(picture.name):
            self.tiles.prepare(path)
