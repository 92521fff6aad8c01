"""The families of dice modifiers, and where each may stand."""

from tabard.dice.syntax import DiceModifier, Node, NumberNode, SourceSpan
from tabard_protocol.refusals import Refusal

REROLLS = frozenset({"r", "rr"})
EXPLOSIONS = frozenset({"x", "xo"})
ADDING_DICE = REROLLS | EXPLOSIONS
REPEATING = frozenset({"rr", "x"})
KEEPS = frozenset({"kh", "kl"})
KEEPS_AND_DROPS = KEEPS | {"dh", "dl"}
CLAMPS = frozenset({"min", "max"})
COUNTS = frozenset({"cs", "cf"})
PARITIES = frozenset({"even", "odd"})
DEDUCTIONS = frozenset({"df", "sf"})

_LONG_NAMES = {"k": "kh", "d": "dl", "!": "x"}


def build(
    span: SourceSpan, name: str, bare: Node | None, comparison: str | None, target: Node | None
) -> DiceModifier:
    """Build a modifier from its name, then perhaps a bare number, then perhaps a comparison."""
    name = _LONG_NAMES.get(name, name)
    operand = target or bare
    cap = None
    if bare and target:
        if (
            name not in ADDING_DICE
            or not isinstance(bare, NumberNode)
            or not bare.span.text.isdigit()
        ):
            raise _misplaced_refusal(span)
        cap = int(bare.value)
    if (
        (comparison and name in KEEPS_AND_DROPS | CLAMPS)
        or (operand and name in PARITIES)
        or (not operand and name in CLAMPS | {"ms"})
    ):
        raise _misplaced_refusal(span)
    if not operand and name in KEEPS_AND_DROPS | REROLLS:
        operand = NumberNode(span, 1)
    return DiceModifier(span, name, comparison or "=", operand, cap)


def check_on_pool(modifier: DiceModifier) -> None:
    """Refuse a modifier that needs faces.

    A pool's members are totals: they have no faces to roll again or to take as a default.
    """
    if modifier.name in ADDING_DICE | CLAMPS or (modifier.name in COUNTS and not modifier.operand):
        raise _misplaced_refusal(modifier.span)


def _misplaced_refusal(span: SourceSpan) -> Refusal:
    return Refusal("dice_modifier", near=span.text)
