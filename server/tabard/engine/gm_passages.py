"""Splits a text into public passages and the `[gm]` passages that only GMs may read.

The cut knows nothing of Markdown, so no list, quote or code can disarm a marker. It is made once,
when the text is saved: erasing a name that spells a marker cannot lay a secret bare.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from tabard_protocol.gm_markers import GM_MARKER
from tabard_protocol.model import Model

_LINE_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_MARKDOWN_LINE_PREFIX = re.compile(r"(?:[\s>|#*+-]|\d{1,9}[.)])*")
"""What makes a line an item, a quote, a heading or a row."""
_LINE_END = re.compile(r"(?:[^\S\n]|\|)*(?:\n|\Z)")
_BLANK_LINES = re.compile(r"(?:[ \t>]*\n)*")
_SPACES = re.compile(r"[^\S\n]*")
_ANCHOR_LENGTHS = (60, 20, 8)


class Passage(Model):
    """A part of a text, either public or for GMs only."""

    text: str
    secret: bool = False
    opening: str = ""
    closing: str = ""
    """With `opening`, the markers as typed, and the spacing and bullets that would betray them."""


Passages = tuple[Passage, ...]


def normalise_text(typed: str) -> str:
    return _CONTROL_CHARACTERS.sub("", _LINE_BREAKS.sub("\n", typed)).rstrip().lstrip("\n")


def source_text(passages: Passages) -> str:
    """Join passages into the text as it was typed, with its markers."""
    return "".join(passage.opening + passage.text + passage.closing for passage in passages)


def public_text(passages: Passages) -> str:
    return normalise_text(_join_public(passages))


def _join_public(passages: Sequence[Passage]) -> str:
    return "".join(passage.text for passage in passages if not passage.secret)


def without_secrets(text: str) -> str:
    """Return what a player may read of a text that is stored with its markers."""
    return public_text(split_passages(text)) if GM_MARKER.search(text) else text


def secrets_in(text: str) -> list[str]:
    return [passage.text.strip() for passage in split_passages(text) if passage.secret]


def split_passages(text: str) -> Passages:
    found, done = list[Passage](), 0
    spans = list(_secret_spans(text))
    for index, (start, first, last, end) in enumerate(spans):
        limit = spans[index + 1][0] if index + 1 < len(spans) else len(text)
        before = _join_public(found) + text[done:start]
        back, forth = _margins(before, text[end:limit], more=limit < len(text))
        start, end = max(start - back, done), end + forth
        opening, closing = text[start:first], text[last:end]
        found.append(Passage(text=text[done:start]))
        found.append(Passage(text=text[first:last], secret=True, opening=opening, closing=closing))
        done = end
    found.append(Passage(text=text[done:]))
    return tuple(passage for passage in found if passage.text or passage.secret)


def _secret_spans(text: str) -> Iterator[tuple[int, int, int, int]]:
    """Yield four offsets for each secret: its start, its words' start and end, and its end.

    Where the markers do not pair up, more is hidden rather than less.
    """
    spans, depth, start, first = list[tuple[int, int, int, int]](), 0, 0, 0
    for marker in GM_MARKER.finditer(text):
        if not marker[1]:
            if not depth:
                start, first = marker.span()
                if spans and _SPACES.fullmatch(text, spans[-1][3], start):
                    start, first = spans.pop()[:2]
            depth += 1
            continue
        if not depth:
            # Its opening is misspelt, or the last closing came too soon.
            start, first = spans.pop()[:2] if spans else (0, 0)
        if not (depth := max(depth - 1, 0)):
            spans.append((start, first, *marker.span()))
    yield from spans
    if depth:
        yield start, first, len(text), len(text)


def _margins(before: str, after: str, *, more: bool) -> tuple[int, int]:
    """Count the characters to cut on either side of a secret, so that it leaves no gap."""
    pairs = zip(reversed(before), after, strict=False)
    emphasis = len(list(takewhile(lambda pair: pair[0] == pair[1] and pair[0] in "*_~`", pairs)))
    before, after = before[: len(before) - emphasis], after[emphasis:]
    above, _, line = before.rpartition("\n")
    rest = _LINE_END.match(after)
    if rest and (rest[0].endswith("\n") or not more) and _MARKDOWN_LINE_PREFIX.fullmatch(line):
        spaced = not above.rpartition("\n")[2].strip(" \t>")
        blanks = _match_length(_BLANK_LINES, after[rest.end() :]) if spaced else 0
        return emphasis + len(line), emphasis + rest.end() + blanks
    if not line.strip():
        return emphasis, emphasis + _match_length(_SPACES, after)
    return emphasis + (0 if after[:1].isalnum() else len(line) - len(line.rstrip())), emphasis


def _match_length(pattern: re.Pattern[str], text: str) -> int:
    return found.end() if (found := pattern.match(text)) else 0


def replace_public_text(passages: Passages, text: str) -> Passages:
    """Replace all that is public by `text`, keeping each secret beside its old neighbours."""
    old = _join_public(passages)
    head, tail = common_prefix_and_suffix(old, text)
    found, at, done = list[Passage](), 0, 0
    for passage in passages:
        if not passage.secret:
            at += len(passage.text)
            continue
        if at <= head:
            offset = at
        elif at >= len(old) - tail:
            offset = at + len(text) - len(old)
        else:
            offset = _relocate_offset(old, at, text, max(done, head))
        offset = max(offset, done)
        found += [Passage(text=text[done:offset]), _with_both_markers(passage)]
        done = offset
    found.append(Passage(text=text[done:]))
    return tuple(passage for passage in found if passage.text or passage.secret)


def common_prefix_and_suffix(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """Return the lengths of two sequences' common prefix and, after it, their common suffix."""

    def common(first: Sequence[str], second: Sequence[str]) -> int:
        pairs = zip(first, second, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    head = common(old, new)
    return head, common(old[head:][::-1], new[head:][::-1])


def _relocate_offset(old: str, at: int, new: str, least: int) -> int:
    # Not difflib, whose worst case would let a player stall the world.
    for size in _ANCHOR_LENGTHS:
        before, after = old[max(at - size, 0) : at], old[at : at + size]
        if (offset := new.find(before, max(least - len(before), 0))) >= 0:
            return offset + len(before)
        if (offset := new.find(after, least)) >= 0:
            return offset
    return new.find("\n", least) + 1 or len(new)


def _with_both_markers(secret: Passage) -> Passage:
    """Give a secret both markers, or it would swallow a player's new words at a GM's next save."""
    if len(split_passages(f"a{source_text((secret,))}a")) == 3:
        return secret
    return Passage(
        text=GM_MARKER.sub(" ", secret.text), secret=True, opening="[gm]", closing="[/gm]"
    )


def merge_text_edits(base: str, mine: str, theirs: str) -> str | None:
    """Do a three-way merge of two edits of `base`. Return None if the changed lines overlap."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    lines = base.split("\n")
    edits = []
    for text in (mine, theirs):
        head, tail = common_prefix_and_suffix(lines, new := text.split("\n"))
        edits.append((head, len(lines) - tail, new[head : len(new) - tail]))
    (start, end, upper), (later, last, lower) = sorted(edits, key=lambda edit: edit[:2])
    if end > later:
        return None
    return "\n".join([*lines[:start], *upper, *lines[end:later], *lower, *lines[last:]])
