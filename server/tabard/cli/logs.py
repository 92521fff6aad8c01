"""`tabard log`."""


def log() -> None:
    """Print a world's log."""
