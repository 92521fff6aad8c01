"""Tests the folder that holds uploaded files."""

import tracemalloc

from tabard.formats.upload_names import content_name
from tabard.store.files.sounds import SoundFolder


def test_storing_a_file_again_does_not_read_a_second_copy_into_memory(tmp_path):
    folder, data = SoundFolder(tmp_path / "sounds"), bytes(8_000_000)
    name = content_name(data, "wav")
    folder.write(name, data)
    tracemalloc.start()
    try:
        folder.write(name, data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(data) / 2
