"""Tests creating, editing and reading sheets."""

import pytest

from tabard.rules import Act, Item, Plan, Sheet, System, action, forms
from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker, Game
from tests.support.worlds.in_memory import raises_refusal


def actor_of(game, token):
    return game.view(GM)["tokens"][token]["actor"]


def bars(game, token, seat=GM):
    return [(bar["value"], bar["max"]) for bar in game.view(seat)["tokens"][token]["bars"]]


def test_a_new_sheet_has_its_defaults_its_derived_values_and_full_bars(game):
    assert game.sheet(game.ada) == {
        "skill": 5, "guard": 0, "life": 10, "fame": 0, "second": None, "most": 10
    }  # fmt: skip
    assert bars(game, game.ada) == [(10, 10)]


def test_a_wound_is_kept_when_the_maximum_changes(game):
    game.edit(game.ada, life=7)
    game.edit(game.ada, ANNE, skill=6)
    assert bars(game, game.ada) == [(9, 12)]


def test_a_bar_changed_on_the_token_changes_the_sheet_within_its_limits(game):
    (bar,) = game.view(ANNE)["tokens"][game.ada]["bars"]
    game.do(ANNE, "token.update", id=game.ada, bars=[bar | {"value": 4}])
    assert game.sheet(game.ada)["life"] == 4
    with raises_refusal("argument_too_large", field="life", limit=99):
        game.do(ANNE, "token.update", id=game.ada, bars=[bar | {"value": 400}])


def test_a_status_comes_and_goes_with_the_sheet_and_leaves_other_conditions(game):
    game.do(GM, "token.update", id=game.cur, conditions=["prone"])
    game.edit(game.cur, life=0)
    assert game.view(SPECTATOR)["tokens"][game.cur]["conditions"] == ["prone", "dead"]
    game.edit(game.cur, life=1)
    assert game.view(SPECTATOR)["tokens"][game.cur]["conditions"] == ["prone"]


def test_ten_thieves_each_have_their_own_wounds_and_their_sheets_go_with_them(game):
    thief = game.actor("duellist", "Thief")
    ids = game.do(GM, "actor.place", id=thief, scene=game.map, x=3.5, y=1.5, count=10)["ids"]
    game.edit(ids[2], life=1)
    tokens = game.view(GM)["tokens"]
    assert [tokens[id]["name"] for id in ids] == [f"Thief {n}" for n in range(1, 11)]
    assert len({(token["x"], token["y"]) for token in tokens.values()}) == 13
    assert [game.sheet(id)["life"] for id in (thief, *ids[:4])] == [6, 6, 6, 1, 6]
    game.do(GM, "tokens.delete", ids=ids)
    assert len(game.view(GM)["actors"]) == 4


def test_linked_tokens_share_one_sheet_and_follow_its_name_unless_they_have_their_own(game):
    cur = actor_of(game, game.cur)
    masked = game.place(cur, 9.5, name="Stranger")
    game.edit(masked, life=2)
    game.do(GM, "actor.update", id=cur, name="Dog", owner=ELOI.id)
    tokens = game.view(ELOI)["tokens"]
    assert [(tokens[id]["name"], tokens[id]["owner"]) for id in (game.cur, masked)] == [
        ("Dog", ELOI.id),
        ("Stranger", ELOI.id),
    ]
    assert bars(game, game.cur) == [(2, 6)]


def test_deleting_a_sheet_leaves_its_tokens_and_no_reference_to_it(game):
    cur = actor_of(game, game.cur)
    game.edit(game.ada, second=cur)
    game.do(GM, "actor.delete", id=cur)
    assert actor_of(game, game.cur) is None
    assert game.sheet(game.ada)["second"] is None


@pytest.mark.rule(10, 18)
def test_an_enemys_sheet_and_bars_are_seen_only_as_far_as_the_gm_allows(game):
    cur = actor_of(game, game.cur)
    assert cur not in repr(game.view(ANNE))
    assert bars(game, game.cur, ANNE) == []
    game.do(GM, "token.update", id=game.cur, bars_shown=True)
    assert bars(game, game.cur, ANNE) == [(6, 6)]
    assert cur not in repr(game.view(ANNE))
    game.do(GM, "actor.update", id=cur, sharing="all")
    assert game.sheet(game.cur, SPECTATOR)["guard"] == 1


