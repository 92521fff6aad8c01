"""A world in memory, with no store and no socket: the pure part of the one path."""

import itertools
import random
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tabard.dice import ScriptedDice
from tabard.engine import views
from tabard.engine.commands import CommandRequest, Environment
from tabard.engine.decision import decide
from tabard.engine.folding import fold
from tabard.engine.queries import QueryContext, run_query
from tabard.engine.seats import Seat
from tabard.engine.seq_ranges import symmetric_difference
from tabard.engine.state import State
from tabard.history.reader import HistoryReader
from tabard.systems.registry import find, rulebook
from tabard.table.timeline.preparation import preparation_ranges
from tabard.table.timeline.withheld_ranges import withheld_ranges
from tabard_protocol import Refusal
from tabard_protocol.validation import validate
from tests.support.samples.sounds import CHIME

GM = Seat("seat-gm", "gm", "Morgane", "#e8b04b")
CO_GM = Seat("seat-co", "gm", "Merlin", "#b79cff")
ANNE = Seat("seat-anne", "player", "Anne", "#5fb3f5")
ELOI = Seat("seat-eloi", "player", "Éloi Le Grand", "#6fd08c")
SPECTATOR = Seat("seat-crowd", "spectator", "Crowd", "#a9b8d8")
SEATS = (GM, CO_GM, ANNE, ELOI, SPECTATOR)
PICTURES = ("a" * 64 + ".png", "b" * 64 + ".webp")


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def seeded_environment(seed=0, dice=None):
    ids, clock = random.Random(seed), itertools.count(1_800_000_000_000, 1000)
    return Environment(
        dice or SeededDice(seed),
        lambda: f"{ids.getrandbits(64):016x}",
        clock.__next__,
        PICTURES,
        sounds=(CHIME.name,),
    )


@contextmanager
def raises_refusal(code, **values):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
    assert values.items() <= caught.value.values.items()


class InMemoryLog:
    """The past of a world that is in no store."""

    def __init__(self, log):
        self.log = log
        self.states = {0: State()}

    def state(self, seq):
        return self.states[seq]

    def entries(self, first, last, *, backwards=False, seat=None, but=(), mentioning=()):
        for entry in self.log[max(first, 1) - 1 : last][:: -1 if backwards else 1]:
            mentions = not mentioning or any(id in repr(entry.events) for id in mentioning)
            if seat in (None, entry.seat) and entry.name not in but and mentions:
                yield entry

    def flips(self, after, last):
        return symmetric_difference(entry.flips for entry in self.log[max(after, 0) : last])


class InMemoryWorld:
    def __init__(self, *, faces=None, seed=0, dice=None):
        self.system, self.rules = find("generic"), rulebook("generic")
        self.state = State()
        self.seats = {seat.id: seat for seat in SEATS}
        self.log = []
        self.unwatched = False
        self.past = InMemoryLog(self.log)
        sources = seeded_environment(seed, dice or (faces and ScriptedDice(faces)))
        self.sources = replace(sources, log=self.past)

    def do(self, seat, command, /, **args):
        request = CommandRequest(seat, f"c{len(self.log)}", command, args, self.unwatched)
        entry = decide(self.rules, self.state, self.seats, request, self.sources)
        self.state = fold(self.rules, self.state, entry)
        self.log.append(entry)
        self.past.states[entry.seq] = self.state
        return entry.result

    def query(self, seat, name, /, **args):
        handler = self.rules.queries[name]
        context = QueryContext(self.rules, self.state, seat.audience)
        return run_query(context, handler, validate(handler.args, args))

    def view(self, seat):
        return views.build_view(self.rules, self.state, seat.audience)

    def history_reader(self, seat):
        kept = () if seat.role == "gm" else withheld_ranges(self.state)
        authors = {one.id: one.name for one in self.seats.values()}
        reader = self.system, self.rules, self.past, seat
        return HistoryReader(*reader, self.state.seq, kept, authors, preparation_ranges(self.state))

    def scene(self, *, active=True, **args):
        id = self.do(GM, "scene.create", **{"name": "Hall", "width": 20, "height": 20} | args)["id"]
        if active:
            self.do(GM, "scene.activate", id=id)
        return id

    def token(self, scene, name="Orc", x=1.5, y=1.5, **args):
        return self.do(GM, "token.create", scene=scene, name=name, x=x, y=y, **args)["id"]
