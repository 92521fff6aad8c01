"""Damage to a ship: shields (écrans) first, then armour (blindage), then structure."""

from typing import Literal, NamedTuple

Status = Literal["ok", "disabled", "destroyed"]


class Hull(NamedTuple):
    """A ship's shields on one side and its structure, as a hit finds or leaves them."""

    shields: int
    """The shield points on the side that is hit."""
    structure: int

    def after_hit(self, damage: int, armour: int) -> "Hull":
        shielded = min(max(damage, 0), self.shields)
        through = max(damage - shielded - max(armour, 0), 0)
        return Hull(self.shields - shielded, self.structure - through)


def status(structure: int) -> Status:
    return "ok" if structure > 0 else "disabled" if structure == 0 else "destroyed"
