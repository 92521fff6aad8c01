"""Tests text folding, on the cases that the client's unit tests read too."""

import json
from pathlib import Path

import pytest

from tabard.history.search import TextSearch
from tabard.systems.registry import find
from tabard.table.text_folding import fold_text

CASES = json.loads((Path(__file__).parents[1] / "fixtures/folding.json").read_bytes())


@pytest.mark.parametrize("case", CASES["foldings"], ids=lambda case: case["folded"])
def test_a_text_folds_to_what_a_plain_keyboard_types(case):
    assert fold_text(case["text"]) == case["folded"]


@pytest.mark.parametrize("case", CASES["searches"], ids=lambda case: case["typed"])
def test_a_search_finds_a_text_that_holds_all_its_words(case):
    assert TextSearch(find("generic"), case["typed"]).matches([case["text"]], []) == case["found"]
