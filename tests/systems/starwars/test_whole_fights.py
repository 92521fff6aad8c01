"""Tests that the demo and random fights, with a GM who meddles, are played to their end."""

import random
from contextlib import suppress

import pytest

from tabard.rules import World
from tabard.testing import ANNE, ELOI, GM, SEATS, SPECTATOR, DeltaChecker
from tabard_protocol import Refusal
from tests.support.systems.starwars import CHARACTERISTICS, StarWarsGame, gun, skill

SEEDS = (1, 2, 3)
MEDDLING_ROUNDS = 3
LAST_ROUND = 40


class Improviser:
    """Plays at random for a few rounds, then by the defaults, which must bring an end."""

    def __init__(self, seed):
        self.game, self.luck = StarWarsGame(seed=seed), random.Random(seed)
        self.game.do(GM, "scene.update", id=self.game.map, width=14, height=10)
        self.game.do(GM, "team.join", seat=ELOI.id, team="foes")
        self.team = self.game.do(GM, "team.create", name="Pirates")["id"]
        self.game.settings(npcs_answer=self.flip(), gm_rolls=self.flip(0.2))
        owners = [ANNE, ELOI, *self.luck.choices([ANNE, None, None], k=self.luck.randint(1, 2))]
        self.game.fight(self.kind, [self.recruit(owner) for owner in owners])

    def flip(self, chance=0.5):
        return self.luck.random() < chance

    def pick(self, collection, **wanted):
        records = sorted(self.game.state.records(collection).values(), key=lambda record: record.id)
        fit = [record for record in records if wanted.items() <= vars(record).items()]
        return self.luck.choice(fit) if fit else None

    def spot(self):
        return {"x": self.luck.randint(1, 13), "y": self.luck.randint(1, 9)}

    def traits(self, owner):
        team = {"team": self.team} if owner is None and self.flip() else {}
        return {"sharing": self.luck.choice(["owner", "team", "all"])} | team

    def person(self, owner, items=()):
        rolls = {key: self.luck.randint(5, 10) for key in CHARACTERISTICS}
        uses = [self.luck.choice(["dodge", "parry"]), "piloting", "gunnery"]
        skills = [skill(use, self.luck.randint(2, 4), use=use) for use in uses]
        return self.game.character("Someone", owner, [*skills, *items], self.traits(owner), **rolls)

    def play(self, after_each):
        self.game.next()
        while not self.game.record.ended:
            assert self.game.record.round < LAST_ROUND
            wild = self.game.record.round <= MEDDLING_ROUNDS
            if wild and self.flip(0.15):
                self.meddle()
            elif wild and self.flip(0.6) and (prompt := self.pick("prompts", answer=None)):
                self.answer(prompt)
            else:
                self.carry_on()
            after_each()

    def carry_on(self):
        self.game.play_by_default()

    def answer(self, prompt):
        shown = self.game.view(GM)["prompts"][prompt.id]
        seat = next((s for s in SEATS if s.id == shown["seat"] and not prompt.referred), GM)
        values = {}
        for field in shown["fields"]:
            if field["options"]:
                values[field["key"]] = self.luck.choice(field["options"])["value"]
            elif field["type"] == "slider":
                values[field["key"]] = self.luck.randint(int(field["low"]), int(field["high"]))
        with suppress(Refusal):
            self.game.format_all_phrases(
                self.game.query(seat, "prompt.preview", id=prompt.id, values=values)
            )
            self.game.do(seat, "prompt.answer", id=prompt.id, values=values)

    def meddle(self):
        game, token, actor = self.game, self.pick("tokens"), self.pick("actors")
        combatant, item = self.pick("combatants"), actor.items and self.luck.choice(actor.items)
        bar = "structure" if actor.kind == "ship" else "life"
        whims = [
            ("token.move", {"id": token.id, **self.spot()}),
            ("token.update", {"id": token.id, "hidden": self.flip(), "facing": 45}),
            ("token.update", {"id": token.id, "actor": (self.flip() and actor.id) or None}),
            ("token.delete", {"id": token.id}),
            ("actor.update", {"id": actor.id, "values": {bar: self.luck.randint(-1, 6)}}),
            ("actor.update", {"id": actor.id, "team": self.luck.choice(["party", "foes"])}),
            ("actor.delete", {"id": actor.id}),
            ("item.remove", {"actor": actor.id, "id": item.id if item else "none"}),
            ("team.delete", {"id": self.team}),
            (
                "combatants.update",
                {"ids": [combatant.id], self.luck.choice(["out", "hidden"]): True},
            ),
            ("combatants.remove", {"ids": [combatant.id]}),
            ("encounter.join", {"id": game.record.id}),
        ]
        command, args = self.luck.choice(whims)
        with suppress(Refusal):
            if command == "encounter.join":
                args["tokens"] = [self.recruit(None)]
            game.do(GM, command, **args)


class Dogfight(Improviser):
    kind = "space"

    def recruit(self, owner):
        luck = self.luck
        guns = [
            gun(
                f"Gun {number}",
                kind=luck.choice(["laser", "missile", "homing"]),
                damage=luck.choice(["3d6", "2d10+4"]),
                range=luck.randint(4, 12),
                arc=luck.choice(["front", "front", "wings", "rear", "turret"]),
                limited=number == 2,
                gunner=self.person(luck.choice([owner, None])) if self.flip(0.3) else None,
            )
            for number in range(luck.randint(2, 3))
        ]
        return self.game.ship(
            "Ship",
            *self.spot().values(),
            luck.randrange(360),
            owner,
            guns,
            self.traits(owner),
            pilot=self.person(owner) if self.flip(0.7) else None,
            speed=luck.randint(1, 6),
            shields_max=luck.randint(0, 6),
            structure_max=luck.randint(4, 14),
        )

    def carry_on(self):
        """Players cannot aim at what stays hidden."""
        if self.game.record.round > MEDDLING_ROUNDS:
            if token := self.pick("tokens", hidden=True):
                return self.game.do(GM, "token.update", id=token.id, hidden=False)
            if combatant := self.pick("combatants", hidden=True):
                return self.game.do(GM, "combatants.update", ids=[combatant.id], hidden=False)
        return super().carry_on()


