"""Each reader, followed as far as its input can do harm. They raise nothing but `Refusal`."""

import io
import json
from dataclasses import replace

import msgpack

from tabard.dice import prepare
from tabard.formats.characters import read_character
from tabard.formats.maps import read_map
from tabard.formats.roll_tables import read_table
from tabard.formats.uvtt_export import export_uvtt
from tabard.store import worlds
from tabard.store.transfer import archives
from tabard.store.world_replica import WorldReplica
from tabard.table.scenes import Scene
from tabard.testing import ANNE, GM
from tabard.testing.harness import SeededDice
from tabard_protocol.codec import decode_from_client, encode, salvage_id
from tabard_protocol.messages import Refused
from tabard_protocol.refusals import Refusal
from tests.support.worlds.in_memory import InMemoryWorld


def is_accepted(read, *given):
    try:
        read(*given)
    except Refusal as refusal:
        _check_serializable(Refused.of(None, refusal).model_dump())
        return False
    return True


def _check_serializable(value):
    """As a socket and a route would."""
    msgpack.packb(value)
    json.dumps(value, ensure_ascii=False, allow_nan=False).encode()


def read_frame(data):
    _check_serializable(salvage_id(data))
    encode(decode_from_client(data))


def read_formula(text):
    formula = prepare(text, {"str": 3, "half": 0.5, "none": 0})
    try:
        roll = formula.roll(SeededDice(0))
    except Refusal as refusal:
        raise AssertionError("Refused after rolling") from refusal
    assert formula.lowest <= roll.total <= formula.highest
    _check_serializable(roll.plain())


def read_map_file(data):
    plan, play = read_map(data, "Inn 4x3.png"), InMemoryWorld()
    play.environment = replace(play.environment, pictures=[plan.picture and plan.picture.name])
    scene = play.do(GM, "scene.import", **plan.scene("Inn").plain())["id"]
    _check_serializable(plan.report(scene).plain())
    play.do(GM, "scene.update", id=scene, vision=True)
    play.do(GM, "scene.activate", id=scene)
    play.token(scene, x=0.5, y=0.5, owner=ANNE.id)
    _check_serializable([play.view(GM), play.view(ANNE)])
    json.loads(
        b"".join(export_uvtt(play.state, play.state.get(Scene, scene), None, reveal=True).blocks())
    )


def read_character_file(data):
    play = InMemoryWorld()
    play.do(GM, "actor.import", **read_character(data).exported.plain())
    _check_serializable(play.view(GM))


def read_roll_table(data):
    _check_serializable(read_table(data).plain())


def read_archive(storage, data):
    world = archives.restore(storage, io.BytesIO(data)).world
    with storage.database.writing() as session:
        _check_serializable([listing.plain() for listing in worlds.list_all(session)])
        replica = WorldReplica(session, world, storage.environment)
        for seat in replica.roster.seats.values():
            msgpack.packb(replica.history_reader(session, seat.without_delay()).view(replica.state))
        worlds.remove(session, world)
