"""Builds the typed syntax tree from a parse tree, with references filled in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from lark import Token, Tree

from tabard.dice import grammar, limits, modifiers, syntax
from tabard.dice.arithmetic import int_if_whole
from tabard.dice.references import ReferenceResolver
from tabard.dice.syntax import Node, SourceSpan
from tabard_protocol.refusals import Refusal

_ParseNode = Token | Tree[Token]
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="})


def build_syntax_tree(text: str, references: ReferenceResolver) -> Node:
    return _SyntaxBuilder(text, references).node(grammar.parse(text))


def _ascii_sign(token: _ParseNode) -> str:
    return str(token).translate(_PLAIN_SIGNS)


class _SyntaxBuilder:
    def __init__(self, text: str, references: ReferenceResolver) -> None:
        self._text = text
        self._references = references

    def node(self, branch: _ParseNode) -> Node:
        span = self._span(branch)
        if isinstance(branch, Token):
            if branch.type == "REFERENCE":
                return syntax.NumberNode(span, self._references.value(branch[1:]))
            return syntax.NumberNode(span, int_if_whole(Fraction(branch)))
        parts = branch.children
        match branch.data:
            case "sum" | "product":
                steps = zip(map(_ascii_sign, parts[1::2]), map(self.node, parts[2::2]), strict=True)
                return syntax.ChainNode(span, self.node(parts[0]), tuple(steps))
            case "signed":
                return self._signed(span, parts[:-2], parts[-2], parts[-1])
            case "signed_target":
                return self._signed(span, parts[:1], parts[1], None)
            case "group":
                return syntax.GroupNode(span, self.node(parts[0]))
            case "call":
                return syntax.CallNode(
                    span, str(parts[0]).lower(), tuple(map(self.node, parts[1:]))
                )
            case "throw":
                return self._throw(span, parts[0], parts[2], parts[3])
            case _:
                return self._pool(span, parts[:-2], parts[-2], parts[-1])

    def _span(self, branch: _ParseNode) -> SourceSpan:
        place = branch if isinstance(branch, Token) else branch.meta
        return SourceSpan(self._text, cast(int, place.start_pos), cast(int, place.end_pos))

    def _optional(self, branch: _ParseNode | None) -> Node | None:
        return None if branch is None else self.node(branch)

    def _signed(
        self,
        span: SourceSpan,
        signs: Sequence[_ParseNode],
        operand: _ParseNode,
        label: _ParseNode | None,
    ) -> Node:
        node = self.node(operand)
        if signs:
            node = syntax.SignedNode(span, "".join(map(_ascii_sign, signs)), node)
        return node if label is None else syntax.LabelledNode(span, node, str(label)[1:-1].strip())

    def _throw(
        self, span: SourceSpan, count: _ParseNode | None, sides: _ParseNode, tail: _ParseNode
    ) -> Node:
        if isinstance(count, Token) and "." in count:
            raise grammar.syntax_refusal(self._text, span.start)
        if count is None and sides in grammar.DIGIT_SIDES:
            return self._digit_dice(span, str(sides), self._modifiers(tail))
        number = self._optional(count) or syntax.NumberNode(span, 1)
        return syntax.ThrowNode(span, number, self._sides(sides), self._modifiers(tail))

    def _digit_dice(
        self, span: SourceSpan, sides: str, chain: Sequence[syntax.DiceModifier]
    ) -> Node:
        """Accept `d66` and `d666` alone.

        Only six-sided ones are usual enough to need no asking, and they take no modifier.
        """
        if chain or sides[0] != "6":
            places = (f"1d{sides[0]}*{10**place}" for place in range(len(sides) - 1, 0, -1))
            digits = "+".join((*places, f"1d{sides[0]}"))
            raise Refusal("dice_digits", near=span.text, single=f"1{span.text}", digits=digits)
        return syntax.DigitDiceNode(span, len(sides))

    def _sides(self, branch: _ParseNode) -> Node | syntax.SpecialDie:
        match branch:
            case "%":
                return syntax.NumberNode(self._span(branch), 100)
            case "f" | "F":
                return "fate"
            case "c" | "C":
                return "coin"
            case _:
                return self.node(branch)

    def _pool(
        self, span: SourceSpan, members: Sequence[_ParseNode], brace: _ParseNode, tail: _ParseNode
    ) -> Node:
        closing = SourceSpan(self._text, self._span(brace).start, span.end)
        pool = syntax.PoolNode(span, tuple(map(self.node, members)), closing, self._modifiers(tail))
        for modifier in pool.modifiers:
            modifiers.check_on_pool(modifier)
        return pool

    def _modifiers(self, tail: _ParseNode) -> tuple[syntax.DiceModifier, ...]:
        trees = cast(list[Tree[Token]], cast(Tree[Token], tail).children)
        if len(trees) > limits.MAX_MODIFIERS_IN_TERM:
            raise Refusal("dice_too_complex")
        return tuple(map(self._modifier, trees))

    def _modifier(self, tree: Tree[Token]) -> syntax.DiceModifier:
        name, bare, comparison, target = cast(list[_ParseNode | None], tree.children)
        self._check_attached(name)
        self._check_attached(bare)
        return modifiers.build(
            self._span(tree),
            str(name).lower(),
            self._optional(bare),
            None if comparison is None else _ascii_sign(comparison),
            self._optional(target),
        )

    def _check_attached(self, branch: _ParseNode | None) -> None:
        """Refuse a space before a modifier or its number.

        Otherwise `2d6 x 2` would explode on twos, and `1d8 d6` would drop six dice.
        """
        if branch is not None and self._text[(start := self._span(branch).start) - 1].isspace():
            raise grammar.syntax_refusal(self._text, start)
