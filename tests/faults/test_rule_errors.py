"""Tests a rule system with a fault in it, on a real server, beside a world that has none."""

from dataclasses import replace

import pytest

from tabard.rules import Act, Plan, action, prompt
from tabard.store import worlds
from tabard.systems import registry
from tests.support.servers.in_process import create_scene_with_token, eventually
from tests.support.systems import duelling
from tests.support.systems.duelling import DUELLING, Duellist
from tests.support.worlds.in_memory import raises_refusal

broken = set()


def fragile(name, rule=lambda *_: None):
    def run(*args):
        if name in broken:
            raise ZeroDivisionError(name)
        return rule(*args)

    return run


class Brittle(Duellist):
    layout = (duelling.group("main", "most", "reach"),)
    reach = property(fragile("derived", lambda _: 2))
    statuses = fragile("statuses", Duellist.statuses)
    is_out = property(fragile("is_out", lambda sheet: sheet.life <= 0))


def _toll(act):
    def resolve(play):
        play.edit(act.subject, life=act.subject.sheet.life - 1)
        play.tell(duelling.say("wins", who=act.subject))
        fragile("resolve")()

    fragile("plan")()
    return Plan(resolve)


@action("toll", sheets=(Duellist,))
def toll(act: Act):
    return _toll(act)


@prompt("react")
def react(act: Act):
    return _toll(act)


@action("ask", sheets=(Duellist,))
def ask(act: Act):
    return Plan(lambda play: play.ask("react", act.subject))


DUEL = DUELLING.fight("duel")
FRAGILE = replace(
    DUELLING,
    sheets=(Brittle,),
    actions=(toll, ask),
    prompts=(react,),
    encounters=(
        replace(
            DUEL,
            phases=DUEL.phases[1:],
            board=fragile("board", DUEL.board),
            watch=fragile("watch", DUEL.watch),
        ),
    ),
    time_passes=fragile("clock"),
)


class Duel:
    """Anne's Ada and the GM's Cur are fighting, with 6 life each."""

    async def begin(self, server):
        self.server, self.links = server, [server.gm, server.seat("player")]
        self.gm, self.anne = gm, anne = [await server.client(link) for link in self.links]
        self.scene, self.orc = await create_scene_with_token(gm)
        tokens = []
        for name, owner in ("Cur", None), ("Ada", anne.seat):
            self.ada = await self.make("actor.create", kind="duellist", name=name, owner=owner)
            at = {"scene": self.scene, "x": 3, "y": 3}
            tokens.append(await self.make("token.create", name=name, actor=self.ada, **at))
        self.id = await self.make("encounter.create", scene=self.scene, kind="duel", tokens=tokens)
        await gm.command("encounter.next", {"id": self.id, "turn": gm.seq})
        with server.storage.database.writing() as session:
            other = worlds.create(session, "Other", "generic")
        self.neighbour = await server.client(server.seat("gm", world=other))

    async def make(self, command, /, **args):
        return (await self.gm.command(command, args)).result["id"]

    async def take(self, action):
        await self.anne.command("action.take", {"action": action, "actor": self.ada})

    @property
    def sheet(self):
        return self.gm.view["actors"][self.ada]

    async def is_usable(self):
        """For those who stayed, for those who come, and next door."""
        await create_scene_with_token(self.neighbour)
        await self.gm.command("token.move", {"id": self.orc, "x": 5, "y": 5})
        await self.make("token.create", scene=self.scene, name="Crow", x=1, y=1)
        await self.gm.command("history.undo")
        said = await self.anne.command("chat.send", {"text": "/r 1d6"})
        for link in self.links:
            view = await self.server.fresh_view(link)
            assert said.result["id"] in view["messages"]
            assert self.ada in view["actors"]
            assert self.id in view["encounters"]


@pytest.fixture
async def duel(serve, monkeypatch):
    monkeypatch.setitem(registry.installed(), "fragile", FRAGILE)
    await (duel := Duel()).begin(await serve(system="fragile"))
    yield duel
    broken.clear()


@pytest.mark.rule(7)
@pytest.mark.parametrize("rule", ["plan", "resolve"])
async def test_an_action_that_fails_is_refused_and_changes_nothing(duel, rule):
    broken.add(rule)
    head = len(duel.server.log())
    with raises_refusal("server_fault"):
        await duel.take("toll")
    assert len(duel.server.log()) == head
    await duel.is_usable()
    assert duel.sheet["values"]["life"] == 6


