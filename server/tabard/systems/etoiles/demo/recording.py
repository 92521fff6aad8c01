"""The demo's recorded battle: the same armies, and an ambush on the southern ford."""

from collections.abc import Iterator

from tabard.rules import Encounter, Recording, Troupe
from tabard.systems.etoiles.demo.setup import Armies, deploy

_AMBUSHERS = ("Ghouls 3", "Ghouls 4")
_MAX_STEPS = 200


class _BattleScript:
    """The steps with which the recording plays the battle."""

    def __init__(self, troupe: Troupe, armies: Armies) -> None:
        self._troupe, self._armies = troupe, armies
        task = troupe.words("Jam the drones", "Brouiller les drones")
        self._answers = {
            "commit": {"others": "attack"},
            "briefing": {"task": task, "characteristic": "agility", "skilled": True},
            "commando": {"attempt": "try"},
        }

    @property
    def _now(self) -> Encounter | None:
        return self._troupe.world.encounter(self._armies.encounter)

    def _steps(self) -> Iterator[Encounter]:
        for _ in range(_MAX_STEPS):
            if (now := self._now) is None or now.ended:
                return
            yield now
            self._troupe.step(now.id, self._answers)

    def until_orders(self, round: int, *, players: bool) -> None:
        """Play until the players' side, or else the GM's, is asked for that round's orders."""
        for now in self._steps():
            world = self._troupe.world
            asked = world.prompted_actors()
            theirs = any(bool(who.owner) == players for who in asked)
            if (now.round, now.phase) == (round, "orders") and theirs:
                return

    def until(self, round: int, phase: str) -> None:
        any((now.round, now.phase) == (round, phase) for now in self._steps())

    def finish(self) -> None:
        list(self._steps())

    def order(self, seat: str | None, action: str, *units: str, **aim: object) -> None:
        tokens = [self._armies.units[name] for name in units]
        self._troupe.act(seat, "action.take", action=action, tokens=tokens, **aim)

    def hide(self, *, hidden: bool) -> None:
        updates = [{"id": self._armies.units[name], "hidden": hidden} for name in _AMBUSHERS]
        self._troupe.do("tokens.update", updates=updates)


def _play(troupe: Troupe) -> None:
    armies = deploy(troupe)
    battle, (marshal, ilyan) = _BattleScript(troupe, armies), armies.seats
    battle.hide(hidden=True)
    troupe.begin(troupe.words("The first battle of the fords", "La première bataille des gués"))
    troupe.say(
        None,
        "Dawn on Filmur. The Horde comes down to the fords, and seems fewer than expected.",
        "L’aube se lève sur Filmur. La Horde descend vers les gués, moins nombreuse que prévu.",
    )
    troupe.say(
        None,
        "/w gm Two packs of ghouls are hidden in the south. They strike in round 2.",
        "/w gm Deux meutes de goules sont cachées au sud. Elles frapperont au round 2.",
    )
    troupe.say(marshal, "Not one of them crosses. Forward!", "Pas un ne doit passer. En avant !")

    battle.until_orders(1, players=False)
    battle.order(None, "order_move", *_AMBUSHERS, at={"x": 17, "y": 17})
    battle.until_orders(1, players=True)
    troupe.say(ilyan, "/t Leave Karg to me.", "/t Laissez-moi Karg.")
    battle.order(ilyan, "order_attack", "Vanguard", target=armies.units["Karg’s Raiders"])
    battle.order(marshal, "order_attack", "Walkers", "Gunners 2", target=armies.units["Golems"])

    battle.until(2, "tactics")
    battle.hide(hidden=False)
    troupe.bookmark("The ghouls’ ambush", "L’embuscade des goules")
    troupe.say(
        marshal, "Ghouls on our right! Close ranks!", "Des goules à droite ! Serrez les rangs !"
    )
    battle.until(2, "leaders")
    troupe.say(ilyan, "Karg! Face me!", "Karg ! Viens te battre !")
    troupe.step(armies.encounter)
    troupe.bookmark("Ilyan against Karg", "Ilyan contre Karg")
    battle.until(4, "tactics")
    troupe.say(
        marshal, "They are wavering. Everyone in!", "Ils faiblissent. Tout le monde à l’assaut !"
    )
    battle.finish()
    troupe.say(ilyan, "The fords are ours.", "Les gués sont à nous.")
    troupe.say(marshal, "They will be back. To your posts.", "Ils reviendront. À vos postes.")


RECORDING = Recording(_play, seed=7)
