"""The folder of uploaded pictures."""

from contextlib import suppress
from pathlib import Path

from tabard.formats.pictures import PictureFile, strip_stored_picture
from tabard.store.files.tile_cache import TileFolder
from tabard.store.files.upload_folder import UploadFolder
from tabard.table.command_arguments import PICTURE_NAME_PATTERN


class PictureFolder(UploadFolder):
    """The uploaded pictures, with the previews and tiles that are cut from them."""

    name_pattern, damaged_code = PICTURE_NAME_PATTERN, "picture_damaged"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._tile_folder = folder.with_name("tiles")
        self.tiles = TileFolder(self._tile_folder)

    def add(self, picture: PictureFile) -> None:
        self.write(picture.name, picture.data)

    def renew_tiles(self, name: str) -> None:
        """Have a picture's previews and tiles made again, since any of them may be damaged."""
        # Their folders and unfinished files stay, since a cutter may be at work there.
        for copy in list((self._tile_folder / name).rglob("*")):
            if copy.is_file() and not copy.suffix:
                with suppress(FileNotFoundError, PermissionError):
                    copy.unlink()

    def _strip(self, data: bytes, extension: str) -> bytes:
        return strip_stored_picture(data)

    def _copies(self, name: str) -> list[Path]:
        tiles = filter(Path.is_file, (self._tile_folder / name).rglob("*"))
        return [*super()._copies(name), *tiles]

    def _drop_copies(self, name: str) -> None:
        super()._drop_copies(name)
        self.tiles.remove(self._folder / name)
