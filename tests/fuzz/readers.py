"""Each reader, followed as far as its input can do harm. They raise nothing but `Refusal`."""

import io
import json
from dataclasses import replace

import msgpack

from tabard.dice import prepare
from tabard.formats.characters import read_character
from tabard.formats.exports import export_uvtt
from tabard.formats.maps import read_map
from tabard.formats.rolltables import read_table
from tabard.store import archives, worlds
from tabard.store.ledger import Ledger
from tabard.table.scenes import Scene
from tabard_protocol.codec import decode_from_client, encode, salvage_id
from tabard_protocol.messages import Refused
from tabard_protocol.refusals import Refusal
from tests.support.play import ANNE, GM, Play, SeededDice


def is_accepted(read, *given):
    try:
        read(*given)
    except Refusal as refusal:
        _send(Refused.of(None, refusal).model_dump())
        return False
    return True


def _send(value):
    """As a socket and a route would."""
    msgpack.packb(value)
    json.dumps(value, ensure_ascii=False, allow_nan=False).encode()


def frame(data):
    _send(salvage_id(data))
    encode(decode_from_client(data))


def dice(text):
    formula = prepare(text, {"str": 3, "half": 0.5, "none": 0})
    try:
        roll = formula.roll(SeededDice(0))
    except Refusal as refusal:
        raise AssertionError("Refused after rolling") from refusal
    assert formula.lowest <= roll.total <= formula.highest
    _send(roll.plain())


def map_file(data):
    plan, play = read_map(data, "Inn 4x3.png"), Play()
    play.sources = replace(play.sources, pictures=[plan.picture and plan.picture.name])
    scene = play.do(GM, "scene.import", **plan.scene("Inn").plain())["id"]
    _send(plan.report(scene).plain())
    play.do(GM, "scene.update", id=scene, vision=True)
    play.do(GM, "scene.activate", id=scene)
    play.token(scene, x=0.5, y=0.5, owner=ANNE.id)
    _send([play.view(GM), play.view(ANNE)])
    json.loads(
        b"".join(export_uvtt(play.state, play.state.get(Scene, scene), None, reveal=True).blocks())
    )


def character(data):
    play = Play()
    play.do(GM, "actor.import", **read_character(data).exported.plain())
    _send(play.view(GM))


def roll_table(data):
    _send(read_table(data).plain())


def archive(storage, data):
    world = archives.restore(storage, io.BytesIO(data)).world
    with storage.database.writing() as session:
        _send([one.plain() for one in worlds.listed(session)])
        ledger = Ledger(session, world, storage.sources)
        for seat in ledger.roster.seats.values():
            msgpack.packb(ledger.chronicle(session, seat.undelayed()).view(ledger.state))
        worlds.remove(session, world)
