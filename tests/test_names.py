"""Tests that a class's name has one meaning across the server and the protocol."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SYSTEMS = ROOT / "server/tabard/systems"


def class_names(paths):
    texts = (path.read_text(encoding="utf-8") for path in paths)
    return [name for text in texts for name in re.findall(r"^class ([A-Z]\w*)", text, re.MULTILINE)]


def test_no_public_class_of_the_core_shares_its_name_with_another():
    paths = [*(ROOT / "server").rglob("*.py"), *(ROOT / "protocol").rglob("*.py")]
    core = class_names(path for path in paths if SYSTEMS not in path.parents)
    # Two rule systems may each have their own Character.
    names = Counter([*core, *set(class_names(SYSTEMS.rglob("*.py")))])
    assert [name for name, count in names.items() if count > 1] == []
