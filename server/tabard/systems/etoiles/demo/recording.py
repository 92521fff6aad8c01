"""The demo's recorded battle: the same armies, and an ambush on the southern ford."""

from functools import partial

from tabard.rules import Recording, Troupe
from tabard.systems.etoiles.demo.setup import deploy

_AMBUSHERS = ("Ghouls 3", "Ghouls 4")


def _play(troupe: Troupe) -> None:
    armies = deploy(troupe)
    marshal, ilyan = armies.seats
    task = troupe.words("Jam the drones", "Brouiller les drones")
    answers = {
        "commit": {"others": "attack"},
        "briefing": {"task": task, "characteristic": "agility", "skilled": True},
        "commando": {"attempt": "try"},
    }

    until = partial(troupe.play_until, armies.encounter, answers=answers)

    def until_phase(round: int, phase: str) -> None:
        until(lambda now: (now.round, now.phase) == (round, phase))

    def until_asked(*, players: bool) -> None:
        """Play until the players' side, or else the GM's, is asked something."""
        until(lambda _: any(bool(who.owner) == players for who in troupe.world.prompted_actors()))

    def order(seat: str | None, action: str, *units: str, **aim: object) -> None:
        tokens = [armies.units[name] for name in units]
        troupe.act(seat, "action.take", action=action, tokens=tokens, **aim)

    def hide(*, hidden: bool) -> None:
        updates = [{"id": armies.units[name], "hidden": hidden} for name in _AMBUSHERS]
        troupe.do("tokens.update", updates=updates)

    hide(hidden=True)
    troupe.begin(troupe.words("The first battle of the fords", "La première bataille des gués"))
    troupe.say(
        None,
        "Dawn on Filmur. The Horde comes down to the fords, and seems fewer than expected.",
        "L’aube se lève sur Filmur. La Horde descend vers les gués, moins nombreuse que prévu.",
    )
    troupe.advise(
        "Two packs of ghouls are hidden in the south. They strike in round 2.",
        "Deux meutes de goules sont cachées au sud. Elles frapperont au round 2.",
    )
    troupe.say(marshal, "Not one of them crosses. Forward!", "Pas un ne doit passer. En avant !")

    until_phase(1, "orders")
    until_asked(players=False)
    order(None, "order_move", *_AMBUSHERS, at={"x": 17, "y": 17})
    until_asked(players=True)
    troupe.say(ilyan, "/t Leave Karg to me.", "/t Laissez-moi Karg.")
    order(ilyan, "order_attack", "Vanguard", target=armies.units["Karg’s Raiders"])
    order(marshal, "order_attack", "Walkers", "Gunners 2", target=armies.units["Golems"])

    until_phase(2, "tactics")
    hide(hidden=False)
    troupe.bookmark("The ghouls’ ambush", "L’embuscade des goules")
    troupe.say(
        marshal, "Ghouls on our right! Close ranks!", "Des goules à droite ! Serrez les rangs !"
    )
    until_phase(2, "leaders")
    troupe.say(ilyan, "Karg! Face me!", "Karg ! Viens te battre !")
    troupe.step(armies.encounter)
    troupe.bookmark("Ilyan against Karg", "Ilyan contre Karg")
    until_phase(4, "tactics")
    troupe.say(
        marshal, "They are wavering. Everyone in!", "Ils faiblissent. Tout le monde à l’assaut !"
    )
    until()
    troupe.say(ilyan, "The fords are ours.", "Les gués sont à nous.")
    troupe.say(marshal, "They will be back. To your posts.", "Ils reviendront. À vos postes.")


RECORDING = Recording(_play, seed=7)
