"""Lists Tabard's public surface, one fact a line, and adds new facts to the recorded list.

It never removes a line: taking a name away breaks programs, and is done by hand.
"""

import ast
import inspect
import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType, NoneType
from typing import Any, get_args

from pydantic import BaseModel
from typer.main import get_command

import tabard_protocol
from scripts.reference import rules_members
from scripts.reference.json_schemas import (
    Schema,
    element_schema,
    literal_values,
    referenced_name,
    union_branches,
)
from tabard.cli import build_app
from tabard.rules import System
from tabard.systems.registry import find, rulebook
from tabard.web.app import ROUTES
from tabard_protocol import messages
from tabard_protocol.records import COLLECTIONS
from tabard_protocol.refusals import SENTENCES

RECORDED = Path(__file__).parents[1] / "tests/surface/surface.txt"
BUILT_IN_SYSTEMS = ("generic", "etoiles", "starwars", "polaris", "systotem", "empire")
DOCUMENTED_MODULES = (
    "messages", "records", "rolls", "cards", "phrases", "systems", "history", "sight", "api"
)  # fmt: skip


def surface() -> set[str]:
    """Return every fact that a program may rely on."""
    return {
        *_wire(),
        *_routes(),
        *_command_line(),
        *_rules_names(),
        *_protocol_names(),
        *_systems(),
    }


def recorded() -> set[str]:
    return set(RECORDED.read_text(encoding="utf-8").splitlines())


def _wire() -> Iterator[str]:
    book = rulebook("generic")
    for name, handler in book.handlers.items():
        yield f"command {name} for {'players' if handler.for_players else 'GMs'}"
        yield from _fields(f"command {name}", handler.args)
        yield from _results(f"result of command {name}", handler.result)
    for name, query in book.queries.items():
        yield f"query {name}"
        yield from _fields(f"query {name}", query.args)
        yield from _results(f"result of query {name}", query.result)
    for collection, view in COLLECTIONS.items():
        yield from _fields(f"view {collection}", view)
    for collection, record in book.record_types.items():
        yield from _fields(f"stored {collection}", record)
    for side, union in (("client", messages.ClientMessage), ("server", messages.ServerMessage)):
        for message in get_args(union):
            yield from _fields(f"message {side} {message.model_fields['t'].default}", message)
    yield from (f"refusal {code}" for code in SENTENCES)


def _results(path: str, annotation: Any) -> Iterator[str]:
    for result in get_args(annotation) or (annotation,):
        yield from [f"{path} is nil"] if result is NoneType else _fields(path, result)


def _routes() -> Iterator[str]:
    for route in ROUTES:
        methods = getattr(route, "methods", None) or {"SOCKET"}
        yield from (f"route {method} {route.path}" for method in methods - {"HEAD"})


def _command_line() -> Iterator[str]:
    for name, command in get_command(build_app()).commands.items():  # type: ignore[attr-defined]
        yield f"cli {name}"
        for parameter in command.params:
            need = "required" if parameter.required else "optional"
            yield from (f"cli {name} {option} {need}" for option in parameter.opts)


def _rules_names() -> Iterator[str]:
    yield "python tabard.rules.forms"
    for path, member in rules_members.listed():
        yield f"python {path}"
        if rules_members.is_callable(member.node):
            names = {node.arg for node in ast.walk(member.node.args) if isinstance(node, ast.arg)}
            yield from (f"python {path}({name})" for name in names - {"self", "cls"})


def _protocol_names() -> Iterator[str]:
    documented = (import_module(f"tabard_protocol.{name}") for name in DOCUMENTED_MODULES)
    for module in (tabard_protocol, *documented):
        for name in _exported(module):
            yield from _members(f"{module.__name__}.{name}", getattr(module, name))


def _exported(module: ModuleType) -> list[str]:
    defined = (
        n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__
    )
    return getattr(module, "__all__", [name for name in defined if not name.startswith("_")])


def _members(path: str, value: object) -> Iterator[str]:
    yield f"python {path}"
    if inspect.isfunction(value):
        names = (name for name in inspect.signature(value).parameters if name != "self")
        yield from (f"python {path}({name})" for name in names)
    elif inspect.isclass(value):
        for base in (base for base in value.__mro__ if base.__module__.startswith("tabard")):
            for name in {*vars(base), *inspect.get_annotations(base)}:
                if not name.startswith("_") and name not in dir(BaseModel):
                    member = vars(base).get(name)
                    yield from _members(f"{path}.{name}", inspect.isfunction(member) and member)


def _systems() -> Iterator[str]:
    for id in BUILT_IN_SYSTEMS:
        for label, model in _declared(find(id)):
            fields = (field.alias or name for name, field in model.model_fields.items())
            yield f"system {id} {label}"
            yield from (f"system {id} {label} {field}" for field in fields)


def _declared(system: System) -> Iterator[tuple[str, type[BaseModel]]]:
    yield "settings", system.settings
    for sheet in system.sheets:
        yield f"sheet {sheet.key}", sheet
        yield from ((f"item {item.key}", item) for item in sheet.item_kinds)
    yield from ((f"action {action.key}", action.form) for action in system.actions)
    yield from ((f"prompt {prompt.key}", prompt.form) for prompt in system.prompts)
    yield from ((f"encounter {fight.key}", fight.setup) for fight in system.encounters)
    yield from ((f"command {command.name}", command.args) for command in system.commands)


def _fields(path: str, model: type[BaseModel]) -> Iterator[str]:
    schema = model.model_json_schema()
    return _walk(path, _resolve(schema, schema), schema, ())


def _resolve(node: Schema, root: Schema) -> Schema:
    name = referenced_name(node)
    found: Schema = root["$defs"][name] if name else node
    return found


def _walk(path: str, model: Schema, root: Schema, parents: tuple[Schema, ...]) -> Iterator[str]:
    """Describe a model's fields, and those of the models within it, without naming any class."""
    for name, field in model.get("properties", {}).items():
        nested: list[Schema] = []
        required = name in model.get("required", ())
        default = "required" if required else f"= {json.dumps(field.get('default'))}"
        yield f"{path} {name}: {_type(field, root, nested)} {default}"
        for inner in (inner for inner in nested if inner is not model and inner not in parents):
            yield from _walk(f"{path} {name}", inner, root, (*parents, model))


def _type(node: Schema, root: Schema, nested: list[Schema]) -> str:
    """Write a type as the recorded list has it: with no class's name and no bound."""
    node = _resolve(node, root)
    if choices := union_branches(node):
        return "|".join(_type(choice, root, nested) for choice in choices)
    if values := literal_values(node):
        return "|".join(map(json.dumps, values))
    if "properties" in node:
        nested.append(node)
    inner = node.get("prefixItems") or [element_schema(node)]
    within = ",".join(_type(part, root, nested) for part in inner if part is not None)
    return str(node.get("type", "any")) + (within and f"[{within}]")


if __name__ == "__main__":
    RECORDED.write_text("".join(f"{line}\n" for line in sorted(recorded() | surface())), "utf-8")
