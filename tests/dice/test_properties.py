"""Tests with generated input that any formula is refused or rolls within its bounds."""

from itertools import cycle

from hypothesis import given, settings
from hypothesis import strategies as st

from tabard.dice import prepare_together
from tabard_protocol.refusals import Refusal

SHEET = {"n": 2, "half": 0.5, "malus": -1}
FRAGMENTS = (
    "0 1 2 6 999 1.5 d d d6 f c % + - * / ( ) { } , floor( max( r rr x xo ! k kl dh min cs cf "
    "even df sf ms = < >= @n @ [a] [ #"
)
NAMES = "r rr x xo kh kl dh dl min max cs cf even odd df sf ms"

seeded = settings(derandomize=True, deadline=None, max_examples=300)


class LoadedDice:
    """Follows a pattern for ever: 0 is the lowest face, -1 the highest."""

    def __init__(self, pattern):
        self._pattern = cycle(pattern)
        self.count = 0

    def roll(self, sides):
        self.count += 1
        return next(self._pattern) % sides + 1


def formula_from(random, depth):
    def either(*choices):
        return random.choice(choices)

    def inner():
        return formula_from(random, depth - 1)

    def operand():
        if depth and random.random() < 0.2:
            return f"({inner()})"
        return either("1", "2", "3", "4", "6", "(@n)")

    def modifier():
        name = either(*NAMES.split())
        if name in ("even", "odd") or (name[0] != "m" and random.random() < 0.3):
            return name
        if name in ("kh", "kl", "dh", "dl", "min", "max"):
            return name + operand()
        return name + either("", "=", "<", "<=", ">", ">=") + operand()

    def modifiers():
        return "".join(modifier() for _ in range(random.randint(0, 3)))

    match random.randint(0, 7 if depth else 3):
        case 0:
            return either("0", "1", "5", "2.5", "@half", "@malus", "d66")
        case 1 | 2 | 3:
            return f"{operand()}d{either(operand(), '6', 'f', 'c')}{modifiers()}"
        case 4:
            return inner() + either("+", "-", "*", "/", "*-") + inner()
        case 5:
            return f"{either('floor', 'ceil', 'round', 'trunc', 'sqrt', 'abs', '')}({inner()})"
        case 6:
            return f"{either('min', 'max')}({inner()},{inner()})"
        case _:
            return f"{{{inner()},{inner()},{inner()}}}{modifiers()}"


def check(text, pattern, *, strict=True):
    """Unless the text is refused, its roll keeps every promise."""
    try:
        (formula,) = prepare_together([text], SHEET, strict=strict)
    except Refusal:
        return
    dice = LoadedDice(pattern)
    roll = formula.roll(dice)
    assert -(2**53) < formula.lowest <= roll.total <= formula.highest < 2**53
    assert sum(len(term.faces) for term in roll.terms) == dice.count <= 5000
    if text.isascii() and "[" not in text:
        shown = "".join(term.text for term in roll.terms)
        assert "".join(shown.lower().split()) == "".join(roll.formula.lower().split())


patterns = st.lists(st.integers(-2, 3), min_size=1, max_size=6)


@seeded
@given(
    st.text(st.characters()) | st.lists(st.sampled_from(FRAGMENTS.split())).map("".join), patterns
)
def test_any_text_is_either_refused_or_rolled(text, pattern):
    check(text, pattern)


@seeded
@given(st.randoms(use_true_random=False), patterns)
def test_a_prepared_formula_stays_in_its_bounds_and_shows_every_die(random, pattern):
    text = formula_from(random, depth=2)
    check(text, pattern)
    check(text, pattern, strict=False)
