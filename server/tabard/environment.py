"""The real clock, dice and ids. Pure code gets them handed in."""

import secrets
import time


class SecureRandomDice:
    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


def new_id() -> str:
    return secrets.token_hex(8)


def now() -> int:
    """Milliseconds since 1970, UTC."""
    return time.time_ns() // 1_000_000
