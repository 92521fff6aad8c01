"""Lists what a module or a class defines in public, with the docstrings.

It reads the source, because that alone has attributes' docstrings and annotations as written.
"""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple


class Member(NamedTuple):
    """A class, function or variable, as its module defines it."""

    name: str
    node: ast.stmt
    module: ModuleType
    summary: str
    """The first paragraph of its docstring."""


@cache
def syntax_tree(module: ModuleType) -> ast.Module:
    return ast.parse(inspect.getsource(module))


def defined_in(module: ModuleType) -> Iterator[Member]:
    """Yield a module's public classes, functions and variables."""
    return _definitions(syntax_tree(module).body, module)


def members_of(cls: type, partly_public: Mapping[type, set[str]] = {}) -> Iterator[Member]:
    """Yield a class's public members, including those that it inherits.

    A class in `partly_public` gives only the members that are named there.
    """
    seen = set()
    for base in (base for base in cls.__mro__ if base.__module__.startswith("tabard")):
        module = sys.modules[base.__module__]
        body = next(
            node.body
            for node in syntax_tree(module).body
            if isinstance(node, ast.ClassDef) and node.name == base.__name__
        )
        only = partly_public.get(cls) or partly_public.get(base)
        for member in _definitions(body, module):
            if member.name not in seen and (not only or member.name in only):
                seen.add(member.name)
                yield member


def _is_annotated_attribute(node: ast.stmt) -> bool:
    return isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Attribute)


def _definitions(body: list[ast.stmt], module: ModuleType) -> Iterator[Member]:
    for node, following in pairwise([*body, ast.Pass()]):
        match node, following:
            case ast.FunctionDef(name="__init__") as init, _:
                if ast.get_docstring(init):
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
