"""File modes that keep Tabard's data from the machine's other users."""

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)

GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def open_private(path: str | Path, flags: int) -> int:
    """Open a file as an `opener` for `open` does, creating it for its owner alone."""
    return os.open(path, flags, 0o600)


def create_private(path: Path) -> None:
    """Create an empty file for its owner alone, or restrict it if it exists."""
    # An existing file is not opened: closing it would release the process's locks on it.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    restrict(path)


def restrict(path: Path) -> None:
    """Take away others' access to a file, or to a folder that was open and to all that it holds."""
    try:
        mode = path.stat().st_mode
        if os.name != "posix" or not mode & GROUP_AND_OTHERS:
            return
        path.chmod(stat.S_IMODE(mode) & ~GROUP_AND_OTHERS)
        for inner in path.iterdir() if stat.S_ISDIR(mode) else ():
            if not inner.is_symlink():
                restrict(inner)
    except FileNotFoundError:
        return
    except OSError as error:
        logger.warning("Other users of this machine may read %s: %s.", path, error.strerror)
