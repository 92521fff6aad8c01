"""How a character fares as life points (PV) go."""

from tabard.rules import Degree, WoundTrack

WOUNDS = WoundTrack(
    (
        Degree("unhurt", 0, 0),
        Degree("grazed", 1, -1),
        Degree("wounded", 2, -3),
        Degree("maimed", 3, -5),
    )
)
"""By the quarters of life lost."""
COMA = Degree("coma", 4, -5)
DEAD = Degree("dead", 4, -5)


def health(life: int, most: int) -> Degree:
    if life <= 0:
        return DEAD if life < 0 else COMA
    return WOUNDS.at(4 * (most - life) // most)