@pytest.mark.rule(18)
def test_a_player_never_receives_the_gms_note_on_their_own_sheet(game):
    watching, ada = DeltaChecker(game), actor_of(game, game.ada)
    game.do(GM, "actor.update", id=ada, gm_notes="cursed", sharing="team")
    sent = watching.check()
    assert sent[GM] == [("patch", "actors", ada, {"gm_notes": "cursed"})]
    assert sent[ANNE] == sent[ELOI] == sent[SPECTATOR] == []
    assert game.view(ANNE)["actors"][ada]["gm_notes"] is None


@pytest.mark.rule(18)
def test_the_shared_copy_of_a_hidden_token_is_hidden_with_it(game):
    spy = game.actor("duellist", "Spy", traits={"sharing": "all"})
    watching = DeltaChecker(game)
    token = game.place(spy, name="Lurker", linked=False, hidden=True)
    assert watching.check()[ANNE] == []
    game.do(GM, "token.update", id=token, hidden=False)
    assert [op[:2] for op in watching.check()[ANNE]] == [("put", "tokens"), ("put", "actors")]


def test_teammates_read_each_others_sheets_until_they_are_on_opposite_sides(game):
    watching = DeltaChecker(game)
    assert game.sheet(game.ada, ELOI)["skill"] == 5
    with raises_refusal("not_owner", name="Ada"):
        game.edit(game.ada, ELOI, life=1)
    game.do(GM, "team.join", seat=ELOI.id, team="foes")
    watching.check()
    assert bars(game, game.ada, ELOI) == []
    with raises_refusal("actor_not_found"):
        game.edit(game.ada, ELOI, life=1)


def test_deleting_a_team_sends_its_players_and_sheets_back(game):
    team = game.do(GM, "team.create", name="Reds")["id"]
    game.do(GM, "team.join", seat=ELOI.id, team=team)
    game.do(GM, "actor.update", id=actor_of(game, game.cur), team=team, sharing="team")
    assert bars(game, game.cur, ELOI) == [(6, 6)]
    game.do(GM, "team.delete", id=team)
    assert game.view(ELOI)["members"][ELOI.id]["team"] == "party"
    assert game.view(GM)["actors"][actor_of(game, game.cur)]["team"] is None
    assert bars(game, game.cur, ELOI) == []
    with raises_refusal("team_fixed"):
        game.do(GM, "team.delete", id="party")


def test_team_talk_reaches_the_team_and_the_gms_alone(game):
    game.do(ANNE, "chat.send", text="/t together")
    game.do(GM, "team.join", seat=ELOI.id, team="foes")
    game.do(ANNE, "chat.send", text="/équipe apart")
    heard = {
        s: [m["text"] for m in game.view(s)["messages"].values()] for s in (GM, ELOI, SPECTATOR)
    }
    assert heard == {GM: ["together", "apart"], ELOI: ["together"], SPECTATOR: []}


def test_a_lent_seat_is_played_by_another_until_the_loan_ends(game):
    game.do(GM, "seat.lend", seat=ANNE.id, to=ELOI.id)
    game.do(ELOI, "token.move", id=game.ada, x=5.5, y=5.5)
    game.edit(game.ada, ELOI, life=3)
    game.strike(GM, game.cur, game.ada, [1, 1])
    assert [prompt["name"] for prompt in game.prompts(ELOI)] == ["Ada"]
    game.do(GM, "seat.lend", seat=ANNE.id, to=None)
    assert game.prompts(ELOI) == []
    with raises_refusal("not_owner"):
        game.do(ELOI, "token.move", id=game.ada, x=1.5, y=1.5)
    with raises_refusal("player_needed"):
        game.do(GM, "seat.lend", seat=ANNE.id, to=SPECTATOR.id)


def test_a_player_makes_their_own_sheet(game):
    id = game.do(ANNE, "actor.create", kind="duellist", name="Eve")["id"]
    assert game.view(ANNE)["actors"][id]["owner"] == ANNE.id


