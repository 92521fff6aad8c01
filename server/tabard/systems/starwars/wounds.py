"""A character's degrees of wounds, by the life points (PV) lost."""

from tabard.rules import Degree, WoundTrack

WOUNDS = WoundTrack(
    (
        Degree("unhurt", 0, 0),
        Degree("grazed", 1, -1),
        Degree("wounded", 2, -3),
        Degree("maimed", 3, -5),
    )
)
"""The degrees of wounds, by the quarters of life lost."""
COMA = Degree("coma", 4, -5)
DEAD = Degree("dead", 4, -5)


def health(life: int, life_max: int) -> Degree:
    """Return the degree of wounds for the life points left: coma at 0, and death below."""
    if life <= 0:
        return DEAD if life < 0 else COMA
    return WOUNDS.at(4 * (life_max - life) // life_max)
