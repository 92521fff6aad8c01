"""Tests what both the server and the client work out.

The client's unit tests read the same files.
"""

import json
from pathlib import Path

import pytest

from tabard.geometry.grids import GridLayout
from tabard.rules.phrase_formatting import fill_template
from tabard_protocol import apply


def cases(name):
    return json.loads((Path(__file__).parents[1] / f"fixtures/{name}.json").read_bytes())


@pytest.mark.parametrize("case", cases("distances"))
def test_a_distance_is_what_the_ruler_reads_either_way(case):
    layout, ends = GridLayout(case["grid"], case["diagonals"]), (case["from"], case["to"])
    assert layout.measure(*ends) == layout.measure(*reversed(ends)) == case["cells"]


@pytest.mark.parametrize("case", cases("wording"))
def test_a_sentence_is_filled_in_as_its_language_wants(case):
    assert fill_template(case["template"], case["values"], case["language"]) == case["text"]


@pytest.mark.parametrize("case", cases("deltas"), ids=lambda case: case["name"])
def test_a_delta_turns_one_view_into_the_next(case):
    apply(case["before"], case["ops"])
    assert case["before"] == case["after"]
