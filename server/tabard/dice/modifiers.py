"""The modifiers by family, and where each may stand."""

from tabard.dice.syntax import Modifier, Node, Number, Span
from tabard_protocol.refusals import Refusal

REROLLS = frozenset({"r", "rr"})
EXPLOSIONS = frozenset({"x", "xo"})
ADDING = REROLLS | EXPLOSIONS
REPEATING = frozenset({"rr", "x"})
KEEPS = frozenset({"kh", "kl"})
RANKS = KEEPS | {"dh", "dl"}
CLAMPS = frozenset({"min", "max"})
COUNTS = frozenset({"cs", "cf"})
PARITIES = frozenset({"even", "odd"})
DEDUCTIONS = frozenset({"df", "sf"})

_LONG_NAMES = {"k": "kh", "d": "dl", "!": "x"}


def build(
    span: Span, name: str, bare: Node | None, comparison: str | None, target: Node | None
) -> Modifier:
    """A modifier typed as its name, then perhaps a bare number, then perhaps a comparison."""
    name = _LONG_NAMES.get(name, name)
    operand = target or bare
    cap = None
    if bare and target:
        if name not in ADDING or not isinstance(bare, Number) or not bare.span.text.isdigit():
            raise _misplaced(span)
        cap = int(bare.value)
    if (
        (comparison and name in RANKS | CLAMPS)
        or (operand and name in PARITIES)
        or (not operand and name in CLAMPS | {"ms"})
    ):
        raise _misplaced(span)
    if not operand and name in RANKS | REROLLS:
        operand = Number(span, 1)
    return Modifier(span, name, comparison or "=", operand, cap)


def check_on_pool(modifier: Modifier) -> None:
    """A pool's members are totals: they have no faces to roll again or to take as a default."""
    if modifier.name in ADDING | CLAMPS or (modifier.name in COUNTS and not modifier.operand):
        raise _misplaced(modifier.span)


def _misplaced(span: Span) -> Refusal:
    return Refusal("dice_modifier", near=span.text)
