"""Tests the readers of outside input with a quick, seeded fuzzing run.

`scripts/fuzz` makes it long, with other seeds.
"""

import hashlib
import json
import os
import random
from functools import partial

import msgpack
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tabard.formats.pictures import read_picture
from tabard.formats.sounds import read_sound
from tests.fuzz import readers
from tests.fuzz.mutations import ODD_TEXTS, mutate_document, mutate_sequence
from tests.support.samples.foundry_scenes import cellar
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.samples.sounds import tone
from tests.support.worlds.stored import StoredWorld, archive_members, build_archive

SEED = int(os.environ.get("TABARD_FUZZ_SEED", "0"))
TIMES = int(os.environ.get("TABARD_FUZZ_TIMES", "1"))

AT = {"x": 1.5, "y": 2}
MESSAGES = [
    {"t": "hello", "protocol": 1, "token": "abc", "since": 3, "run": "r"},
    {"t": "command", "id": "c", "name": "token.move", "args": {"id": "t", "via": [AT], **AT}},
    {"t": "query", "id": "q", "name": "chat.older", "args": {"before": 9}},
    {"t": "hand", "scene": "s", "at": AT, "drag": [{"id": "t", **AT}], "ruler": [AT, AT]},
    {"t": "ping", "scene": "s", "at": AT, "pull": True},
    {"t": "replay", "seq": 4, "as": "s", "id": "r"},
    {"t": "screen", "seq": None},
]
FORMULAS = ["4d6kh3+@str # Might", "1d20cs<=(10+5)", "floor(3d6x/2)*@half", "{1d8,2d4}kh-4dF"]
FORMULAS += ["(1d4)d(1d6+1)r<2", "2d10min3max8[fire]", "max(1d%,5)/2", "10d6rr1xo>5cf1"]
DICE_WORDS = [*"d()+-*/{},@#[]<>=%!.xrkF0129 −×²٣", "kh", "dl", "rr", "cs", "df", "ms", "min"]
DICE_WORDS += [
    "abs(",
    "round(",
    "ceil(",
    "@none",
    "999",
    "0.001",
    "1000000000",
    "9" * 17,
    "9" * 400,
]
PICTURES = [picture(format=kind) for kind in ("PNG", "JPEG", "WEBP", "GIF")]
OGRE = {"format": "tabard-character", "version": 1, "system": "generic", "kind": "character"}
OGRE |= {"name": "Ogre", "size": 2, "colour": "#112233", "notes": "Big", "values": {}}
OGRE |= {"items": [{"kind": "resource", "name": "HP", "key": "h", "values": {"value": 7}}]}
TABLES = ['d6;Result\n1-3;Rain\n4–5;"Sun; wind"\n6+;Hail', "Weight,Text\n2,Rat\n10%,Bat", "a\nb"]


def packed(value):
    return msgpack.packb(value, unicode_errors="surrogatepass")


def damaged(rng, documents, write):
    document = rng.choice(documents)
    return (
        mutate_sequence(rng, write(document))
        if rng.random() < 0.2
        else write(mutate_document(rng, document))
    )


def fuzz(read, make, count, folder):
    outcomes = set()
    for case in range(count * TIMES):
        data = make(random.Random(f"{SEED} {case}"))
        try:
            outcomes.add(readers.is_accepted(read, data))
        except Exception as error:
            (folder / "input").write_text(repr(data), encoding="utf-8")
            error.add_note(f"Seed {SEED}, case {case}. Its input is in {folder}.")
            raise
    assert outcomes == {True, False}, "Damage that is always refused, or never, tries little"


CASES = {
    "frame": (readers.read_frame, lambda rng: damaged(rng, MESSAGES, packed), 3000),
    "dice": (
        readers.read_formula,
        lambda rng: mutate_sequence(rng, rng.choice(FORMULAS), DICE_WORDS),
        2000,
    ),
    "uvtt": (readers.read_map_file, lambda rng: damaged(rng, [tower_uvtt()], json_bytes), 150),
    "foundry": (
        readers.read_map_file,
        lambda r: damaged(r, [*map(cellar, (9, 12, 14))], json_bytes),
        200,
    ),
    "picture": (read_picture, lambda rng: mutate_sequence(rng, rng.choice(PICTURES)), 500),
    "sound": (read_sound, lambda rng: mutate_sequence(rng, b"ID3" + bytes(7) + tone(0.001)), 50),
    "character": (readers.read_character_file, lambda rng: damaged(rng, [OGRE], json_bytes), 300),
    "table": (
        readers.read_roll_table,
        lambda rng: mutate_sequence(rng, rng.choice(TABLES), [*ODD_TEXTS, *'";,\t|-d%']).encode(
            errors="replace"
        ),
        500,
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_damaged_input_is_read_or_refused(kind, tmp_path):
    fuzz(*CASES[kind], tmp_path)


def forged(rng, archive):
    """Mostly with a seal that matches, or nothing behind the seal would be tried."""
    parts = archive_members(archive)
    match rng.randrange(10):
        case 0:
            return mutate_sequence(rng, archive)
        case 1:
            body = mutate_sequence(rng, archive[:-64])
            return body + hashlib.sha256(body).hexdigest().encode()
        case 2:
            name = rng.choice(list(parts))
            parts[name] = mutate_sequence(rng, parts[name])
        case 3 | 4:
            parts["world.json"] = json_bytes(mutate_document(rng, json.loads(parts["world.json"])))
        case _:
            unpacker = msgpack.Unpacker()
            unpacker.feed(parts["log.msgpack"])
            lines = list(unpacker)
            at = rng.randrange(len(lines))
            holders = [(lines[at], field) for field in (8, 9, 9, 9, 9, 10)]
            holder, key = rng.choice(holders + [(message, 2) for message in lines[at][12]] * 3)
            if rng.random() < 0.2:
                lines[at] = mutate_document(rng, lines[at])
            else:
                holder[key] = packed(mutate_document(rng, msgpack.unpackb(holder[key])))
            parts["log.msgpack"] = b"".join(map(packed, lines))
    return build_archive(parts)


def test_a_forged_archive_is_restored_or_refused(storage, tmp_path):
    archive = StoredWorld(storage).furnish().play_random_commands(SEED, 40).exported()
    fuzz(partial(readers.read_archive, storage), lambda rng: forged(rng, archive), 80, tmp_path)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


def with_any_field(documents):
    def varied(document):
        changes = st.dictionaries(st.sampled_from(list(document)), VALUES, max_size=2)
        return changes.map(lambda some: document | some)

    return st.sampled_from(documents).flatmap(varied)


INVENTED = {
    "frame": (readers.read_frame, st.binary() | with_any_field(MESSAGES).map(packed)),
    "dice": (readers.read_formula, st.text() | st.lists(st.sampled_from(DICE_WORDS)).map("".join)),
    "map": (
        readers.read_map_file,
        st.binary() | with_any_field([tower_uvtt(), cellar()]).map(json_bytes),
    ),
}


@pytest.mark.parametrize("kind", INVENTED)
@seed(SEED)
@settings(deadline=None, database=None, max_examples=100 * TIMES)
@given(data=st.data())
def test_invented_input_is_read_or_refused(kind, data):
    read, inputs = INVENTED[kind]
    readers.is_accepted(read, data.draw(inputs))
