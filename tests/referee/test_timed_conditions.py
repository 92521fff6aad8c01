"""Tests when conditions that last some rounds end."""

import pytest

from tabard.testing import GM, DeltaChecker, Game


class Melee(Game):
    """A, B and C, who play in that order."""

    def __init__(self):
        super().__init__("generic")
        self.ids = {name: self.token(self.map, name, x + 0.5) for x, name in enumerate("ABC")}
        self.id = self.fight("combat", self.ids.values())
        for name, initiative in zip("ABC", (30, 20, 10), strict=True):
            self.change(name, initiative=initiative)

    def listed(self, name):
        rows = self.view(GM)["combatants"].values()
        return next(row["id"] for row in rows if row["token"] == self.ids[name])

    def change(self, name, **fields):
        self.do(GM, "combatants.update", ids=[self.listed(name)], **fields)

    def stun(self, names, rounds):
        marked = {"conditions": ["stunned"], "timers": {"stunned": rounds}}
        self.do(GM, "tokens.update", updates=[{"id": self.ids[name]} | marked for name in names])

    def stunned(self):
        tokens = self.view(GM)["tokens"].values()
        return "".join(sorted(token["name"] for token in tokens if token["conditions"]))

    def turns(self, count):
        """Who has each of the next turns, in capitals if they are stunned in it."""
        played = ""
        for _ in range(count):
            self.next()
            view = self.view(GM)
            row = next(row for row in view["combatants"].values() if row["current"])
            token = view["tokens"][row["token"]]
            played += token["name"] if token["conditions"] else token["name"].lower()
        return played


@pytest.fixture
def melee():
    """On B's turn of the first round."""
    melee = Melee()
    assert melee.turns(2) == "ab"
    return melee


@pytest.mark.parametrize(("rounds", "played"), [(0, "Cabcabc"), (1, "CAbcabc"), (2, "CABCAbc")])
def test_a_condition_ends_as_the_turn_on_which_it_was_given_comes_back(melee, rounds, played):
    checker = DeltaChecker(melee)
    melee.stun("ABC", rounds)
    melee.reload()
    assert melee.turns(7) == played
    checker.check()


def test_a_condition_given_before_the_fight_lasts_that_many_whole_rounds():
    melee = Melee()
    melee.stun("ABC", 1)
    assert melee.turns(5) == "ABCab"


@pytest.mark.parametrize("how", ["out", "removed", "deleted"])
def test_a_condition_ends_on_time_when_whoever_had_the_turn_no_longer_plays(melee, how):
    melee.stun("AC", 1)
    assert melee.turns(1) == "C"
    if how == "out":
        melee.change("B", out=True)
    elif how == "removed":
        melee.do(GM, "combatants.remove", ids=[melee.listed("B")])
    else:
        melee.do(GM, "token.delete", id=melee.ids["B"])
    assert melee.turns(3) == "Aca"


def test_a_condition_given_on_the_last_turn_ends_with_the_round_if_that_turn_never_comes(melee):
    melee.turns(1)
    melee.stun("AB", 1)
    assert melee.turns(1) == "A"
    melee.change("C", out=True)
    assert melee.turns(3) == "Bab"


def test_a_second_turn_in_the_same_round_counts_no_round(melee):
    melee.stun("A", 1)
    melee.turns(1)
    melee.do(GM, "combatant.call", id=melee.listed("B"))
    assert melee.stunned() == "A"
    assert melee.turns(2) == "cA"
    melee.do(GM, "combatant.call", id=melee.listed("B"))
    assert melee.stunned() == ""


def test_skipping_whole_rounds_counts_each_once(melee):
    melee.stun("C", 2)
    left = []
    for _ in range(3):
        melee.next(whole_phase=True)
        left.append(melee.view(GM)["tokens"][melee.ids["C"]]["timers"])
    assert left == [{"stunned": 2}, {"stunned": 1}, {}]


def test_a_newcomers_condition_counts_from_the_turn_on_which_they_join(melee):
    melee.ids["D"] = melee.token(melee.map, "D", conditions=["stunned"], timers={"stunned": 1})
    melee.do(GM, "encounter.join", [1], id=melee.id, tokens=[melee.ids["D"]])
    assert melee.turns(6) == "cDabcd"


def test_undoing_the_turn_that_ended_a_condition_brings_it_back_with_its_timer(melee):
    melee.stun("AC", 1)
    assert (melee.turns(3), melee.stunned()) == ("CAb", "")
    melee.do(GM, "history.undo")
    assert melee.stunned() == "AC"
    assert (melee.turns(1), melee.stunned()) == ("b", "")


def test_a_timer_stored_without_its_start_lasts_through_the_round_and_then_its_rounds(melee):
    melee.stun("C", 1)
    tokens, id = melee.state.records("tokens"), melee.ids["C"]
    stored = tokens[id].model_copy(update={"timer_starts": {}})
    melee.state = melee.state.with_collections({"tokens": tokens.insert(id, stored)})
    assert melee.turns(7) == "CabCabc"


def test_without_turns_a_condition_ends_as_its_phase_comes_back():
    game = Game("starwars")
    tokens = [game.place(game.actor("character", name)) for name in "AB"]
    game.fight("combat", tokens)
    game.next(), game.next()
    game.do(GM, "token.update", id=tokens[0], conditions=["prone"], timers={"prone": 1})
    worn = []
    for _ in range(4):
        game.next()
        worn.append((game.encounter()["phase"], bool(game.conditions(tokens[0]))))
    assert worn == [("melee", True), ("movement", True), ("powers", True), ("projectiles", False)]


def test_a_timed_condition_that_is_also_a_switch_of_the_sheet_ends():
    game = Game("systotem")
    ada, bo = (
        game.place(game.actor("character", name), x) for name, x in [("Ada", 1.5), ("Bo", 3.5)]
    )
    game.fight("combat", [ada, bo])
    game.next()
    game.do(GM, "token.update", id=bo, conditions=["knocked_out"], timers={"knocked_out": 0})
    assert game.sheet(bo)["knocked_out"]
    while game.encounter()["round"] == 1:
        game.next()
    assert (game.conditions(bo), game.sheet(bo)["knocked_out"]) == ([], False)