async def test_a_plan_that_fails_is_greyed_out_and_the_other_actions_are_offered(
    duel, take_rule_errors
):
    broken.add("plan")
    offers = (await duel.anne.query("action.offers", {"actor": duel.ada})).result["offers"]
    objections = {
        offer["action"]: offer["objection"] and offer["objection"]["code"] for offer in offers
    }
    assert objections == {"toll": "server_fault", "ask": None}
    assert take_rule_errors() == {"The action toll failed; play goes on without it."}


@pytest.mark.rule(20)
@pytest.mark.parametrize("rule", ["plan", "resolve"])
@pytest.mark.parametrize("seconds", [0, 1], ids=["by the gm", "by its deadline"])
async def test_a_question_whose_answer_fails_is_dropped_whole(
    duel, take_rule_errors, rule, seconds
):
    broken.add(rule)
    await duel.gm.command("settings.update", {"values": {"prompt_seconds": seconds}})
    await duel.take("ask")
    if not seconds:
        (id,) = duel.anne.view["prompts"]
        with raises_refusal("server_fault"):
            await duel.anne.command("prompt.answer", {"id": id})
        await duel.gm.command("prompts.default", {"ids": [id]})
    await eventually(lambda: duel.gm.view["messages"])
    (told,) = duel.gm.view["messages"].values()
    assert told["card"]["title"]["key"] == "prompt.dropped"
    assert (duel.gm.view["prompts"], duel.sheet["values"]["life"]) == ({}, 6)
    await duel.is_usable()
    assert take_rule_errors() == {"The answer to react failed; play goes on without it."}


async def test_a_board_that_fails_is_left_out_and_the_turns_go_on(duel, take_rule_errors):
    broken.add("board")
    before = dict(duel.gm.view["encounters"][duel.id])
    await duel.gm.command("encounter.next", {"id": duel.id, "turn": before["turn"]})
    after = duel.gm.view["encounters"][duel.id]
    assert (len(before["sides"]), after["sides"]) == (2, [])
    assert after["turn"] > before["turn"]
    await duel.is_usable()
    assert take_rule_errors() == {"The board of duel failed; play goes on without it."}


async def test_a_derived_value_that_fails_is_a_question_mark_and_is_logged_once(
    duel, take_rule_errors, caplog
):
    broken.add("derived")
    await duel.take("toll")
    await duel.is_usable()
    view = await duel.server.fresh_view(duel.links[1])
    assert view["actors"][duel.ada]["derived"] == {"most": 6, "reach": "?"}
    assert take_rule_errors() == {"The value duellist.reach failed; play goes on without it."}
    assert len(caplog.records) == 1


@pytest.mark.parametrize("rule", ["statuses", "is_out"])
async def test_a_sheet_that_fails_shows_what_is_stored_and_can_be_deleted(
    duel, take_rule_errors, rule
):
    broken.add(rule)
    await duel.is_usable()
    sheet = (await duel.server.fresh_view(duel.links[1]))["actors"][duel.ada]
    assert (sheet["values"]["life"], sheet["derived"], sheet["bars"]) == (6, {}, [])
    await duel.gm.command("actor.delete", {"id": duel.ada})
    assert "The sheet duellist failed; play goes on without it." in take_rule_errors()


async def test_an_encounter_whose_hook_fails_stands_still_until_it_is_mended(
    duel, take_rule_errors
):
    broken.add("watch")
    await duel.is_usable()
    await duel.gm.command("actor.update", {"id": duel.ada, "values": {"life": 0}})
    assert not duel.gm.view["encounters"][duel.id]["ended"]
    assert take_rule_errors() == {"The course of duel failed; play goes on without it."}
    broken.clear()
    await duel.make("token.create", scene=duel.scene, name="Crow", x=1, y=1)
    assert duel.gm.view["encounters"][duel.id]["ended"]


async def test_a_command_that_would_bring_on_a_hooks_fault_is_refused(duel, monkeypatch):
    monkeypatch.setattr("tabard.rules.play.Play.finish", fragile("finish"))
    broken.add("finish")
    with raises_refusal("server_fault"):
        await duel.gm.command("actor.update", {"id": duel.ada, "values": {"life": 0}})
    await duel.is_usable()
    assert duel.sheet["values"]["life"] == 6


async def test_a_clock_whose_hook_fails_does_not_move(duel):
    broken.add("clock")
    with raises_refusal("server_fault"):
        await duel.gm.command("clock.advance", {"minutes": 5})
    await duel.is_usable()
    assert duel.gm.view["clock"] == {}
