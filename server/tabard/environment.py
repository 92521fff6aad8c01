"""The real clock, dice and ids, which are handed in to pure code."""

import secrets
import time


class SecureRandomDice:
    """Dice that are rolled with the operating system's secure random numbers."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


def new_id() -> str:
    return secrets.token_hex(8)


def now() -> int:
    """Return the milliseconds since 1970, UTC."""
    return time.time_ns() // 1_000_000
