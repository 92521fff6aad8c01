"""Parses and rolls dice notation.

`prepare` refuses whatever could go wrong, so that a roll never does.
"""

from tabard.dice.face_sources import Dice, ScriptedDice
from tabard.dice.formula import Formula, prepare, prepare_together

__all__ = ["Dice", "Formula", "ScriptedDice", "prepare", "prepare_together"]
