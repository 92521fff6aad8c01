"""The folder of uploaded sounds."""

from tabard.formats.sound_metadata import strip_sound
from tabard.store.files.upload_folder import UploadFolder
from tabard.table.sounds import SOUND_NAME_PATTERN


class SoundFolder(UploadFolder):
    """The uploaded sounds."""

    name_pattern, damaged_code = SOUND_NAME_PATTERN, "sound_damaged"

    def _strip(self, data: bytes, extension: str) -> bytes:
        return strip_sound(data, extension)
