"""Tests whole mass battles of Étoiles Lointaines, random ones and the demo's."""

import random
from contextlib import suppress

import pytest

from tabard.testing import ANNE, ELOI, GM, SEATS, SPECTATOR, DeltaChecker
from tabard_protocol import Refusal
from tests.support.systems.etoiles import EtoilesGame, MassBattleGame

CHARGE = {"commit": {"others": "attack"}, "commando": {"attempt": "try"}}


def records(game, collection):
    return sorted(game.state.records(collection).values(), key=lambda record: record.id)


def step(game, answers=CHARGE):
    """Answer a prompt, or else press the button. Whether the battle goes on."""
    (battle,) = records(game, "encounters")
    if battle.ended:
        return False
    if prompts := sorted(records(game, "prompts"), key=lambda prompt: prompt.order):
        game.do(GM, "prompt.answer", id=prompts[0].id, values=answers.get(prompts[0].step, {}))
    else:
        game.do(GM, "encounter.next", id=battle.id, turn=battle.turn)
    return True


class Chaos:
    """Random armies, random orders, and a GM who meddles."""

    def __init__(self, seed):
        self.random, self.war = random.Random(seed), MassBattleGame(seed=seed)
        war, pick = self.war, self.random.randint
        war.settings(npcs_answer=seed % 2 == 1, most_rounds=4)
        rebels = war.do(GM, "team.create", name="Rebels")["id"]
        self.teams = ["party", "foes", rebels]
        war.character("Nyx", ELOI, agility=3)
        leaders = [war.actor_of(war.character(f"Chief {n}", x=3.5 + n)) for n in range(3)]
        for enlist in war.blue, war.red:
            for n in range(pick(2, 4)):
                values = {"full_strength": pick(4, 12), "quality": pick(-1, 2), "reach": pick(1, 4)}
                values |= {"leader": self.random.choice([None, *leaders]), "move": pick(0, 6)}
                values |= {"sharing": self.random.choice(["all", "owner"])}
                enlist(f"Unit {n}", pick(0, 8) + 0.5, pick(0, 8) + 0.5, **values)
        if seed % 3 == 0:
            for unit in [war.zed, *(war.actor_of(unit) for unit in war.units[-2:])]:
                war.do(GM, "actor.update", id=unit, team=rebels)
        war.begin(show_strength=seed % 4 > 0)

    def act(self):
        """Whether the battle goes on."""
        luck = self.random.random()
        if luck < 0.5:
            others = self.random.choice(["hold", "attack", "attack"])
            return step(self.war, CHARGE | {"commit": {"others": others}})
        with suppress(Refusal):
            self._order() if luck < 0.8 else self._meddle()
        return True

    def _any(self, collection):
        return self.random.choice(
            [record.id for record in records(self.war, collection)] or ["none"]
        )

    def _point(self):
        return {"x": self.random.uniform(-3, 15), "y": self.random.uniform(-3, 15)}

    def _order(self):
        war, choice = self.war, self.random.choice
        kind = choice(["attack", "move", "hold"])
        aim = {"attack": {"target": choice(war.units)}, "move": {"at": self._point()}}.get(kind, {})
        war.take(choice([GM, GM, ANNE]), f"order_{kind}", [choice(war.units)], **aim)

    def _meddle(self):
        war, choice = self.war, self.random.choice
        token, actor, combatant = map(self._any, ("tokens", "actors", "combatants"))

        def do(command, **args):
            return lambda: war.do(GM, command, **args)

        def reinforce():
            late = choice([war.blue, war.red])("Late", 4.5, 4.5)
            war.do(GM, "encounter.join", id=war.battle, tokens=[late], hidden=choice([True, False]))

        meddlings = [
            do("token.delete", id=token),
            do("token.move", id=token, **self._point()),
            do("token.update", id=token, hidden=True),
            do("token.update", id=token, size=choice([0.5, 2])),
            do("token.update", id=token, actor=actor, linked=choice([True, False])),
            do("actor.delete", id=actor),
            do("actor.update", id=actor, team=choice(self.teams)),
            do("actor.update", id=actor, values=choice([{"pv": 0}, {"strength": 0}])),
            do("team.delete", id=self.teams[-1]),
            do("team.join", seat=ANNE.id, team=choice(self.teams)),
            do("combatants.update", ids=[combatant], **{choice(["out", "hidden"]): True}),
            do("combatants.remove", ids=[combatant]),
            do("scene.activate", id=choice([None, war.map, war.map])),
            reinforce,
            lambda: war.rule("swap_initiative"),
            lambda: war.rule("modify_side", side=choice(self.teams), lasting=False),
            lambda: war.take(GM, "name_winner", [choice(war.units)]),
        ]
        choice(meddlings)()


