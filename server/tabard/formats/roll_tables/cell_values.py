"""Reads what one cell of a table says: a number or a range, a die, or the name of its column."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from tabard.dice import prepare
from tabard.table.journal.roll_table_ranges import TotalRange, parse_range
from tabard.table.text_folding import fold_text
from tabard_protocol.journal import ColumnRole
from tabard_protocol.refusals import Refusal

DIE = re.compile(r"(?<!\w)\d*d(?:\d+|%)(?: ?[-+] ?\d*d?\d+)*(?!\w)", re.IGNORECASE)
BULLET = re.compile(r"^[-*•–—▪◦]\s+")
NUMBER_PREFIX = r"\(|\[|\*\*|(?:Sur(?: un)?|De|On an?|From) "
"""What may stand before a row's number."""
LIST_MARK = re.compile(r"(?: ?[.:)\]…]|\*\*)+$| [-–—]$|,$")
"""What follows the number of a list's item."""

_MAX_NUMBER_LENGTH = 80
_MAX_HEADING_LENGTH = 200
_ROLE_WORDS: dict[ColumnRole, re.Pattern[str]] = {
    "min": re.compile(r"min|mini|minimum|from|low|lowest|start|debut"),
    "max": re.compile(r"max|maxi|maximum|to|high|highest|end|fin|a"),
    "weight": re.compile(r"weights?|poids|ponderation|chances?|odds|proba\w*|frequenc[ey]|%"),
    "range": re.compile(r"rolls?|ranges?|dice|die|des?|du|jets?|plages?|tirage"),
}
_RESULT_NAME = re.compile(r"results?|resultats?|te?xte?|names?|noms?|descriptions?|entry")
_PRICE_NAME = re.compile(r"\b(?:costs?|prices?|values?|couts?|prix|valeurs?)\b")
_NUMBER_PREFIX_PATTERN = re.compile(f"^(?:{NUMBER_PREFIX})")
_INDEX_NAME = re.compile(r"|#|n°|no\.?|num(?:ber|ero)?|id|index")
_MONTHS = "jan|fe[bv]|mar|a[pv]r|ma[iy]|jui?[nl]|aug|aou|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d+[-/ ](?:{_MONTHS})[a-z]*\.?(?:[-/ ]\d+)?|(?:{_MONTHS})[a-z]*\.?[-/ ]\d+"
    r"|\d+/\d+(?:/\d+)?|\d+[-.]\d+[-.]\d+"
)
_SENTENCE_END = re.compile(r"[.!?…][\s\"”»)]{0,3}$")
_NUMBER_LIST = re.compile(r"[0-9]{1,9}(?:(?:, | or | ou )[0-9]{1,9})+")
_DECIMAL = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]+)?[eE]\+?0?[0-9])")


def read_odds(cell: str) -> TotalRange | None:
    """Read a whole number or a range, with the punctuation that a list puts around it."""
    return _read_odds(cell) if 0 < len(cell) <= _MAX_NUMBER_LENGTH else None


@lru_cache(maxsize=8192)
def _read_odds(cell: str) -> TotalRange | None:
    if _DECIMAL.fullmatch(bare := _strip_list_punctuation(cell)):
        number = float(bare.replace(",", "."))
        return TotalRange(number, number) if number.is_integer() else None
    if _NUMBER_LIST.fullmatch(bare):
        first, *others = map(int, re.findall("[0-9]+", bare))
        is_run = others == [*range(first + 1, first + 1 + len(others))]
        return TotalRange(first, others[-1]) if is_run else None
    return parse_range(bare)


def _strip_list_punctuation(cell: str) -> str:
    return _NUMBER_PREFIX_PATTERN.sub("", LIST_MARK.sub("", cell)).removesuffix("%").strip()


def ends_a_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text))


def is_date(cell: str) -> bool:
    return len(cell) <= _MAX_NUMBER_LENGTH and bool(_DATE.fullmatch(fold_text(cell)))


def is_numeric(cell: str) -> bool:
    """Return whether a cell looks like odds, even odds that will be refused."""
    if not 0 < len(cell) <= _MAX_NUMBER_LENGTH or not any(map(str.isdigit, cell)):
        return False
    bare = _strip_list_punctuation(cell)
    return bool(
        read_odds(cell) or _DECIMAL.fullmatch(bare) or _NUMBER_LIST.fullmatch(bare) or is_date(cell)
    )


def named_role(heading: str) -> ColumnRole | None:
    """Return the role that a heading gives to the numbers below it. "Max HP" gives none."""
    if len(heading) > _MAX_HEADING_LENGTH:
        return None
    words = re.findall(r"[^\W_]+|%", DIE.sub(" ", fold_text(heading)))
    roles = [role for role, names in _ROLE_WORDS.items() if any(map(names.fullmatch, words))]
    known = all(any(names.fullmatch(word) for names in _ROLE_WORDS.values()) for word in words)
    return roles[0] if roles and known else "range" if DIE.search(heading) else None


def is_result_name(cell: str) -> bool:
    return len(cell) <= _MAX_HEADING_LENGTH and bool(_RESULT_NAME.fullmatch(fold_text(cell)))


def is_index_name(heading: str) -> bool:
    return bool(_INDEX_NAME.fullmatch(fold_text(heading)))


def is_price_name(heading: str) -> bool:
    return len(heading) <= _MAX_HEADING_LENGTH and bool(_PRICE_NAME.search(fold_text(heading)))


def is_column_name(cell: str) -> bool:
    """Return whether it is a heading and nothing more, which "2d6 wolves" is not."""
    return is_result_name(cell) or bool(DIE.fullmatch(cell) or named_role(DIE.sub("", cell)))


def die_totals(heading: str) -> TotalRange | None:
    """Return the lowest and highest total of the die that a heading names."""
    with suppress(Refusal):
        if die := DIE.search(heading):
            formula = prepare(die[0])
            return TotalRange(formula.lowest, formula.highest)
    return None


def are_consecutive(earlier: TotalRange, later: TotalRange) -> bool:
    """Return whether no total lies between them. On a d66, 21 follows 16; on a d10, 0 follows 9."""
    step, end = later.low - earlier.high, earlier.high
    if later.high == 0 < end:
        return end in (9, 99, 999)
    return step == 1 or (step, end % 10, end > 10) == (5, 6, True) or (step, end % 100) == (45, 66)


def is_sequence(ranges: Sequence[TotalRange]) -> bool:
    return all(are_consecutive(earlier, later) for earlier, later in pairwise(ranges))


def is_disjoint(ranges: Sequence[TotalRange]) -> bool:
    return all(earlier.high < later.low for earlier, later in pairwise(sorted(ranges)))


def covers_totals(ranges: Sequence[TotalRange], totals: TotalRange | None) -> bool:
    """Return whether they run, in order, from the lowest of these totals to the highest."""
    if not (ranges and totals and is_sequence(ranges)):
        return False
    last = ranges[-1].high or totals.high
    return ranges[0].low <= totals.low <= ranges[0].high and last in (totals.high, float("inf"))
