"""Rolls a checked formula from left to right, and lays out its card."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tabard.dice import limits, modifier_effects, modifiers, syntax
from tabard.dice.arithmetic import FUNCTIONS, OPERATORS, ExactNumber, int_if_whole, to_int_or_float
from tabard.dice.face_sources import Dice
from tabard.dice.modifier_effects import DieResult
from tabard.dice.roll_cards import (
    NestedRoll,
    as_dropped,
    dice_term,
    join_with_commas,
    split_around_nested_rolls,
    symbol_term,
    with_tally,
)
from tabard.dice.syntax import DiceModifier, Node
from tabard_protocol.rolls import Term


class RolledNode(NamedTuple):
    """The total of a part of a formula, and the terms that show it."""

    total: ExactNumber
    terms: list[Term]


class _Die(NamedTuple):
    lowest: int
    highest: int
    dice: Dice

    def draw(self) -> int:
        return self.dice.roll(self.highest - self.lowest + 1) + self.lowest - 1


class FormulaRoller:
    """Rolls one formula once, counting the extra dice that it uses."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._extra_left = limits.MAX_EXTRA_DICE

    def roll(self, node: Node) -> RolledNode:
        match node:
            case syntax.NumberNode(span, value):
                return RolledNode(
                    value, [Term(kind="number", text=span.text, value=to_int_or_float(value))]
                )
            case syntax.SignedNode(_, signs, operand):
                total, terms = self.roll(operand)
                total = -total if node.negative else total
                return RolledNode(total, [*map(symbol_term, signs), *terms])
            case syntax.ChainNode():
                return self._chain(node)
            case syntax.GroupNode(_, inner):
                total, terms = self.roll(inner)
                return RolledNode(total, [symbol_term("("), *terms, symbol_term(")")])
            case syntax.CallNode(_, name, arguments):
                given = [self.roll(argument) for argument in arguments]
                terms = [
                    symbol_term(f"{name}("),
                    *join_with_commas([each.terms for each in given]),
                    symbol_term(")"),
                ]
                return RolledNode(FUNCTIONS[name](*[each.total for each in given]), terms)
            case syntax.LabelledNode(_, inner, label):
                total, (*terms, last) = self.roll(inner)
                return RolledNode(total, [*terms, last.model_copy(update={"label": label})])
            case syntax.ThrowNode():
                return self._throw(node)
            case syntax.DigitDiceNode(span, digits):
                faces = [self._dice.roll(6) for _ in range(digits)]
                total = int("".join(map(str, faces)))
                term = dice_term(total, 6, [DieResult.from_face(face) for face in faces])
                return RolledNode(total, split_around_nested_rolls(term, span, ()))
            case syntax.PoolNode():
                return self._pool(node)

    def _chain(self, chain: syntax.ChainNode) -> RolledNode:
        total, terms = self.roll(chain.first)
        for sign, operand in chain.steps:
            rolled = self.roll(operand)
            total = int_if_whole(OPERATORS[sign](total, rolled.total))
            terms += [symbol_term(sign), *rolled.terms]
        return RolledNode(total, terms)

    def _operand(self, node: Node, nested: list[NestedRoll]) -> ExactNumber:
        total, terms = self.roll(node)
        if any(term.kind == "dice" for term in terms):
            nested.append(NestedRoll(node.span, terms))
        return total

    def _throw(self, throw: syntax.ThrowNode) -> RolledNode:
        nested: list[NestedRoll] = []
        count = math.floor(self._operand(throw.count, nested))
        sides: int | syntax.SpecialDie
        if isinstance(throw.sides, str):
            sides = throw.sides
            die = _Die(*syntax.SPECIAL_FACES[sides], self._dice)
        else:
            sides = math.floor(self._operand(throw.sides, nested))
            die = _Die(1, sides, self._dice)
        thrown = [DieResult.from_face(die.draw()) for _ in range(count)]
        total = self._modify(thrown, throw.modifiers, nested, die)
        head = with_tally(dice_term(to_int_or_float(total), sides, thrown), throw.modifiers)
        return RolledNode(total, split_around_nested_rolls(head, throw.span, nested))

    def _pool(self, pool: syntax.PoolNode) -> RolledNode:
        members = [self.roll(member) for member in pool.members]
        totals = [DieResult.from_face(member.total) for member in members]
        nested: list[NestedRoll] = []
        total = self._modify(totals, pool.modifiers, nested, None)
        shown = [
            member.terms if result.kept else list(map(as_dropped, member.terms))
            for member, result in zip(members, totals, strict=True)
        ]
        head = with_tally(
            Term(kind="symbol", text="", value=to_int_or_float(total)), pool.modifiers
        )
        closing = split_around_nested_rolls(head, pool.closing, nested)
        return RolledNode(total, [symbol_term("{"), *join_with_commas(shown), *closing])

    def _modify(
        self,
        thrown: list[DieResult],
        chain: Sequence[DiceModifier],
        nested: list[NestedRoll],
        die: _Die | None,
    ) -> ExactNumber:
        margin: tuple[DiceModifier, ExactNumber] | None = None
        for modifier in chain:
            name = modifier.name
            target = self._operand(modifier.operand, nested) if modifier.operand else None
            if target is None and die and name in modifiers.EXPLOSIONS | modifiers.COUNTS:
                target = die.lowest if name == "cf" else die.highest
            kept = [result for result in thrown if result.kept]
            if name in modifiers.DEDUCTIONS:
                modifier_effects.deduct_failures(kept, modifier, target)
            elif target is None or name in modifiers.COUNTS:
                modifier_effects.count_matches(kept, modifier, target)
            elif die and name in modifiers.ADDING_DICE:
                self._extra_left -= modifier_effects.add_dice(
                    thrown, modifier, target, die.draw, self._extra_left
                )
            elif name in modifiers.KEEPS_AND_DROPS:
                modifier_effects.keep_or_drop(kept, name, target)
            elif name in modifiers.CLAMPS:
                modifier_effects.clamp(kept, name, target)
            else:
                margin = modifier, target
        total = int_if_whole(sum(result.worth for result in thrown if result.kept))
        if margin is None:
            return total
        modifier, target = margin
        return target - total if "<" in modifier.comparison else total - target
