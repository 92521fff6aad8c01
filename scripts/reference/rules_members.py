"""Prints docs/systems/members.md: the public members of `tabard.rules` and `tabard.testing`."""

import ast
import inspect
import sys
from collections.abc import Iterator
from copy import copy
from importlib import import_module
from types import ModuleType
from typing import TypeGuard

from scripts.reference.source_members import Member, defined_in, members_of, syntax_tree
from tabard import rules, testing
from tabard.rules import forms
from tabard.testing.harness import WorldHarness

PARTLY_PUBLIC: dict[type, set[str]] = {
    rules.Encounter: {
        "id", "scene", "kind", "values", "round", "phase", "running", "ended", "recall"
    },
    testing.Seat: {"id", "role", "name"},
    WorldHarness: {"do", "query", "view", "scene", "token"},
}  # fmt: skip
"""The public members of the classes that also have members for the server's own use."""

_PACKAGES = (rules, forms, testing)
_INTRODUCTION = """\
# Public members

Everything that a rule system and its tests may use. [The interface](interface.md) explains how the
parts fit together, and each member's docstring gives its details. A member that is not listed here
may change in any release.

A single capital, such as `S`, is a type variable: what comes back is of the class that was passed.
`Text` is a string or a `Phrase`, and `Plain` is a dictionary as a client gets it. Other types that
have no entry here, such as `Glyph` and `Roll`, belong to the [protocol](../protocol.md).

`scripts/check --fix` generates this page from the source.
"""


def exports(package: ModuleType) -> Iterator[Member]:
    """Yield what a package lists in `__all__`, or else what a module defines in public."""
    if not hasattr(package, "__all__"):
        # `forms.Form` is listed as `tabard.rules.Form`.
        defined = defined_in(package)
        yield from (member for member in defined if _is_code(member) and member.name != "Form")
        return
    for node in syntax_tree(package).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            module, names = import_module(node.module), {alias.name for alias in node.names}
            yield from (member for member in defined_in(module) if member.name in names)


def public_members(cls: type) -> Iterator[Member]:
    """Yield the members of a class that a rule system or its tests may use."""
    for member in members_of(cls, PARTLY_PUBLIC):
        # Tests construct their tools, whereas the referee constructs a system's worlds.
        if member.name != "__init__" or member.module.__name__.startswith("tabard.testing"):
            yield member


def listed() -> Iterator[tuple[str, Member]]:
    """Yield every public name and member, with its dotted path."""
    for package in _PACKAGES:
        for export in exports(package):
            path = f"{package.__name__}.{export.name}"
            yield path, export
            if inspect.isclass(value := getattr(package, export.name)):
                yield from ((f"{path}.{member.name}", member) for member in public_members(value))


def is_callable(node: ast.stmt) -> TypeGuard[ast.FunctionDef]:
    """Return whether a definition is a function or a method, and not a property."""
    return isinstance(node, ast.FunctionDef) and not any(
        ast.unparse(decorator).endswith("property") for decorator in node.decorator_list
    )


def page() -> str:
    """Return the page's Markdown."""
    parts = [_INTRODUCTION]
    for package in _PACKAGES:
        ordered = sorted(exports(package), key=lambda member: member.name.lower())
        classes = [member for member in ordered if isinstance(member.node, ast.ClassDef)]
        parts.append(f"## {package.__name__}\n")
        parts.append(_table([member for member in ordered if member not in classes]))
        for member in classes:
            parts += _class_section(getattr(package, member.name), member.summary)
    return "\n".join(filter(None, parts))


def _class_section(cls: type, summary: str) -> list[str]:
    own = list(public_members(cls))
    if base := next((base for base in cls.__mro__[1:] if base.__name__ in rules.__all__), None):
        inherited = list(public_members(base))
        own = [member for member in own if member not in inherited]
        summary += f" It has the members of [`{base.__name__}`](#{base.__name__.lower()})."
    return [f"### {cls.__name__}\n", f"{summary}\n", _table(own)]


def _table(members: list[Member]) -> str:
    rows = ((f"`{_signature(member)}`", member.summary) for member in members)
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
    header = "| Member | Description |\n|---|---|\n"
    return header + "".join(f"| {line} |\n" for line in lines) if lines else ""


def _signature(member: Member) -> str:
    match member.node:
        case ast.FunctionDef(returns=ast.expr() as returns) if not is_callable(member.node):
            return f"{member.name}: {ast.unparse(returns)}"
        case ast.FunctionDef(args=args, returns=result_type):
            args = copy(args)
            args.posonlyargs, args.args = (
                [arg for arg in group if arg.arg not in ("self", "cls")]
                for group in (args.posonlyargs, args.args)
            )
            call = f"{member.name}({ast.unparse(args).replace('=', ' = ')})"
            return f"{call} -> {ast.unparse(result_type)}" if result_type else call
        case ast.AnnAssign(target=target, annotation=annotation, value=value):
            declared = f"{member.name}: {ast.unparse(annotation)}"
            if value is None or isinstance(target, ast.Attribute):
                return declared
            # A call such as `field(...)` says how the default is made, and not what it is.
            return f"{declared} = {'...' if isinstance(value, ast.Call) else ast.unparse(value)}"
        case ast.Assign() if not member.name.isupper():
            return ast.unparse(member.node)
    return member.name


def _is_code(member: Member) -> bool:
    return isinstance(member.node, ast.FunctionDef | ast.ClassDef)


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode())
