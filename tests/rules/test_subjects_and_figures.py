"""Tests how a rule finds its subjects again, and declares its figures."""

from tabard.rules import Act, SubjectRef, World, figure, word
from tabard.systems.generic import SYSTEM, Character
from tabard.testing import GM, Game


def world(game):
    return World(SYSTEM, game.state)


def test_fighters_of_a_kind_leave_out_a_token_that_has_no_sheet():
    game = Game("generic")
    ada, crate = game.place(game.actor("character", "Ada")), game.token(game.map, "Crate", 3.5, 1.5)
    id = game.fight("combat", [ada, crate])
    encounter = world(game).encounter(id)
    assert [who.name for who in world(game).fighters(encounter)] == ["Ada", "Crate"]
    assert [who.name for who in world(game).fighters(encounter, Character)] == ["Ada"]


def test_a_subject_has_the_conditions_of_its_token_and_none_without_one():
    game = Game("generic")
    token = game.place(game.actor("character", "Ada"))
    game.do(GM, "token.update", id=token, conditions=["poisoned"])
    ada = world(game).token_subject(token)
    assert (ada.has_condition("poisoned"), ada.has_condition("dead")) == (True, False)
    assert not world(game).without_token(ada).has_condition("poisoned")


def test_a_reference_finds_the_same_token_then_the_actor_then_nobody():
    game = Game("generic")
    actor = game.actor("character", "Ada")
    first, second = game.place(actor), game.place(actor, x=3.5)
    reference = SubjectRef.of(world(game).token_subject(second))
    assert reference.find(world(game)).token_id == second
    game.do(GM, "token.delete", id=second)
    assert reference.find(world(game)).token_id == first
    game.do(GM, "actor.delete", id=actor)
    assert reference.find(world(game)) is None


def test_a_declared_figure_keeps_its_label_and_sign_and_takes_the_gms_value():
    cover = figure("cover", -2, signed=True)
    assert (cover.value, cover.secret) == (-2, ())
    act = Act(world(Game("generic")), overrides={"cover": 1})
    declared = act.declare(cover)
    assert (declared.value, declared.label, declared.signed) == (1, word("figure.cover"), True)
    assert act.figures == {"cover": declared}
