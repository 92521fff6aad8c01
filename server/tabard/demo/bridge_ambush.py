"""The generic demo's recording: the ambush at the bridge, which ends at the chapel's door."""

from tabard.demo.chapel import import_demo_map, token_args
from tabard.demo.chapel_cast import HEROES, DemoToken
from tabard.demo.scratch_world import DEMO_WORDS
from tabard.rules import Recording, Troupe
from tabard_protocol.model import Plain

_START_POSITIONS = {
    "Ysolde": (1.5, 9.5),
    "Brann": (0.5, 8.5),
    "Odon": (0.5, 9.5),
    "Maëlle": (0.5, 10.5),
}
_FOES = {
    "wolf": DemoToken(DEMO_WORDS["name.grey_wolf"], "wolf", 10.5, 15.5, 270, (11, 11)),
    "sentry": DemoToken(DEMO_WORDS["name.sentry"], "skeleton", 8.5, 9.5, 270, (9, 9)),
    "lurker": DemoToken(
        DEMO_WORDS["name.grave_spider"], "spider", 12.5, 2.5, 270, (14, 14), hidden=True
    ),
}


class _AmbushScript:
    """Plays the encounter, naming each token by a key. A hero's commands come from their player."""

    def __init__(self, troupe: Troupe) -> None:
        self._troupe = troupe
        self.seats = {hero.key: troupe.player(hero.key) for hero in HEROES}
        cast = {hero.key: _hero_at_start(hero) for hero in HEROES} | _FOES
        scene = import_demo_map(troupe, "chapel")
        self._created: dict[str, Plain] = {
            key: token_args(troupe, token, scene, self.seats.get(key)) | {"bars_shown": True}
            for key, token in cast.items()
        }
        ids = troupe.do("tokens.create", tokens=list(self._created.values()))["ids"]
        self._tokens = dict(zip(cast, ids, strict=True))
        troupe.do("scene.activate", id=scene)
        self._fight = troupe.do("encounter.create", scene=scene, kind="combat", tokens=ids)["id"]

    def next(self) -> None:
        self._troupe.step(self._fight)

    def end(self) -> None:
        self._troupe.do("encounter.end", id=self._fight)

    def move(self, who: str, x: float, y: float) -> None:
        self._troupe.act(self.seats.get(who), "token.move", id=self._tokens[who], x=x, y=y)

    def say(self, who: str, line: str, *faces: int) -> None:
        self._troupe.load(*faces)
        text = self._troupe.words(*DEMO_WORDS[line])
        self._troupe.act(self.seats.get(who), "chat.send", text=text, speaker=self._tokens[who])

    def change(self, who: str, **fields: object) -> None:
        self._troupe.do("token.update", id=self._tokens[who], **fields)

    def wound(self, who: str, left: int, *conditions: str) -> None:
        bars = [bar | {"value": left} for bar in self._created[who]["bars"]]
        self.change(who, bars=bars, conditions=list(conditions) if left else ["dead"])


def _hero_at_start(hero: DemoToken) -> DemoToken:
    (x, y), (_, maximum) = _START_POSITIONS[hero.key], hero.health
    return hero._replace(x=x, y=y, health=(maximum, maximum), conditions=())


def _play_ambush(troupe: Troupe) -> None:
    fight = _AmbushScript(troupe)
    troupe.begin(troupe.words(*DEMO_WORDS["ambush.title"]))
    troupe.say(None, *DEMO_WORDS["ambush.opening"])
    fight.move("Ysolde", 3.5, 9.5)
    fight.say("Ysolde", "ambush.shield")
    fight.move("lurker", 8.5, 3.5)
    troupe.load(18)
    troupe.say(None, *DEMO_WORDS["ambush.creeping"])
    # Ysolde, Brann, Maëlle, Odon, then the wolf, the sentry and the spider.
    troupe.load(17, 15, 9, 6, 19, 11, 3)
    fight.next()
    for round in (_play_round_one, _play_round_two, _play_round_three):
        round(fight, troupe)
    fight.end()
    fight.say("Odon", "ambush.pale")
    for hero in HEROES:
        fight.move(hero.key, 7.5, 9.5)
        if hero.x != 7.5:
            fight.move(hero.key, hero.x, hero.y)


def _play_round_one(fight: _AmbushScript, troupe: Troupe) -> None:
    fight.move("wolf", 6.5, 12.5)
    fight.next()
    fight.move("Ysolde", 7.5, 9.5)
    fight.say("Ysolde", "ambush.sword", 14)
    fight.wound("sentry", 3)
    fight.next()
    fight.move("Brann", 5.5, 10.5)
    fight.say("Brann", "ambush.arrow", 12)
    fight.wound("wolf", 5)
    fight.next()
    fight.say("sentry", "ambush.halberd", 17)
    fight.wound("Ysolde", 17, "shielded")
    fight.next()
    fight.move("Maëlle", 3.5, 9.5)
    fight.say("Maëlle", "ambush.firebolt", 4, 5)
    fight.wound("sentry", 0)
    fight.next()
    fight.move("Odon", 5.5, 8.5)
    fight.say("Odon", "ambush.too_easy")
    fight.next()
    fight.move("lurker", 6.5, 5.5)
    fight.next()


def _play_round_two(fight: _AmbushScript, troupe: Troupe) -> None:
    fight.move("wolf", 6.5, 10.5)
    fight.say("wolf", "ambush.bite", 1)
    fight.next()
    fight.say("Ysolde", "ambush.sword", 16)
    fight.wound("wolf", 0)
    fight.next()
    fight.say("Brann", "ambush.noise", 4)
    fight.next()
    fight.move("Maëlle", 4.5, 9.5)
    fight.next()
    fight.move("Odon", 6.5, 8.5)
    fight.next()
    fight.change("lurker", hidden=False, facing=180)
    troupe.bookmark(*DEMO_WORDS["ambush.spider_drops"])
    fight.move("lurker", 6.5, 7.5)
    fight.say("lurker", "ambush.fangs", 18)
    fight.wound("Odon", 9, "poisoned")
    fight.say("Odon", "ambush.help")
    fight.next()


def _play_round_three(fight: _AmbushScript, troupe: Troupe) -> None:
    fight.move("Ysolde", 7.5, 8.5)
    fight.say("Ysolde", "ambush.sword", 5)
    fight.next()
    fight.move("Brann", 5.5, 9.5)
    fight.say("Brann", "ambush.keep_still")
    fight.say("Brann", "ambush.over_shoulder", 20)
    troupe.bookmark(*DEMO_WORDS["ambush.branns_arrow"])
    fight.say("Brann", "ambush.double_damage", 7, 6)
    fight.wound("lurker", 0)


RECORDING = Recording(_play_ambush)
