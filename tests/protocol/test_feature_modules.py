"""Tests that no feature module's collections or refusals are left out or overwritten."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

import tabard_protocol
from tabard_protocol.records import COLLECTIONS
from tabard_protocol.refusals import SENTENCES


@pytest.mark.parametrize("name", [module.name for module in iter_modules(tabard_protocol.__path__)])
def test_no_modules_collections_or_refusals_are_left_out_or_overwritten(name):
    module = import_module(f"tabard_protocol.{name}")
    assert getattr(module, "COLLECTIONS", {}).items() <= COLLECTIONS.items()
    assert getattr(module, "SENTENCES", {}).items() <= SENTENCES.items()
