"""Prints docs/systems/members.md: the public members of `tabard.rules` and `tabard.testing`.

It reads the source, because that alone has attributes' docstrings and annotations as written.
"""

import ast
import inspect
import sys
from collections.abc import Iterator
from copy import copy
from functools import cache
from importlib import import_module
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple, TypeGuard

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


class Member(NamedTuple):
    """A class, function or variable, as its module defines it."""

    name: str
    node: ast.stmt
    module: ModuleType
    summary: str
    """The first paragraph of its docstring."""


def exports(package: ModuleType) -> Iterator[Member]:
    """Yield what a package lists in `__all__`, or else what a module defines in public."""
    if not hasattr(package, "__all__"):
        # `forms.Form` is listed as `tabard.rules.Form`.
        defined = _definitions(_source(package).body, package)
        yield from (member for member in defined if _is_code(member) and member.name != "Form")
        return
    for node in _source(package).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            module, names = import_module(node.module), {alias.name for alias in node.names}
            defined = _definitions(_source(module).body, module)
            yield from (member for member in defined if member.name in names)


def members_of(cls: type) -> Iterator[Member]:
    """Yield a class's public members, including those that it inherits."""
    seen = set()
    for base in (base for base in cls.__mro__ if base.__module__.startswith("tabard")):
        module = sys.modules[base.__module__]
        body = next(
            node.body
            for node in _source(module).body
            if isinstance(node, ast.ClassDef) and node.name == base.__name__
        )
        only = PARTLY_PUBLIC.get(cls) or PARTLY_PUBLIC.get(base)
        for member in _definitions(body, module):
            if member.name not in seen and (not only or member.name in only):
                seen.add(member.name)
                yield member


def listed() -> Iterator[tuple[str, Member]]:
    """Yield every public name and member, with its dotted path."""
    for package in _PACKAGES:
        for export in exports(package):
            path = f"{package.__name__}.{export.name}"
            yield path, export
            if inspect.isclass(value := getattr(package, export.name)):
                yield from ((f"{path}.{member.name}", member) for member in members_of(value))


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
    own = list(members_of(cls))
    if base := next((base for base in cls.__mro__[1:] if base.__name__ in rules.__all__), None):
        inherited = list(members_of(base))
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


@cache
def _source(module: ModuleType) -> ast.Module:
    return ast.parse(inspect.getsource(module))


def _is_code(member: Member) -> bool:
    return isinstance(member.node, ast.FunctionDef | ast.ClassDef)


def _is_annotated_attribute(node: ast.stmt) -> bool:
    return isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Attribute)


def _definitions(body: list[ast.stmt], module: ModuleType) -> Iterator[Member]:
    for node, following in pairwise([*body, ast.Pass()]):
        match node, following:
            case ast.FunctionDef(name="__init__") as init, _:
                # Tests construct their tools, whereas the referee constructs a system's worlds.
                if module.__name__.startswith("tabard.testing") and ast.get_docstring(init):
                    yield _member(init.name, init, module, ast.get_docstring(init))
                inner = _definitions(init.body, module)
                yield from (member for member in inner if _is_annotated_attribute(member.node))
            case (ast.FunctionDef() | ast.ClassDef()) as code, _ if code.name[0] != "_":
                yield _member(code.name, code, module, ast.get_docstring(code))
            case (
                ast.AnnAssign(target=ast.Name(name) | ast.Attribute(attr=name))
                | ast.Assign(targets=[ast.Name(name)]),
                _,
            ) if name[0] != "_" and name != "model_config":
                yield _member(name, node, module, _string(following))


def _string(node: ast.stmt) -> str | None:
    match node:
        case ast.Expr(ast.Constant(str(text))):
            return text
    return None


def _member(name: str, node: ast.stmt, module: ModuleType, docstring: str | None) -> Member:
    return Member(name, node, module, " ".join((docstring or "").split("\n\n")[0].split()))


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode())