class Brawl(Improviser):
    kind = "combat"

    def recruit(self, owner):
        kit = [
            skill("Rifles", 5),
            ("weapon", "Rifle", {"damage": "8d6"}),
            ("weapon", "Carbine", {"damage": "6d10"}),
            ("weapon", "Axe", {"kind": "melee", "damage": "4d6"}),
            ("armour", "Vest", {"protection": self.luck.randint(0, 3)}),
            ("power", "Push", {"cost": 19, "effect": "Whoosh", "tested": self.flip()}),
        ]
        actor = self.person(owner, kit)
        rifles = self.game.item(actor, "Rifles")["id"]
        self.game.edit_item(actor, "Rifle", skill=rifles)
        return self.game.place(actor, *self.spot().values())

    def carry_on(self):
        """Each takes an action that their menus offer, until none is on offer."""
        game = self.game
        if not game.state.records("prompts"):
            able = [
                fighter
                for fighter in World(game.system, game.state).fighters(game.record)
                if not fighter.is_out
            ]
            if any(self.act(who, able) for who in self.luck.sample(able, len(able))):
                return
        super().carry_on()

    def act(self, who, able):
        game, token = self.game, who.token_id
        foes = [fighter for fighter in able if fighter.team != who.team] or [
            o for o in able if o is not who
        ]
        aim = {} if game.record.phase == "powers" else {"target": self.luck.choice(foes).token_id}
        seat = next((seat for seat in SEATS if seat.id == who.owner and self.flip()), GM)
        with suppress(Refusal):
            offers = game.offers(seat, token, **aim)
            game.format_all_phrases(offers)
            fighting = (
                candidate
                for candidate in offers
                if candidate["action"] in ("attack", "punch", "use_power")
            )
            if allowed := [candidate for candidate in fighting if candidate["preview"]]:
                offer = self.luck.choice(allowed)
                game.take(seat, offer["action"], token, item=offer["item"], **aim)
                return True
        return False


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("fight", [Dogfight, Brawl])
def test_a_random_fight_ends_by_the_rules_and_is_the_same_when_reloaded_at_each_step(fight, seed):
    straight, reloaded = fight(seed), fight(seed)
    straight.play(DeltaChecker(straight.game, (GM, ANNE, SPECTATOR)).check)
    reloaded.play(reloaded.game.reload)
    assert straight.game.record.outcome["word"] in ("victory", "no_victor", "last_standing")
    assert [e.events for e in straight.game.log] == [e.events for e in reloaded.game.log]
    assert all(straight.game.view(seat) == reloaded.game.view(seat) for seat in SEATS)


def demo(language="en", seed=0):
    game = StarWarsGame(seed=seed, scene=False)
    return game.build(game.system.demos[0], language)


def test_the_demo_is_one_click_from_its_first_round_and_tells_the_gm_alone_what_to_do():
    game = demo("fr")
    assert [len(game.view(seat)["messages"]) for seat in (GM, ANNE, SPECTATOR)] == [1, 0, 0]
    game.next()
    assert game.asked() == [("shields", "Téo Varrik"), ("shields", "Mira Solenne")]
    game.answer(ANNE), game.answer(ELOI)
    assert game.asked(ANNE) == [("declare", "Téo Varrik")]
    assert game.asked(ELOI) == [("declare", "Mira Solenne"), ("aim", "Oshan Dree")]
    assert game.defaults(ANNE)["intent"] == game.defaults(ELOI)["intent"] == "shoot"


def test_the_demos_crews_score_12_to_14():
    skills = (
        item for actor in demo().view(SPECTATOR)["actors"].values() for item in actor["items"]
    )
    aboard = (item for item in skills if item["values"].get("use") in ("piloting", "gunnery"))
    assert {item["derived"]["score"] for item in aboard} == {12, 13, 14}


def test_the_demo_plays_to_its_end_on_default_answers():
    game = demo(seed=2)
    watching = DeltaChecker(game, (ANNE,))
    while not game.record.ended and game.record.round <= 8:
        game.play_by_default()
        watching.check()
    ended = game.encounter(SPECTATOR)
    assert game.word(ended["outcome"]).startswith("Victory")
    assert all(len(series["points"]) == ended["round"] + 1 for series in ended["chart"]["series"])


def test_the_demos_second_scene_is_ready_for_personal_combat():
    game = demo()
    scene = next(id for id in game.view(GM)["scenes"] if id != game.map)
    game.do(GM, "scene.activate", id=scene)
    tokens = {token["name"]: id for id, token in game.view(ANNE)["tokens"].items()}
    shot = game.offers(ANNE, tokens["Teo Varrik"], target=tokens["Raider 1"])[0]
    assert (shot["item_name"], shot["preview"]["chance"]) == ("Blaster pistol", [11, 20])
    offers = game.offers(ELOI, tokens["Oshan Dree"])
    assert (offers[0]["item_name"], offers[0]["preview"]["chance"]) == ("Force push", [13, 20])