@pytest.mark.parametrize(
    ("args", "code", "values"),
    [
        ({"values": {"skill": 7}}, "argument_too_large", {"field": "skill", "limit": 6}),
        ({"values": {"skill": "3"}}, "argument_type", {"field": "skill"}),
        ({"values": {"skill": float("nan")}}, "argument_not_finite", {"field": "values.skill"}),
        ({"values": {"skill": []}}, "argument_type", {"field": "values.skill"}),
        ({"values": {"most": 3}}, "argument_unknown", {"field": "most"}),
        ({"values": {"second": "nobody"}}, "actor_not_found", {}),
        ({"values": {"fame": 3}}, "gm_only", {}),
        ({"gm_notes": ""}, "gm_only", {}),
        ({"owner": ELOI.id}, "gm_only", {}),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(game, args, code, values):
    with raises_refusal(code, **values):
        game.do(ANNE, "actor.update", id=actor_of(game, game.ada), **args)


def test_a_sheet_that_one_may_not_read_cannot_be_named_on_ones_own(game):
    with raises_refusal("actor_not_found"):
        game.edit(game.ada, ANNE, second=actor_of(game, game.cur))


def test_items_are_added_edited_and_removed_and_a_bad_formula_is_refused(game):
    ada = actor_of(game, game.ada)
    id = game.do(ANNE, "item.add", actor=ada, kind="blade", name="Dague")["id"]
    game.do(ANNE, "item.update", actor=ada, id=id, name="Stylet", values={"damage": "1d6+@skill"})
    assert game.item(ada, "Stylet")["values"] == {"damage": "1d6+@skill"}
    with raises_refusal("dice_unfinished"):
        game.do(ANNE, "item.update", actor=ada, id=id, values={"damage": "1d6+"})
    game.do(ANNE, "item.remove", actor=ada, id=id)
    with raises_refusal("item_not_found"):
        game.do(ANNE, "item.remove", actor=ada, id=id)


def test_a_roll_reads_the_speakers_sheet_by_key_or_by_label(game):
    result = game.do(ANNE, "chat.send", text="/r @skill * 100 + @most + @LIFE", speaker=game.ada)
    assert result["total"] == 520


def test_a_player_cannot_name_an_enemy_on_their_own_sheet_even_one_that_they_read(game):
    cur = actor_of(game, game.cur)
    game.do(GM, "actor.update", id=cur, sharing="all")
    with raises_refusal("not_owner", name="Cur"):
        game.edit(game.ada, ANNE, second=cur)
    game.edit(game.ada, ANNE, second=actor_of(game, game.bo))


class Sleeper(Sheet):
    key = "sleeper"

    asleep: bool = forms.switch(gm_only=True)

    def statuses(self):
        return ["asleep"] if self.asleep else []


@action("wake", sheets=(Sleeper,))
def wake(act: Act):
    if not act.subject.sheet.asleep:
        raise act.refusal("awake")
    return Plan()


def test_a_condition_set_on_a_token_throws_the_sheets_switch_and_so_brings_its_actions():
    words = {"refusal.awake": ("Awake", "Debout")}
    game = Game(System(1, words, (Sleeper,), (wake,), moot=("awake",)))
    ada = game.place(game.actor("sleeper", "Ada", owner=ANNE))
    assert game.offers(ANNE, ada) == []
    game.do(GM, "token.update", id=ada, conditions=["asleep", "prone"])
    assert (game.sheet(ada)["asleep"], len(game.offers(ANNE, ada))) == (True, 1)
    with raises_refusal("gm_only"):
        game.do(ANNE, "token.update", id=ada, conditions=[])
    game.do(GM, "token.update", id=ada, conditions=["prone"])
    assert game.sheet(ada)["asleep"] is False
    game.do(GM, "history.undo")
    assert game.sheet(ada)["asleep"] is True
    assert game.view(GM)["tokens"][ada]["conditions"] == ["asleep", "prone"]


class Curse(Item):
    key = "curse"
    gm_only = True


class Accursed(Sheet):
    key = "accursed"
    item_kinds = (Curse,)


def test_a_kind_of_line_that_is_the_gms_is_out_of_its_bearers_hands():
    game = Game(System(1, sheets=(Accursed,)))
    ada = game.actor("accursed", "Ada", owner=ANNE)
    curse = game.do(GM, "item.add", actor=ada, kind="curse", name="Warts")
    for verb, args in ("add", {"kind": "curse", "name": "X"}), ("update", curse), ("remove", curse):
        with raises_refusal("gm_only"):
            game.do(ANNE, f"item.{verb}", actor=ada, **args)
    game.do(GM, "item.remove", actor=ada, **curse)
    assert game.view(ANNE)["actors"][ada]["items"] == []
