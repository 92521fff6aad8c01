"""Refuses a formula that can be rolled, but would not give what its writer most likely meant.

Only what is typed is judged. A target that comes from a sheet may be out of reach today, and
`1d20cs<=@skill` then rightly fails.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce

from tabard.dice import modifiers, syntax
from tabard.dice.intervals import Interval
from tabard.dice.safety_checks import BoundsChecker
from tabard.dice.syntax import DiceModifier, Node, SourceSpan
from tabard_protocol.refusals import Refusal

_COUNTING = modifiers.COUNTS | modifiers.PARITIES
_MATCHING = modifiers.ADDING_DICE | modifiers.COUNTS | modifiers.DEDUCTIONS


def refuse_mistakes(node: Node) -> None:
    """Refuse the likely mistakes of a formula that `BoundsChecker` has accepted."""
    match node:
        case syntax.ChainNode():
            _check_sum(node)
        case syntax.ThrowNode():
            _check_modifiers(node.modifiers, _face_bounds(node))
        case syntax.PoolNode():
            _check_modifiers(node.modifiers, _pool_member_bounds(node))
    for child in _children(node):
        refuse_mistakes(child)


def _children(node: Node) -> Iterator[Node]:
    match node:
        case (
            syntax.SignedNode(_, _, inner)
            | syntax.GroupNode(_, inner)
            | syntax.LabelledNode(_, inner, _)
        ):
            yield inner
        case syntax.ChainNode(_, first, steps):
            yield from (first, *(operand for _, operand in steps))
        case syntax.CallNode(_, _, arguments):
            yield from arguments
        case syntax.ThrowNode(_, count, sides, chain):
            yield from (count,) if isinstance(sides, str) else (count, sides)
            yield from (modifier.operand for modifier in chain if modifier.operand)
        case syntax.PoolNode(_, members, _, chain):
            yield from (*members, *(modifier.operand for modifier in chain if modifier.operand))


def _typed_bounds(node: Node | None) -> Interval | None:
    """Return a node's bounds, or None if it reads a sheet."""
    return None if node is None or _reads_sheet(node) else BoundsChecker().bounds(node)


def _reads_sheet(node: Node) -> bool:
    return node.span.text.startswith("@") or any(map(_reads_sheet, _children(node)))


def _face_bounds(throw: syntax.ThrowNode) -> Interval | None:
    if isinstance(throw.sides, str):
        return Interval(*syntax.SPECIAL_FACES[throw.sides])
    sides = _typed_bounds(throw.sides)
    return sides and Interval(1, math.floor(sides.high))


def _pool_member_bounds(pool: syntax.PoolNode) -> Interval | None:
    known = [bounds for member in pool.members if (bounds := _typed_bounds(member))]
    return reduce(Interval.__or__, known) if len(known) == len(pool.members) else None


def _check_modifiers(chain: Sequence[DiceModifier], faces: Interval | None) -> None:
    count: DiceModifier | None = None
    for modifier in chain:
        near = modifier.span.text
        if near.startswith("!") and modifier.comparison in ("<", ">"):
            strict = f"x{near[1:]}"
            inclusive = strict.replace(modifier.comparison, f"{modifier.comparison}=", 1)
            raise Refusal(
                "dice_explosion_bound",
                near=near,
                strict=_formula_with_replacement(modifier.span, strict),
                inclusive=_formula_with_replacement(modifier.span, inclusive),
            )
        target = _typed_bounds(modifier.operand) if modifier.name in _MATCHING else None
        if faces and target:
            _check_target(modifier, faces, target)
        if count and modifier.name in _COUNTING:
            raise Refusal("dice_counted_twice", near=near, count=count.span.text)
        if count and modifier.name in modifiers.ADDING_DICE | modifiers.CLAMPS:
            raise Refusal("dice_after_count", near=near, count=count.span.text)
        count = modifier if modifier.name in _COUNTING else count


def _can_match(faces: Interval, comparison: str, target: Interval) -> bool:
    return {
        "=": faces.low <= target.high and target.low <= faces.high,
        "<": faces.low < target.high,
        "<=": faces.low <= target.high,
        ">": faces.high > target.low,
        ">=": faces.high >= target.low,
    }[comparison]


def _check_target(modifier: DiceModifier, faces: Interval, target: Interval) -> None:
    span, near = modifier.span, modifier.span.text
    can_match = _can_match(faces, modifier.comparison, target)
    is_bare = modifier.operand and near.lower() == f"x{modifier.operand.span.text.lower()}"
    # Games explode dice on their highest or lowest face, and books multiply by the others.
    is_usual = can_match and (target.low <= faces.low or target.high >= faces.high)
    if is_bare and not is_usual:
        product = _formula_with_replacement(span, f"*{near[1:]}")
        explosion = _formula_with_replacement(span, f"x={near[1:]}" if can_match else "x")
        raise Refusal("dice_times", near=near, product=product, explosion=explosion)
    if not can_match:
        low, high = math.floor(faces.low), math.ceil(faces.high)
        raise Refusal("dice_never_matches", near=near, low=low, high=high)


def _check_sum(chain: syntax.ChainNode) -> None:
    """Refuse a sum with a single counted die.

    In Roll20's `1d20cs>19+5` the die keeps its face. Here it would be worth 0 or 1.
    """
    terms = (
        term.inner if isinstance(term, syntax.LabelledNode) else term for term in _children(chain)
    )
    counted = [
        term for term in terms if isinstance(term, syntax.ThrowNode) and _count_modifiers(term)
    ]
    if chain.steps[0][0] in "+-" and len(counted) == 1 and _keeps_one_die(throw := counted[0]):
        uncounted = throw.span.text
        for modifier in _count_modifiers(throw):
            uncounted = uncounted.replace(modifier.span.text, "", 1)
        raise Refusal(
            "dice_count_added",
            near=throw.span.text,
            face=_formula_with_replacement(throw.span, uncounted),
            count=_formula_with_replacement(throw.span, f"({throw.span.text})"),
        )


def _count_modifiers(throw: syntax.ThrowNode) -> list[DiceModifier]:
    return [modifier for modifier in throw.modifiers if modifier.name in modifiers.COUNTS]


def _keeps_one_die(throw: syntax.ThrowNode) -> bool:
    ranks = tuple(
        modifier for modifier in throw.modifiers if modifier.name in modifiers.KEEPS_AND_DROPS
    )
    one_sided = syntax.ThrowNode(throw.span, throw.count, syntax.NumberNode(throw.span, 1), ranks)
    return _typed_bounds(one_sided) == Interval(1, 1)


def _formula_with_replacement(span: SourceSpan, text: str) -> str:
    """Return the whole formula, with `text` in place of that span."""
    return span.source[: span.start] + text + span.source[span.end :]
