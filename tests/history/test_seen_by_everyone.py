"""Tests what "everyone" saw: in a recap, in the printed log, and before a player was invited."""

from dataclasses import replace

import pytest

from tabard.engine.chat_messages import Message
from tabard.engine.folding import fold
from tabard.engine.seats import EVERYONE_SEAT, READER_COMMON, Seat
from tabard.engine.state import State
from tabard.geometry.regions import Region, union
from tabard.recaps import RecapOptions, build_recap
from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tabard_protocol.history import EntriesQuery, StepsQuery, TimelineQuery
from tests.support.worlds.replay import assert_steps_match_seeks

EAST, WEST = (15, 5), (2, 5)


@pytest.fixture
def split(game):
    """A wall at x = 10. Éloi's Bo is west of it; Anne's Ada and the GM's Cur are east."""
    game.do(GM, "wall.create", scene=game.map, x1=10, y1=-1, x2=10, y2=41)
    game.do(GM, "token.update", id=game.cur, hidden=True)
    game.do(GM, "tokens.move", moves=[at(game.ada, 12), at(game.cur, 13)])
    game.do(GM, "scene.update", id=game.map, vision=True)
    game.do(GM, "token.update", id=game.cur, hidden=False)
    game.split = game.state.seq
    return game


def at(token, x):
    return {"id": token, "x": x, "y": 1.5}


def latecomer(game):
    game.do(GM, "chat.send", text="Welcome")
    return Seat("seat-late", "player", "Late", "#ffffff", since=game.state.seq)


def told(game, seat):
    """All that the seat can get of the past since the party split."""
    reader, first = game.history_reader(seat), game.split
    views = [reader.view(reader.state_at(seq)) for seq in range(first, game.state.seq + 1)]
    steps = reader.steps(StepsQuery(after=first))
    listed = reader.entries(EntriesQuery(first=first))
    return repr([views, steps, listed, reader.timeline(TimelineQuery()), story(game, seat)])


def story(game, seat=EVERYONE_SEAT):
    return build_recap(
        game.history_reader(seat), "World", RecapOptions(None, "md", "en"), lambda _: None
    ).text


def knows(game, seat, point):
    patches = game.view(seat)["explored"].values()
    return union(Region.from_shape(patch["area"]) for patch in patches).contains(*point)


def as_stored_by_the_first_release(game):
    """Ages the cards: a body was the spectators' version, and none was for `READER_COMMON`."""

    def aged(message):
        versions = [version for version in message.versions if "crowd" not in version.readers]
        for_spectators = (
            message.view_for(SPECTATOR.audience)
            if message.is_visible_to(SPECTATOR.audience)
            else None
        )
        if for_spectators and for_spectators != message.body:
            same = [s.id for s in (ANNE, ELOI) if message.view_for(s.audience) == message.body]
            versions += [{"readers": same, "card": message.body.card}] * bool(same)
        readers = [reader for reader in message.readers if reader != READER_COMMON]
        return Message(readers=readers, body=for_spectators or message.body, versions=versions)

    game.state = State()
    for place, entry in enumerate(game.log):
        game.log[place] = replace(entry, messages=tuple(map(aged, entry.messages)))
        game.past.states[entry.seq] = game.state = fold(game.rules, game.state, game.log[place])


@pytest.mark.rule(25)
@pytest.mark.parametrize("old", [False, True])
def test_what_one_of_two_players_saw_is_not_told_to_everyone_nor_to_a_latecomer(split, old):
    split.strike(ANNE, split.ada, split.cur, [6])
    split.begin()
    if old:
        as_stored_by_the_first_release(split)
    late = latecomer(split)
    assert "Cur" in story(split, ANNE)
    assert "Cur" in story(split, SPECTATOR)
    assert "Cur" in {token["name"] for token in split.view(SPECTATOR)["tokens"].values()}
    assert "Round 1" in story(split)
    assert "Cur" not in told(split, EVERYONE_SEAT)
    # They share no team's sight, having no token.
    assert "Cur" not in told(split, late)


@pytest.mark.parametrize("old", [False, True])
def test_a_card_that_all_read_names_for_everyone_only_whom_they_all_saw(split, old):
    split.do(GM, "tokens.move", moves=[at(split.ada, 8), at(split.cur, 40)])
    split.do(GM, "token.update", id=split.bo, sight=10)
    split.do(GM, "token.move", id=split.cur, x=8, y=30)
    split.strike(GM, split.cur, split.ada, [6])
    if old:
        as_stored_by_the_first_release(split)
    assert ["Cur" in split.read(seat)[0] for seat in (ANNE, SPECTATOR, ELOI)] == [True, True, False]
    assert "Cur" not in told(split, EVERYONE_SEAT)
    assert ("Someone unseen strikes Ada" in story(split)) == (not old)


def test_a_latecomers_live_chat_has_the_card_that_everyone_read(game):
    game.strike(GM, game.cur, game.ada, [6])
    assert game.cards(latecomer(game)) == game.cards(EVERYONE_SEAT) != []


