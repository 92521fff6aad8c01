"""How a character fares as life points (PV) go."""

from typing import NamedTuple


class Health(NamedTuple):
    key: str
    quarters_lost: int
    penalty: int


WOUNDS = (
    Health("unhurt", 0, 0),
    Health("grazed", 1, -1),
    Health("wounded", 2, -3),
    Health("maimed", 3, -5),
)
COMA = Health("coma", 4, -5)
DEAD = Health("dead", 4, -5)


def health(life: int, most: int) -> Health:
    if life <= 0:
        return DEAD if life < 0 else COMA
    quarters_lost = 4 * max(most - life, 0) // most
    return next(row for row in reversed(WOUNDS) if quarters_lost >= row.quarters_lost)
