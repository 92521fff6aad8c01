"""Tests preparation: what GMs do while nobody else is connected."""

from dataclasses import replace

import pytest

from tabard.engine import seq_ranges
from tabard.engine.folding import fold
from tabard.engine.seats import EVERYONE_SEAT
from tabard.engine.state import State
from tabard.geometry.regions import Region, union
from tabard.table.timeline.chapters import LONG_PAUSE_MS
from tabard.table.timeline.preparation import preparation_ranges
from tabard.testing import ANNE, ELOI, GM, SEATS
from tabard.testing.harness import SeededDice
from tabard_protocol import Refusal
from tabard_protocol.history import TimelineQuery
from tests.support.random_commands.generator import random_command
from tests.support.worlds.dungeon import DungeonWorld
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal
from tests.support.worlds.preparation import OTHERS, alone, everything, listed, story
from tests.support.worlds.replay import assert_steps_match_seeks, replayed_view


def spans(play):
    return seq_ranges.to_ranges(preparation_ranges(play.state))


def ambush(play):
    play.do(GM, "token.update", id=play.token(play.hall, "SLIP"), hidden=True)


def late_secret(play):
    note = play.do(GM, "note.create", name="Letter", text="SLIP", everyone=True)
    play.do(GM, "note.show", **note)
    play.do(GM, "note.update", **note, base="SLIP", text="[gm]SLIP[/gm]")


def wrong_scene(play):
    play.scene(name="SLIP")
    play.do(GM, "history.undo")


def rewound(play):
    before = play.state.seq
    play.scene(name="SLIP")
    play.do(GM, "history.rewind", seq=before)


def overnight(play):
    token, now = play.token(play.hall, "SLIP"), play.environment.now
    play.environment = replace(play.environment, now=lambda: now() + LONG_PAUSE_MS)
    play.do(GM, "chat.send", text="A new day")
    play.do(GM, "token.delete", id=token)


@pytest.mark.rule(26)
@pytest.mark.parametrize("slip", [ambush, late_secret, wrong_scene, rewound, overnight])
def test_a_slip_mended_with_nobody_watching_is_the_gms_alone_until_released(play, slip):
    first = play.state.seq + 1
    with alone(play):
        slip(play)
    last = play.state.seq
    assert "SLIP" not in everything(play, *OTHERS)
    play.do(GM, "chat.send", text="Good evening")
    assert "SLIP" not in everything(play, *OTHERS)
    assert "SLIP" in everything(play, GM)
    assert play.history_reader(GM).timeline(TimelineQuery()).prepared == ((first, last),)
    assert play.do(GM, "preparation.release", seq=first) == {"first": first, "last": last}
    assert "SLIP" in everything(play, ANNE)
    play.do(GM, "history.undo")
    assert "SLIP" not in everything(play, ANNE)


def test_the_same_slip_before_a_player_stays_open_to_one_who_missed_the_evening(play):
    ambush(play)
    assert (spans(play), "SLIP" in everything(play, ELOI)) == ([], True)


def test_others_get_each_message_at_its_moment_and_the_net_result_at_the_end():
    play = InMemoryWorld(faces=[20])
    play.token(play.scene(), "Orc")
    first = play.state.seq + 1
    with alone(play):
        crypt = play.scene(name="Crypt")
        play.do(GM, "chat.send", text="/r 1d20 # See you on Friday")
        play.do(GM, "token.update", id=play.token(crypt, "Draft"), name="Statue")
    said, last = first + 2, play.state.seq
    assert listed(play, ANNE, first=first) == [
        (last, "Prepared by the GM: Crypt, Hall and 2 more"),
        (said, "Roll"),
    ]
    assert [seq for seq, _ in listed(play, ANNE, text="statue")] == [last]
    then, before = replayed_view(play, ANNE, said), replayed_view(play, ANNE, first - 1)
    assert (len(then.pop("messages")), before.pop("messages")) == (1, {})
    assert then == before
    assert replayed_view(play, ANNE, last) == play.view(ANNE)
    marks = play.history_reader(ANNE).timeline(TimelineQuery(first=first)).landmarks
    assert [(mark.seq, mark.kind) for mark in marks] == [(said, "critical"), (last, "scene")]
    assert "See you on Friday" in story(play, EVERYONE_SEAT)


def test_a_recap_has_a_handout_as_the_preparation_left_it(play):
    with alone(play):
        note = play.do(GM, "note.create", name="Letter", text="Come. A trap.", everyone=True)
        play.do(GM, "note.show", **note)
        play.do(GM, "note.update", **note, base="Come. A trap.", text="Come. [gm]A trap.[/gm]")
    assert story(play, ANNE).endswith("**Handout: Letter**\n\n- Come.\n")


