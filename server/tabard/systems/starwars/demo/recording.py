"""The demo's recorded dogfight, with the same ships, one of which starts hidden."""

from functools import partial

from tabard.rules import Recording, Troupe
from tabard.systems.starwars.demo.setup import deploy


def _play(troupe: Troupe) -> None:
    ambush = deploy(troupe)
    (teo, mira), claw = ambush.seats, ambush.ships["Claw"]
    until = partial(troupe.play_until, ambush.fight)

    def raiders_left() -> int:
        ships = (troupe.world.token_subject(id) for id in ambush.ships.values())
        return sum(not (ship.owner or ship.is_out) for ship in ships if ship)

    troupe.do("token.update", id=claw, hidden=True)
    troupe.begin(troupe.words("Running the blockade", "Le blocus forcé"))
    troupe.say(
        None,
        "You drop out of hyperspace. Two raiders bar the way to the planet.",
        "Vous sortez de l’hyperespace. Deux pillards barrent la route de la planète.",
    )
    troupe.advise(
        "A third, Claw, is running dark to the south. It shows itself when it fires.",
        "Un troisième, Griffe, approche tous feux éteints. Il se montrera pour tirer.",
    )
    troupe.say(mira, "Only two? I’m almost offended.", "Seulement deux ? C’est presque vexant.")
    troupe.say(teo, "/t I’ll take the fast one.", "/t Je prends le plus rapide.")

    until(lambda now: now.phase == "piloting")
    troupe.do("token.update", id=claw, hidden=False)
    troupe.bookmark("A third raider", "Un troisième pillard")
    troupe.say(teo, "Mira, on your right!", "Mira, sur ta droite !")
    until(lambda _: raiders_left() < 3)
    troupe.bookmark("First raider down", "Premier pillard abattu")
    troupe.say(teo, "That’s one!", "Et d’un !")
    until(lambda now: now.round == 3)
    troupe.say(teo, "Ejected just in time. Get them!", "Éjecté de justesse. Vengez-moi !")
    until(lambda _: raiders_left() < 2)
    troupe.say(mira, "One left. Steady, Oshan.", "Plus qu’un. Vise bien, Oshan.")
    until()
    troupe.say(
        mira,
        "Clear skies. Hold on, Teo, here we come.",
        "La voie est libre. Tiens bon, Téo, on arrive.",
    )


RECORDING = Recording(_play, seed=1)
