"""The folder of pictures' previews and tiles. It is a cache: what is missing is made again."""

import logging
import shutil
import subprocess
import sys
import threading
import time
from functools import lru_cache
from pathlib import Path

from tabard.formats.tiles import OVERLAP, TILE, Pyramid, is_made, measure, tile_name
from tabard_protocol.api import Tiling
from tabard_protocol.refusals import Refusal

_RETRY_SECONDS = 20

_log = logging.getLogger(__name__)


class TileFolder:
    """Its methods take the path of a stored picture, and may touch the disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._cutting: set[Path] = set()
        self._failed: dict[Path, float] = {}
        # One large picture at a time bounds the memory, and small ones do not queue behind it.
        self._lanes = threading.Lock(), threading.Lock()

    def prepare(self, picture: Path) -> None:
        """Start on a large picture before anyone asks for it."""
        if pyramid_of(picture).levels:
            self._start(picture)

    def copy(self, picture: Path, name: str) -> bytes | None:
        """None while it is being made."""
        path = self._folder / picture.name / name
        if is_made(path):
            return path.read_bytes()
        self._require(picture)
        return None

    def tiling(self, picture: Path) -> Tiling:
        pyramid, folder = pyramid_of(picture), self._folder / picture.name
        made = [
            [is_made(folder / tile_name(level, *at)) for at in pyramid.tiles(level)]
            for level in range(pyramid.levels)
        ]
        finest = max((level + 1 for level, tiles in enumerate(made) if not all(tiles)), default=0)
        if finest:
            self._require(picture)
        return Tiling(
            width=pyramid.width,
            height=pyramid.height,
            tile=TILE,
            overlap=OVERLAP,
            levels=pyramid.levels,
            finest=finest,
            share=sum(map(sum, made)) / sum(map(len, made)) if made else 1,
        )

    def remove(self, picture: Path) -> None:
        shutil.rmtree(self._folder / picture.name, ignore_errors=True)

    def _require(self, picture: Path) -> None:
        if time.monotonic() < self._failed.get(picture, 0):
            raise Refusal("picture_uncut")
        self._start(picture)

    def _start(self, picture: Path) -> None:
        with self._lock:
            if picture in self._cutting:
                return
            self._cutting.add(picture)
        threading.Thread(target=self._cut, args=[picture], name="tabard-tiles", daemon=True).start()

    def _cut(self, picture: Path) -> None:
        folder = self._folder / picture.name
        try:
            with self._lanes[pyramid_of(picture).levels > 0]:
                folder.mkdir(parents=True, exist_ok=True)
                _run(picture, folder)
        except (OSError, Refusal) as error:
            if picture.exists():
                _log.error("%s could not be cut into tiles: %s", picture.name, error)
                self._failed[picture] = time.monotonic() + _RETRY_SECONDS
        finally:
            if not picture.exists():
                self.remove(picture)
            self._cutting.discard(picture)


@lru_cache(maxsize=4096)
def pyramid_of(picture: Path) -> Pyramid:
    try:
        return measure(picture)
    except FileNotFoundError:
        raise Refusal("picture_not_found") from None
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        raise Refusal("picture_damaged") from None


def _run(picture: Path, folder: Path) -> None:
    command = [sys.executable, "-P", "-m", "tabard.formats.tiles", str(picture), str(folder)]
    # Its input stays open, since it takes the end of that for the end of this process.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as cutter:
        said = cutter.stderr.read().decode(errors="replace").splitlines() if cutter.stderr else []
        if status := cutter.wait():
            raise OSError(said[-1] if said else f"it ended with status {status}")
