"""Delta operations: how one view becomes the next."""

from collections.abc import Iterable
from typing import Literal

from tabard_protocol.model import Plain

View = dict[str, dict[str, Plain]]
"""All that one seat sees: records by collection, then by id."""
Op = (
    tuple[Literal["put"], str, str, Plain]
    | tuple[Literal["patch"], str, str, Plain]
    | tuple[Literal["drop"], str, str]
)
"""A verb, a collection and an id, then the whole record for `put` or the changed fields for
`patch`."""


def apply(view: View, ops: Iterable[Op]) -> None:
    """Change `view` in place. A changed record is a new dict, so one kept aside stays as it was."""
    for op in ops:
        records = view.setdefault(op[1], {})
        if op[0] == "put":
            records[op[2]] = op[3]
        elif op[0] == "patch":
            records[op[2]] = records[op[2]] | op[3]
        elif op[0] == "drop":
            del records[op[2]]


def difference(collection: str, id: str, old: Plain | None, new: Plain | None) -> Op | None:
    """Return the operation that turns `old` into `new`, where None is a record out of view."""
    if old == new:
        return None
    if new is None:
        return ("drop", collection, id)
    if old is None or old.keys() != new.keys():
        return ("put", collection, id, new)
    return (
        "patch",
        collection,
        id,
        {key: value for key, value in new.items() if old[key] != value},
    )
