"""The folder of pictures' previews and tiles. It is a cache: what is missing is made again."""

import logging
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tabard.formats.tiles import (
    OVERLAP_PIXELS,
    TILE_PIXELS,
    TilePyramid,
    cut_lossless,
    is_written,
    measure_picture,
    tile_name,
)
from tabard_protocol.api import Tiling
from tabard_protocol.refusals import Refusal

MAX_LOSSLESS_BYTES = 2_000_000_000
"""The disk space for lossless tiles. Beyond it, those of the least recently used pictures go."""

_RETRY_SECONDS = 20
_LOSSLESS = "lossless"
_MAX_PIXELS_IN_THREAD = 2048 * 2048
"""A picture this small is cut sooner than a process starts."""
_MAX_BYTES_PER_PIXEL = 6
"""The most that one pixel of a picture takes, over all the levels of lossless tiles."""

logger = logging.getLogger(__name__)


class _TileJob(NamedTuple):
    picture: Path
    lossless: bool = False


class TileFolder:
    """Cuts pictures into tiles in the background, and reads those tiles.

    Its methods take the path of a stored picture, and may touch the disk.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._cutting: set[_TileJob] = set()
        self._retry_at: dict[_TileJob, float] = {}
        self._prepared: set[Path] = set()
        self._free_bytes = 0
        """The bytes of lossless tiles that may be added before the folder is measured again."""
        # One large picture at a time bounds the memory, and small ones do not queue behind it.
        self._size_class_locks = threading.Lock(), threading.Lock()

    def prepare(self, picture: Path) -> None:
        """Start on a large picture before anyone asks for it."""
        if pyramid_of(picture).levels:
            self._start(_TileJob(picture))

    def prepare_lossless(self, picture: Path) -> None:
        """Start on the lossless tiles of a picture that would keep its first reader waiting."""
        if picture not in self._prepared:
            self._prepared.add(picture)
            with suppress(Refusal):
                finest = self._folder_of(_TileJob(picture, True)) / tile_name(0, 0, 0)
                if not _is_small(picture) and not is_written(finest):
                    self._start(_TileJob(picture, True))

    def read_lossless(self, picture: Path, name: str) -> bytes | None:
        """Read a lossless tile, which is never served. Return None while it is being made."""
        job = _TileJob(picture, True)
        path = self._folder_of(job) / name
        if not is_written(path) and _is_small(picture):
            self._cut(job)
        with suppress(FileNotFoundError):
            if data := path.read_bytes():
                os.utime(path.parent)
                return data
        self._start_or_refuse(job)
        return None

    def read_tile(self, picture: Path, name: str) -> bytes | None:
        """Read a tile or a preview. Return None while it is being made."""
        path = self._folder / picture.name / name
        if is_written(path):
            return path.read_bytes()
        self._start_or_refuse(_TileJob(picture))
        return None

    def tiling(self, picture: Path) -> Tiling:
        """Describe a picture's tiles and how many are ready, and start on those that are not."""
        pyramid, folder = pyramid_of(picture), self._folder / picture.name
        written = [
            [is_written(folder / tile_name(level, *at)) for at in pyramid.tiles(level)]
            for level in range(pyramid.levels)
        ]
        finest = max(
            (level + 1 for level, tiles in enumerate(written) if not all(tiles)), default=0
        )
        if finest:
            self._start_or_refuse(_TileJob(picture))
        return Tiling(
            width=pyramid.width,
            height=pyramid.height,
            tile=TILE_PIXELS,
            overlap=OVERLAP_PIXELS,
            levels=pyramid.levels,
            finest=finest,
            share=sum(map(sum, written)) / sum(map(len, written)) if written else 1,
        )

    def remove(self, picture: Path) -> None:
        shutil.rmtree(self._folder / picture.name, ignore_errors=True)
        # The file may have been repaired.
        self._prepared.discard(picture)
        for lossless in (False, True):
            self._retry_at.pop(_TileJob(picture, lossless), None)

    def _folder_of(self, job: _TileJob) -> Path:
        folder = self._folder / job.picture.name
        return folder / _LOSSLESS if job.lossless else folder

    def _start_or_refuse(self, job: _TileJob) -> None:
        if time.monotonic() < self._retry_at.get(job, 0):
            raise Refusal("picture_uncut")
        self._start(job)

    def _start(self, job: _TileJob) -> None:
        def work() -> None:
            try:
                self._cut(job)
            finally:
                self._cutting.discard(job)

        with self._lock:
            if job in self._cutting:
                return
            self._cutting.add(job)
        threading.Thread(target=work, name="tabard-tiles", daemon=True).start()

    def _cut(self, job: _TileJob) -> None:
        picture, folder = job.picture, self._folder_of(job)
        if time.monotonic() < self._retry_at.get(job, 0):
            return
        try:
            pyramid = pyramid_of(picture)
            if job.lossless:
                self._make_room(_MAX_BYTES_PER_PIXEL * pyramid.width * pyramid.height)
            if job.lossless and _is_small(picture):
                folder.mkdir(parents=True, exist_ok=True)
                cut_lossless(picture, folder)
                return
            with self._size_class_locks[pyramid.levels > 0]:
                folder.mkdir(parents=True, exist_ok=True)
                _cut_in_subprocess(job, folder)
        except Exception as error:  # Each of Pillow's decoders fails in its own ways.
            if picture.exists():
                logger.error("%s could not be cut into tiles: %s", picture.name, error)
                self._retry_at[job] = time.monotonic() + _RETRY_SECONDS
        finally:
            if not picture.exists():
                self.remove(picture)

    def _make_room(self, needed: int) -> None:
        """Delete the lossless tiles that were least recently read, until `needed` bytes fit."""
        with self._lock:
            if needed > self._free_bytes:
                folders = sorted(map(_folder_usage, self._folder.glob(f"*/{_LOSSLESS}")))
                room = MAX_LOSSLESS_BYTES - sum(size for _, size, _ in folders)
                for _, size, folder in folders:
                    if room >= needed:
                        break
                    shutil.rmtree(folder, ignore_errors=True)
                    room += size
                # Other nodes write here too, so a measure is trusted for a small share only.
                self._free_bytes = min(room, needed + MAX_LOSSLESS_BYTES // 20)
            self._free_bytes -= needed


def _folder_usage(folder: Path) -> tuple[float, int, Path]:
    """Return when a folder was last used, its bytes, and the folder."""
    used, size = 0.0, 0
    with suppress(FileNotFoundError):
        used = folder.stat().st_mtime
        for path in folder.iterdir():
            size += path.stat().st_size
    return used, size, folder


def _is_small(picture: Path) -> bool:
    width, height = pyramid_of(picture)
    return width * height <= _MAX_PIXELS_IN_THREAD


@lru_cache(maxsize=4096)
def pyramid_of(picture: Path) -> TilePyramid:
    """Measure a stored picture, which gives the levels of its tiles."""
    try:
        return measure_picture(picture)
    except FileNotFoundError:
        raise Refusal("picture_not_found") from None
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        raise Refusal("picture_damaged") from None


def _cut_in_subprocess(job: _TileJob, folder: Path) -> None:
    command = [sys.executable, "-P", "-m", "tabard.formats.tiles", str(job.picture), str(folder)]
    command += [_LOSSLESS] * job.lossless
    # Its input stays open, since it takes the end of that for the end of this process.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as cutter:
        errors = cutter.stderr.read().decode(errors="replace").splitlines() if cutter.stderr else []
        if status := cutter.wait():
            raise OSError(errors[-1] if errors else f"it ended with status {status}")
