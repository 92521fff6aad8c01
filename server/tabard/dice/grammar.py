"""Parses dice notation to a parse tree, or to a refusal that points at the fault."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from tabard.dice import limits
from tabard.dice.arithmetic import FUNCTIONS
from tabard_protocol.refusals import Refusal

# `operand` spells its parentheses out again so that the lexer, which goes by the parser's state,
# can tell the die of `(4)df` from the modifier of `4d(6)df`.
# Letters match with (?ai:), since Unicode case folding would also take "ſ" for "s".
# "!!" is Roll20's compounding, which must not be taken for two explosions.
_GRAMMAR = r"""
?sum: product (SIGN product)*
?product: signed (FACTOR signed)*
signed: SIGN* primary [LABEL]
?primary: count | throw | pool | REFERENCE
?count: NUMBER
      | "(" sum ")"                     -> group
      | UNARY "(" sum ")"               -> call
      | VARIADIC "(" sum ("," sum)* ")" -> call
throw: [count] DIE (operand | SPECIAL) modifiers
pool: "{" sum ("," sum)* CLOSING modifiers
modifiers: modifier*
modifier: MODIFIER [operand] [COMPARISON target]
?target: operand | NUMBER_WITH_POINT | SIGN operand -> signed_target
?operand: INTEGER | REFERENCE | "(" sum ")" -> group

SIGN: /[-+\u2212\u2013]/
FACTOR: /[*\/×÷]/
COMPARISON: /[<>]=?|[=≤≥]/
CLOSING: "}"
DIE: /[dD]/
SPECIAL: /[%fFcC]/
UNARY: /(?ai:floor|ceil|round|trunc|sqrt|abs)/
VARIADIC: /(?ai:min|max)/
MODIFIER: /(?ai:rr?|xo(?!dd)|x|k[hl]?|d[hlf]?|min|max|c[sf]|even|odd|sf|ms)|!(?!!)/
NUMBER: /[0-9]*\.?[0-9]+/
NUMBER_WITH_POINT.2: /[0-9]*\.[0-9]+/
INTEGER: /[0-9]+/
REFERENCE: /@[\w\u0300-\u036f]+(\.[\w\u0300-\u036f]+)*/
LABEL: /\[[^\[\]]*\]/
%ignore /\s+/
"""

DIGIT_SIDES = ("44", "66", "88", "666")
"""With no count before them, as in `d66`, rulebooks mean one die for each digit."""

_COUNTLESS_DIE = re.compile(rf"((?:^|[-+−–*/(,{{])\s*)(?=[dD]\s*(?:{'|'.join(DIGIT_SIDES)})(?!\d))")
_BARE_COMPARISON = re.compile(r"([<>]=?|[=≤≥])\s*(.+)", re.DOTALL)
_PLAIN_TARGET = re.compile(r"-?[\d.]+|@[\w.]+|\([^()]*\)")
_PLAIN_THROW = re.compile(r"(\d*)[dD](?:\d+|%)(?:[xX!])?")
_CALL = re.compile(r"([^\W\d]{2,}\d*)\(")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_BEFORE_COMMENT = re.compile(rf"(?:{_LABEL.pattern}|[^#])*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_EXCERPT_LENGTH = 20
_OTHER_NOTATIONS = {
    r"(?<=\d)ro([<>])(?!=)": r"r\1=",
    r"(?<=\d)ro": "r",
    r"![!p]([<>])(?!=)": r"x\1=",
    r"![!p]": "x",
    r"(?<=\d)([<>])(\d+)f(\d+)": r"cs\1=\2df=\3",
    r"(?<=\d)s[ad]?\b": "",
    r"@\{(?:[^{}|]*\|)?([\w.]+)\}": r"@\1",
    r"(?<![\w.])(\d+d)(?=\s*[-+]|(?-i:(?<=D))$)": r"\g<1>6",
    r"(?<=\d),(?=\d)(?![^({]*[)}])": ".",
}
"""What Roll20, games of six-sided dice and French decimals write, with our nearest form."""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", propagate_positions=True)


def syntax_refusal(text: str, position: int) -> Refusal:
    # The "d" of "1d20 dégâts" is read as a die, but the fault is the whole word.
    while position and text[position - 1 : position + 1].isalpha():
        position -= 1
    if (call := _CALL.match(text, position)) and call[1].lower() not in FUNCTIONS:
        return Refusal("dice_function", name=call[1], choices=", ".join(FUNCTIONS))
    return Refusal("dice_syntax", near=text[position : position + _EXCERPT_LENGTH])


def with_explicit_counts(text: str) -> str:
    """Return the formula with `1d66` for each `d66`, so that it names a single die."""
    return _COUNTLESS_DIE.sub(r"\g<1>1", text)


def split_comment(typed: str) -> tuple[str, str]:
    """Return the formula and its comment, both trimmed. A `#` inside a label starts no comment."""
    if len(typed) > limits.MAX_CHARACTERS:
        raise Refusal("dice_too_complex")
    # A badly encoded command line holds these, and no encoder would send them on.
    if surrogate := _SURROGATE.search(typed):
        raise syntax_refusal(_SURROGATE.sub("\ufffd", typed), surrogate.start())
    end = next(_BEFORE_COMMENT.finditer(typed)).end()
    return typed[:end].strip(), typed[end + 1 :].strip()


def parse(text: str) -> Tree[Token]:
    if not text:
        raise Refusal("dice_empty")
    _check_nesting(text)
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        if hint := _notation_hint(text):
            raise hint from None
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise Refusal("dice_unfinished") from None
        position = error.pos_in_stream or 0
        raise _comparison_hint(text, position) or syntax_refusal(text, position) from None


def _notation_hint(text: str) -> Refusal | None:
    """Say what to type instead of a formula in another notation, as in `2d6ro<2`."""
    formula = text
    for pattern, replacement in _OTHER_NOTATIONS.items():
        formula = re.sub(pattern, replacement, formula, flags=re.IGNORECASE)
    if not _can_parse(formula):
        return None
    return Refusal("dice_other_notation", near=text, formula=formula)


def _can_parse(text: str) -> bool:
    try:
        _parser().parse(text)
    except UnexpectedInput:
        return False
    return True


def _comparison_hint(text: str, position: int) -> Refusal | None:
    """Say what to type instead of a comparison that no modifier introduces, as in `1d100<=45`."""
    if not (found := _BARE_COMPARISON.match(text, position)):
        return None
    compared = text[:position].strip()
    target = found[2] if _PLAIN_TARGET.fullmatch(found[2]) else f"({found[2]})"
    total, each = f"{{{compared}}}cs{found[1]}{target}", f"{compared}cs{found[1]}{target}"
    if not _can_parse(total):
        return None
    throw = _PLAIN_THROW.fullmatch(compared)
    if throw and throw[1] not in ("", "1"):
        return Refusal("dice_comparison_unclear", near=found[0], each=each, total=total)
    is_one_die = throw and compared[-1] not in "xX!" and with_explicit_counts(compared) == compared
    return Refusal("dice_comparison", near=found[0], formula=each if is_one_die else total)


def _check_nesting(text: str) -> None:
    depth = 0
    for character in _LABEL.sub("", text):
        depth += (character in "({") - (character in ")}")
        if depth > limits.MAX_NESTING:
            raise Refusal("dice_too_complex")