def test_the_steps_of_an_encounter_that_has_begun_are_play_and_its_set_up_is_not(game):
    with alone(game):
        first = game.state.seq + 1
        game.do(GM, "token.update", id=game.token(game.map, "SLIP"), hidden=True)
        game.begin()
        begun = game.state.seq
        game.do(GM, "token.move", id=game.cur, x=4.5, y=1.5)
        game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
        played = game.state.seq
        late = game.place(game.actor("duellist", "SLIP"))
        game.do(GM, "encounter.join", id=game.encounter()["id"], tokens=[late], hidden=True)
        game.do(GM, "token.move", id=game.token(game.map, "SLIP"), x=9, y=9)
        game.do(GM, "history.rewind", seq=played)
    assert spans(game) == [(first, begun - 1), (played + 1, game.state.seq)]
    assert "SLIP" not in everything(game, ANNE)


def nudge(game):
    game.do(GM, "token.move", id=game.cur, x=4.5, y=1.5)


def condition(game):
    game.do(GM, "token.update", id=game.cur, conditions=["prone"])


def ending(game):
    game.do(GM, "encounter.end", id=game.encounter()["id"])


def trial_blow(game):
    lair = game.scene(active=False)
    sheets = [game.actor("duellist", name, items=[("blade", "Épée", {})]) for name in "AB"]
    first, second = (game.token(lair, actor=sheet) for sheet in sheets)
    game.strike(GM, first, second)


@pytest.mark.parametrize("meanwhile", [nudge, condition, ending, trial_blow])
def test_a_fight_that_was_left_open_does_not_split_a_preparation(game, meanwhile):
    game.begin()
    with alone(game):
        first, slip = game.state.seq + 1, game.token(game.map, "SLIP")
        note = game.do(GM, "note.create", name="Letter", text="SLIP", everyone=True)
        meanwhile(game)
        game.do(GM, "token.update", id=slip, hidden=True)
        game.do(GM, "note.update", **note, base="SLIP", text="[gm]SLIP[/gm]")
    assert spans(game) == [(first, game.state.seq)]
    assert "SLIP" not in everything(game, *OTHERS)


def test_a_fight_that_was_left_overnight_resumes_with_an_answer_and_not_with_a_move(game):
    game.begin()
    now = game.environment.now
    game.environment = replace(game.environment, now=lambda: now() + LONG_PAUSE_MS)
    with alone(game):
        nudge(game)
        nudged = game.state.seq
        game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
        condition(game)
    assert spans(game) == [(nudged, nudged)]


def test_a_fight_tried_out_on_a_scene_that_is_not_shown_is_preparation(game):
    with alone(game):
        first, slip = game.state.seq + 1, game.token(game.map, "SLIP")
        lair = game.scene(active=False)
        foes = [game.token(lair, actor=game.actor("duellist", name)) for name in "AB"]
        game.do(GM, "encounter.create", scene=lair, kind="duel", tokens=foes)
        game.next()
        game.do(GM, "token.delete", id=slip)
    assert spans(game) == [(first, game.state.seq)]


def explored(play, *points):
    ground = union(
        Region.from_shape(patch["area"]) for patch in play.view(ANNE)["explored"].values()
    )
    return [ground.contains(*point) for point in points]


def test_a_preparation_explores_only_what_it_leaves_in_sight():
    play, west, east = DungeonWorld(), (2, 2), (15, 4.5)
    with alone(play):
        play.open()
        play.open(state="closed")
        assert explored(play, west, east) == [True, False]
        play.move(GM, play.hero, 18, 8)
        play.move(GM, play.hero, 2, 2)
        assert explored(play, west, east) == [True, False]
        play.move(GM, play.hero, 18, 8)
        play.move(GM, play.orc, 17, 8)
        assert [event.name for event in play.log[-1].events] == ["token.moved"]
    play.move(GM, play.hero, 2, 2)
    with alone(play):
        play.move(GM, play.hero, 3, 3)
        play.move(GM, play.hero, 4, 4)
    assert explored(play, west, east) == [True, True]


@pytest.mark.parametrize("exploration", [True, False])
def test_a_fighter_walked_through_the_dungeon_alone_shows_its_player_nothing(exploration):
    play = DungeonWorld(exploration=exploration)
    play.put("SLIP", 17, 8)
    fight = play.do(GM, "encounter.create", scene=play.map, kind="combat", tokens=[play.hero])
    play.do(GM, "encounter.next", **fight, turn=play.state.seq)
    with alone(play):
        play.move(GM, play.hero, 18, 8)
        play.move(GM, play.hero, 2, 2)
    assert (explored(play, (15, 4.5)), "SLIP" in everything(play, *OTHERS)) == ([False], False)


def test_a_players_own_entry_is_never_preparation(play):
    with alone(play):
        play.do(ANNE, "token.move", id=play.ada, x=2, y=2)
    assert spans(play) == []