AWAY = {
    "has no token": lambda game: game.do(GM, "token.delete", id=game.bo),
    "has a hidden token": lambda game: game.do(GM, "token.update", id=game.bo, hidden=True),
    "has lent it": lambda game: game.do(GM, "seat.lend", seat=ELOI.id, to=ANNE.id),
    "is on another scene": lambda game: game.do(
        GM, "scene.send", seats=[ELOI.id], scene=game.scene(active=False)
    ),
}


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("away", AWAY)
def test_a_player_who_is_away_takes_nothing_from_the_story(split, away, old):
    AWAY[away](split)
    split.strike(ANNE, split.ada, split.cur, [6])
    if old:
        as_stored_by_the_first_release(split)
    late = latecomer(split)
    assert "Cur" not in story(split, ELOI)
    assert "Ada strikes Cur" in story(split)
    assert "Ada strikes Cur" in story(split, late)
    assert split.cur in split.view(EVERYONE_SEAT)["tokens"]


def test_a_token_left_behind_a_wall_leaves_the_partys_actions_in_the_story_but_not_its_foe(split):
    split.strike(ANNE, split.ada, split.cur, [6])
    split.strike(GM, split.cur, split.ada, [6])
    split.do(ANNE, "chat.send", text="/r 1d20 # Listen", speaker=split.ada)
    split.begin()
    split.do(GM, "prompts.default", ids=[prompt["id"] for prompt in split.prompts()])
    late = latecomer(split)
    for seat in (EVERYONE_SEAT, ELOI, late):
        text = story(split, seat)
        assert all(part in text for part in ("Ada strikes someone unseen", "Round 1", "Listen"))
        assert "Someone unseen strikes Ada" in text
        assert "Cur" not in told(split, seat)
    assert split.view(ELOI)["tokens"].keys() == {split.bo}
    assert_steps_match_seeks(split, ELOI)


UNTOLD = {
    "is on another team": lambda game: game.do(GM, "team.join", seat=ANNE.id, team="foes"),
    "is hidden": lambda game: game.do(GM, "token.update", id=game.ada, hidden=True),
    "is the GM's": lambda game: game.do(GM, "token.update", id=game.ada, owner=None),
}


@pytest.mark.parametrize("why", UNTOLD)
def test_only_a_teammates_actions_are_told_through_a_wall(split, why):
    UNTOLD[why](split)
    split.strike(GM, split.ada, split.cur, [6])
    assert (split.cards(ELOI), "strikes" in story(split)) == ([], False)


def test_a_token_that_the_gm_carries_along_takes_nothing_from_the_story(split):
    split.do(GM, "token.move", **at(split.bo, 11))
    split.strike(GM, split.cur, split.ada, [6])
    assert all("Cur strikes Ada" in story(split, seat) for seat in (EVERYONE_SEAT, ELOI))


def test_shared_sight_shows_everyone_what_one_token_sees(split):
    split.settings(shared_sight=True)
    split.strike(ANNE, split.ada, split.cur, [6])
    assert "Ada strikes Cur" in story(split)


def test_with_no_player_on_a_scene_with_vision_everyone_sees_nothing_of_it(split):
    split.do(GM, "tokens.delete", ids=[split.ada, split.bo])
    view = split.view(EVERYONE_SEAT)
    assert (view["tokens"], view["sight"][split.map]["area"]) == ({}, [])


def test_ground_is_everyones_once_each_has_seen_it_even_at_different_times(split):
    assert [knows(split, EVERYONE_SEAT, point) for point in (WEST, EAST)] == [False, False]
    assert [knows(split, SPECTATOR, point) for point in (WEST, EAST)] == [True, True]
    split.do(GM, "token.move", **at(split.ada, 3))
    assert [knows(split, EVERYONE_SEAT, point) for point in (WEST, EAST)] == [True, False]
    split.do(GM, "token.move", **at(split.bo, 14))
    assert knows(split, EVERYONE_SEAT, EAST)


def test_ground_is_judged_by_those_who_were_there_when_it_was_seen(split):
    split.do(GM, "token.move", **at(split.ada, 3))
    split.do(GM, "token.delete", id=split.bo)
    assert not knows(split, EVERYONE_SEAT, EAST)
    split.do(GM, "fog.reset", scene=split.map)
    split.do(GM, "token.move", **at(split.ada, 14))
    split.token(split.map, "Bo again", 2, 2, owner=ELOI.id)
    assert knows(split, EVERYONE_SEAT, EAST)


def test_ground_stored_without_its_witnesses_needs_all_who_had_explored_the_scene(split):
    split.do(GM, "token.move", **at(split.ada, 3))
    patches = split.state.records("explored")
    for id, patch in patches.items():
        patches = patches.insert(id, patch.model_copy(update={"witnesses": None}))
    split.state = split.state.with_collections({"explored": patches})
    assert [knows(split, EVERYONE_SEAT, point) for point in (WEST, EAST)] == [True, False]


@pytest.mark.parametrize(("sharing", "skill"), [("all", "5"), ("team", "?"), ("owner", "?")])
def test_a_lone_players_numbers_are_not_everyones(game, sharing, skill):
    """A latecomer reads that version, whatever team they join."""
    game.do(GM, "token.delete", id=game.bo)
    game.do(GM, "actor.update", id=game.view(GM)["tokens"][game.ada]["actor"], sharing=sharing)
    game.strike(ANNE, game.ada, game.cur, [6])
    assert "skill 5" in game.read(ANNE)[1]
    assert game.read(EVERYONE_SEAT)[1] == f"Margin ? | die 6 | skill {skill} | guard ?"
