"""Reads the parts of a JSON schema, each of which pydantic may write in several ways."""

from typing import Any

Schema = dict[str, Any]


def referenced_name(schema: Schema) -> str:
    """Return the name of the definition that a schema refers to, or else an empty string."""
    name: str = schema.get("$ref", "").rpartition("/")[2]
    return name


def union_branches(schema: Schema) -> list[Schema]:
    return schema.get("anyOf") or schema.get("oneOf") or []


def literal_values(schema: Schema) -> list[object]:
    return schema.get("enum") or ([schema["const"]] if "const" in schema else [])


def element_schema(schema: Schema) -> Schema | None:
    """Return the schema of a list's items or of a map's values, if it gives one."""
    element = schema.get("items") or schema.get("additionalProperties")
    return element if isinstance(element, dict) else None