def test_undoing_the_entries_that_open_and_close_a_stretch_leaves_it_as_it_is(play):
    with alone(play):
        first = play.state.seq + 1
        play.do(GM, "token.move", id=play.orc, x=6, y=6)
        ambush(play)
    play.do(ANNE, "token.move", id=play.ada, x=2, y=2)
    play.do(ANNE, "history.undo")
    play.do(GM, "history.undo", seq=first)
    assert (play.at(play.ada), play.at(play.orc)) == ((1, 1), (5, 5))
    play.do(GM, "history.rewind", seq=1)
    assert spans(play) == [(first, first + 2)]


def test_a_batch_opens_one_stretch(play):
    rename = {"name": "token.update", "args": {"id": play.orc, "name": "Grok"}}
    with alone(play):
        play.do(GM, "batch", commands=[rename, rename])
    assert spans(play) == [(play.state.seq, play.state.seq)]


def test_a_refused_undo_names_no_step_of_a_preparation(play):
    play.do(ANNE, "token.update", id=play.ada, name="Ada II")
    with alone(play):
        play.do(GM, "token.update", id=play.ada, name="SLIP")
        play.do(GM, "token.update", id=play.ada, name="Ada III")
        play.do(GM, "token.move", id=play.orc, x=6, y=6)
    with raises_refusal("undo_conflict_unseen"):
        play.do(ANNE, "history.undo")


def test_releasing_while_still_alone_opens_nothing_that_comes_after(play):
    with alone(play):
        play.do(GM, "token.move", id=play.orc, x=6, y=6)
        play.do(GM, "preparation.release", seq=play.state.seq)
        first = play.state.seq
        ambush(play)
    assert spans(play) == [(first, play.state.seq)]
    with raises_refusal("stretch_not_found"):
        play.do(GM, "preparation.release", seq=first - 1)


def test_a_player_invited_during_a_preparation_gets_their_whisper_and_no_older_secret(hero):
    hero.actor("character", "SLIP", owner=ELOI, traits={"sharing": "team"})
    with alone(hero):
        hero.do(GM, "team.join", seat=ELOI.id, team="foes")
        newcomer = replace(ANNE, since=hero.state.seq)
        hero.do(GM, "chat.send", text="/w Anne Welcome")
        hero.do(GM, "chat.send", text="Soon")
    told = everything(hero, newcomer)
    assert ("SLIP" in told, "Welcome" in story(hero, newcomer)) == (False, True)


def as_stored_by_the_first_release(play):
    """Its `chapter.end` did not promise that attendance would be recorded."""
    play.state = State()
    for entry in play.log:
        for change in entry.changes:
            for fields in filter(None, (change.before, change.after)):
                fields.pop("attendance_recorded", None)
        play.past.states[entry.seq] = play.state = fold(play.rules, play.state, entry)


def test_in_a_world_stored_before_what_lies_between_chapters_is_preparation(play):
    play.do(GM, "token.update", id=play.token(play.hall, "Seen"), hidden=True)
    play.do(GM, "chapter.end")
    first = play.state.seq + 1
    ambush(play)
    play.do(GM, "chapter.start")
    assert spans(play) == []
    as_stored_by_the_first_release(play)
    told = everything(play, *OTHERS)
    assert (spans(play), "SLIP" in told, "Seen" in told) == ([(first, first + 1)], False, True)
    play.do(GM, "preparation.release", seq=first)
    assert "SLIP" in everything(play, ANNE)


def test_an_older_worlds_last_interlude_goes_on_until_somebody_watches(play):
    play.do(GM, "chapter.end")
    first, slip = play.state.seq + 1, play.token(play.hall, "SLIP")
    as_stored_by_the_first_release(play)
    with alone(play):
        play.do(GM, "chapter.start")
        play.do(GM, "token.delete", id=slip)
    play.do(GM, "token.move", id=play.orc, x=6, y=6)
    play.do(GM, "token.move", id=play.orc, x=7, y=7)
    assert spans(play) == [(first, first + 2)]


@pytest.mark.rule(25)
@pytest.mark.parametrize("seed", range(3))
def test_steps_pass_through_the_views_that_seeking_gives_whatever_is_prepared_or_withheld(seed):
    play, rng = InMemoryWorld(seed=seed), SeededDice(seed)
    while play.state.seq < 90:
        play.unwatched = play.state.seq // 15 % 2 == 1
        seat, name, args = random_command(rng, play.view(GM), list(SEATS))
        try:
            play.do(GM if play.unwatched else seat, name, **args)
        except Refusal:
            continue
    first, last = max(spans(play), key=lambda span: span[1] - span[0])
    assert last - first > 2
    play.do(GM, "history.withhold", first=max(first - 2, 1), last=first + 1)
    for seat in (*OTHERS, replace(ELOI, since=first + 2)):
        assert_steps_match_seeks(play, seat)
