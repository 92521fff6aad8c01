"""Tests that docs/systems/members.md lists all that a rule system needs, and nothing private."""

import ast
from pathlib import Path
from typing import Literal, TypeVar, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from scripts.reference.rules_members import PARTLY_PUBLIC, listed, page, public_members
from scripts.surface import DOCUMENTED_MODULES
from tabard import rules, systems, testing
from tabard.referee.world_access import RefereePlay

LISTED = dict(listed())
EXPORTS = [getattr(package, name) for package in (rules, testing) for name in package.__all__]
CLASSES = [value for value in EXPORTS if isinstance(value, type)]
PROTOCOL_MODULES = {f"tabard_protocol.{name}" for name in DOCUMENTED_MODULES}
PYTHONS_OWN = ("__", "_asdict", "_replace")
RECEIVERS = {
    "act": rules.Act,
    "encounter": rules.Encounter,
    "play": rules.Play,
    "within": rules.Encounter,
    "world": rules.World,
}
"""The classes of the variables and attributes that the built-in systems give these names."""


def listed_names(cls):
    return {member.name for member in public_members(cls)}


def annotations_of(node):
    if isinstance(node, ast.FunctionDef):
        parameters = (arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg))
        return filter(None, [node.returns, *(arg.annotation for arg in parameters)])
    return [node.annotation] if isinstance(node, ast.AnnAssign) else []


def private_types_in(hint):
    if isinstance(hint, TypeVar):
        inner = [hint.__bound__]
    elif is_typeddict(hint):
        inner = get_type_hints(hint).values()
    elif isinstance(hint, list):
        inner = hint
    elif get_origin(hint):
        inner = () if get_origin(hint) is Literal else get_args(hint)
    else:
        ours = isinstance(hint, type) and hint.__module__.startswith("tabard")
        public = hint in CLASSES or (ours and hint.__module__ in PROTOCOL_MODULES)
        return {hint.__name__} if ours and not public else set()
    return {name for part in inner for name in private_types_in(part)}


def private_types_of(node, module):
    names = vars(rules) | vars(module)
    hints = (eval(ast.unparse(hint).strip("'"), names) for hint in annotations_of(node))
    return {name for hint in hints for name in private_types_in(hint)}


def unlisted_members_in(source):
    """Find members that a class has but that are not listed. mypy finds those that it lacks."""
    tree = ast.parse(source)
    receivers = RECEIVERS | {
        arg.arg: rules.Encounter
        for arg in ast.walk(tree)
        if isinstance(arg, ast.arg) and arg.annotation
        if ast.unparse(arg.annotation).startswith("Encounter")
    }
    inherited = {name for cls in CLASSES for name in dir(cls) if name.startswith("_")}
    inherited |= {name for cls in CLASSES for name in getattr(cls, "__private_attributes__", ())}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and not node.attr.startswith(PYTHONS_OWN):
            receiver = ast.unparse(node.value).rpartition(".")[2]
            if receiver in receivers:
                allowed = node.attr in listed_names(receivers[receiver])
            elif node.attr.startswith("_"):
                allowed = receiver in ("self", "cls") and node.attr not in inherited
            else:
                allowed = True
            if not allowed:
                yield ast.unparse(node)


def test_the_page_is_up_to_date():
    path = Path(__file__).parents[2] / "docs/systems/members.md"
    assert path.read_text(encoding="utf-8") == page(), "Run scripts/check --fix"


def test_every_exported_name_is_listed_and_every_listed_member_is_described():
    exported = {
        f"{package.__name__}.{name}" for package in (rules, testing) for name in package.__all__
    }
    assert exported - LISTED.keys() == {"tabard.rules.forms"}
    assert [path for path, member in LISTED.items() if not member.summary] == []


@pytest.mark.parametrize(
    "cls", [cls for cls in CLASSES if cls.__module__.startswith("tabard.rules")]
)
def test_a_class_of_the_interface_has_no_unlisted_member_without_an_underscore(cls):
    foreign = [base for base in cls.__mro__ if not base.__module__.startswith("tabard")]
    own = set(dir(cls)) - {name for base in foreign for name in dir(base)}
    assert cls not in PARTLY_PUBLIC
    assert {name for name in own if not name.startswith("_")} <= listed_names(cls)


def test_no_listed_member_takes_or_gives_a_private_type():
    found = {path: private_types_of(member.node, member.module) for path, member in LISTED.items()}
    assert {path: names for path, names in found.items() if names} == {}


def test_the_referees_own_members_would_count_as_giving_private_types():
    found = (private_types_of(member.node, member.module) for member in public_members(RefereePlay))
    assert set().union(*found) == {"Actor", "Draft", "Prompt", "Redactor", "State"}


def test_the_built_in_systems_use_only_listed_members():
    folder = Path(systems.__file__).parent
    found = {
        f"{path.relative_to(folder)}: {use}"
        for path in folder.rglob("*.py")
        for use in unlisted_members_in(path.read_text(encoding="utf-8"))
    }
    assert found == set()


@pytest.mark.parametrize(
    "use", ["play.draft", "act.world.state", "who._token", "self._actor", "act.encounter.memory"]
)
def test_an_unlisted_member_would_be_found(use):
    assert list(unlisted_members_in(use)) == [use]
