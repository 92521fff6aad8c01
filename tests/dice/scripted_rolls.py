"""Rolls with chosen faces."""

from tabard.dice import ScriptedDice, prepare


def roll_with_faces(formula, faces=(), references=None):
    """Roll the formula, which must use exactly the faces given."""
    dice = ScriptedDice(faces)
    roll = prepare(formula, references or {}).roll(dice)
    dice.finish()
    return roll
