"""Refuses a formula that could go wrong on any faces at all.

A refusal that came after a roll would be a free reroll, so this looks at bounds and rolls nothing.
"""

from collections.abc import Sequence

from tabard.dice import intervals, limits, modifier_bounds, modifiers, syntax
from tabard.dice.expected_extra_dice import FaceBounds, estimate_extra_dice
from tabard.dice.intervals import Interval
from tabard.dice.syntax import Node
from tabard_protocol.refusals import Refusal


def _require_in_range(bounds: Interval) -> Interval:
    if max(-bounds.low, bounds.high) > limits.MAX_MAGNITUDE:
        raise Refusal("dice_too_large", limit=limits.MAX_MAGNITUDE)
    return bounds


def _check_dice_count(number: int, limit: int) -> None:
    if number > limit:
        raise Refusal("dice_too_many", limit=limit)


class BoundsChecker:
    """Bounds the totals of formulas, and refuses unsafe ones.

    Its limits on dice hold for all that it is given, taken together.
    """

    def __init__(self) -> None:
        self._dice = 0
        self._extra = 0

    def bounds(self, node: Node) -> Interval:
        """Return bounds that hold every possible total. They may be wider than the true ones."""
        return _require_in_range(self._unchecked_bounds(node))

    def _unchecked_bounds(self, node: Node) -> Interval:
        match node:
            case syntax.NumberNode(_, value):
                return Interval(value, value)
            case syntax.SignedNode(_, _, operand):
                return -self.bounds(operand) if node.negative else self.bounds(operand)
            case syntax.ChainNode():
                return self._chain(node)
            case syntax.GroupNode(_, inner) | syntax.LabelledNode(_, inner, _):
                return self.bounds(inner)
            case syntax.CallNode():
                return self._call(node)
            case syntax.DigitDiceNode(_, digits):
                self._count_dice(digits)
                return Interval(int("1" * digits), int("6" * digits))
            case syntax.ThrowNode():
                return self._throw(node)
            case syntax.PoolNode(_, members, _, chain):
                return modifier_bounds.pool_total_bounds(
                    [self.bounds(member) for member in members], self._steps(chain)
                )

    def _count_dice(self, number: int) -> None:
        self._dice += number
        _check_dice_count(self._dice, limits.MAX_DICE_IN_FORMULA)

    def _call(self, call: syntax.CallNode) -> Interval:
        arguments = [self.bounds(argument) for argument in call.arguments]
        if call.name == "sqrt" and arguments[0].low < 0:
            raise Refusal("dice_negative_root", near=call.span.text)
        return intervals.function_bounds(call.name, *arguments)

    def _chain(self, chain: syntax.ChainNode) -> Interval:
        total = self.bounds(chain.first)
        for sign, operand in chain.steps:
            bounds = self.bounds(operand)
            if sign == "/" and 0 in bounds:
                raise Refusal("dice_division_by_zero", near=f"/{operand.span.text}")
            total = _require_in_range(total.combine(sign, bounds))
        return total

    def _throw(self, throw: syntax.ThrowNode) -> Interval:
        near = throw.span.text
        count = self._unchecked_bounds(throw.count).floor()
        if count.low < 0:
            raise Refusal("dice_negative_count", near=near)
        in_play = int(count.high)
        _check_dice_count(in_play, limits.MAX_DICE_IN_TERM)
        self._count_dice(in_play)
        faces = self._faces(throw)
        steps = self._steps(throw.modifiers)
        for modifier, target in steps:
            if modifier.name in modifiers.ADDING_DICE:
                extra = estimate_extra_dice(modifier, faces, target, in_play, near)
                self._extra += extra
                _check_dice_count(self._extra, limits.MAX_EXTRA_DICE)
                if modifier.name in modifiers.EXPLOSIONS:
                    in_play += extra
        return modifier_bounds.throw_total_bounds(count, faces.all, steps)

    def _faces(self, throw: syntax.ThrowNode) -> FaceBounds:
        if isinstance(throw.sides, str):
            lowest, highest = syntax.SPECIAL_FACES[throw.sides]
            return FaceBounds(lowest, Interval(highest, highest))
        sides = self._unchecked_bounds(throw.sides).floor()
        if sides.low < 1:
            raise Refusal("dice_no_faces", near=throw.span.text)
        if sides.high > limits.MAX_SIDES:
            raise Refusal("dice_too_large", limit=limits.MAX_SIDES)
        return FaceBounds(1, sides)

    def _steps(self, chain: Sequence[syntax.DiceModifier]) -> list[modifier_bounds.BoundedModifier]:
        steps = [
            (modifier, self.bounds(modifier.operand) if modifier.operand else None)
            for modifier in chain
        ]
        for modifier, operand in steps:
            if modifier.name in modifiers.KEEPS_AND_DROPS and operand and operand.low < 0:
                raise Refusal("dice_negative_count", near=modifier.span.text)
        return steps
