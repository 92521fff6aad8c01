"""Functions that rewrite the log of an archive, and seal it again."""

import io

import msgpack

from tabard.formats.packed_entries import PackedEntry
from tests.support.worlds.stored import (
    build_archive,
)


def forge_log(change):
    def forge(parts):
        lines = [PackedEntry(*row) for row in msgpack.Unpacker(io.BytesIO(parts["log.msgpack"]))]
        return build_archive(parts | {"log.msgpack": b"".join(map(msgpack.packb, change(lines)))})

    return forge


def forge_last_entry(**fields):
    return forge_log(lambda lines: [*lines[:-1], lines[-1]._replace(**fields)])


def forge_change(*change):
    return forge_last_entry(events=msgpack.packb([["token.moved", [change]]]))