@pytest.mark.parametrize("seed", range(4))
def test_a_random_battle_ends_and_is_the_same_when_reloaded_after_each_command(seed):
    watched, reloaded = Chaos(seed), Chaos(seed)
    watching = DeltaChecker(watched.war, (GM, ANNE, SPECTATOR))
    while watched.act():
        watching.check()
        reloaded.act()
        reloaded.war.reload()
        assert len(watched.war.log) < 300
    assert [entry.events for entry in watched.war.log] == [
        entry.events for entry in reloaded.war.log
    ]
    assert all(watched.war.view(seat) == reloaded.war.view(seat) for seat in SEATS)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_demo_is_one_click_from_its_first_round(language):
    game = EtoilesGame(scene=False)
    game.build(game.system.demos[0], language)
    assert (game.encounter()["round"], len(game.view(GM)["combatants"])) == (0, 20)
    assert (len(game.view(GM)["messages"]), game.view(ANNE)["messages"]) == (1, {})
    game.next(faces=[])
    mine = [sum(c["mine"] for c in game.view(s)["combatants"].values()) for s in (ANNE, ELOI)]
    assert mine == [10, 3]


def test_the_demos_armies_meet_in_round_two_and_fight_to_a_rout():
    game = EtoilesGame(scene=False, seed=1)
    game.build(game.system.demos[0])
    while step(game):
        pass
    for seat in SEATS:
        game.format_all_phrases(game.view(seat))
    titles = [game.word(card["title"]) for card in game.cards(SPECTATOR)]
    assert next(title for title in titles if "engagements" in title) == "Round 2: engagements"
    assert "Duel: Ilyan Vesk against Karg the Breaker" in titles
    assert game.read(SPECTATOR)[1] == "A side has no unit standing."
    assert 5 <= game.encounter()["round"] <= 7


def test_forty_units_a_side_take_one_order_and_fight_to_the_end():
    war = MassBattleGame()
    armies = []
    for name, team, left in ("Guards", "party", 20), ("Ghouls", "foes", 30):
        model = war.actor("unit", name, traits={"team": team}, full_strength=3, reach=2)
        cells = [{"x": left + n % 4 + 0.5, "y": 10 + n // 4 + 0.5} for n in range(40)]
        tokens = [
            {"scene": war.map, "name": name, "actor": model, "linked": False} | at for at in cells
        ]
        armies.append(war.do(GM, "tokens.create", tokens=tokens)["ids"])
    war.units = armies[0] + armies[1]
    war.begin()
    war.next(faces=[1, 6])
    before = [war.at(unit) for unit in armies[0]]
    war.take(ANNE, "order_move", armies[0], at={"x": 25, "y": 15})
    war.answer(ANNE), war.answer(GM)
    assert [war.at(unit) for unit in armies[0]] == [(x + 3, y) for x, y in before]
    while step(war):
        pass
    assert len({war.at(unit) for unit in war.units}) == 80
    chart = war.encounter(SPECTATOR)["chart"]
    assert [series["points"][0] for series in chart["series"]] == [120, 120]
    assert war.read(SPECTATOR)[0].startswith("Victory")
