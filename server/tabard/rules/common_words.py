"""The words that every system has."""

from collections.abc import Mapping

Words = Mapping[str, tuple[str, str]]
"""By key, in English then French. `{name}` is a value; `{count|one|many}` agrees with one."""

COMMON_WORDS: Words = {
    "someone": ("someone unseen", "quelqu’un d’invisible"),
    "stranger": ("a stranger", "un inconnu"),
    "plain": ("{text}", "{text}"),
    "plain.weapon": ("{weapon}", "{weapon}"),
    "unknown.weapon": ("unknown weapon", "arme inconnue"),
    "copies.title": ("{name}: copies on the map", "{name} : copies sur la carte"),
    "copies.differs": (
        "The player’s token keeps its own copy, which differs from this sheet.",
        "Le pion du joueur garde sa propre copie, qui diffère de cette fiche.",
    ),
    "copies.kept": (
        "{count} {count|copy stays|copies stay} yours. To give one, set “Played by” on its token.",
        "{count} {count|copie reste|copies restent} à vous. Pour en donner une, "
        "réglez « Joué par » sur son pion.",
    ),
    "copies.unread": (
        "The encounter reads this sheet, and not the copy that its token has.",
        "La rencontre lit cette fiche, et non la copie que porte son pion.",
    ),
    "team.party": ("Players", "Joueurs"),
    "team.foes": ("Opponents", "Adversaires"),
    "time.months": ("{count} {count|month|months}", "{count} mois"),
    "time.days": ("{count} {count|day|days}", "{count} {count|jour|jours}"),
    "time.hours": ("{count} {count|hour|hours}", "{count} {count|heure|heures}"),
    "time.minutes": ("{count} {count|minute|minutes}", "{count} {count|minute|minutes}"),
    "figure.roll": ("Roll", "Jet"),
    "figure.initiative": ("Initiative", "Initiative"),
    "figure.initiative_of": ("Initiative of {name}", "Initiative de {name}"),
    "overridden": ("Set by the GM:", "Imposé par le MJ :"),
    "overridden.some": ("The GM set some of the numbers.", "Le MJ a imposé certaines valeurs."),
    "prompt.dropped": (
        "“{what}” could not be answered by default, and was dropped.",
        "« {what} » n’a pas pu recevoir sa réponse par défaut, et a été abandonné.",
    ),
    "overridden.for": ("GM’s ruling for {who}", "Décision du MJ pour {who}"),
    "overridden.title": ("GM’s ruling", "Décision du MJ"),
    "referred.at": ("Target: {target}", "Cible : {target}"),
    "referred.with": ("{item}, aiming at {target}", "{item}, sur {target}"),
    "referred.declined": ("Declined by the GM: {what}", "Refusé par le MJ : {what}"),
    "referred.send": ("Roll", "Lancer"),
    "prompt.send": ("Confirm", "Valider"),
    "next.begin": ("Begin the first round", "Lancer le premier round"),
    "next.turn": ("End the turn", "Finir le tour"),
    "next.phase": ("Next phase", "Phase suivante"),
    "next.round": ("Next round", "Round suivant"),
    "encounter.stopped": ("The GM has ended the encounter.", "Le MJ a mis fin à la rencontre."),
    "field.npcs_answer": ("NPCs answer by themselves", "Les PNJ répondent seuls"),
    "field.npcs_answer.hint": (
        "Questions to characters who have no player get their default answer at once.",
        "Les personnages sans joueur donnent aussitôt la réponse par défaut.",
    ),
    "field.prompt_seconds": ("Seconds to answer", "Secondes pour répondre"),
    "field.prompt_seconds.hint": (
        "After that, a player’s question gets its default answer. 0 waits for ever.",
        "Passé ce délai, la réponse par défaut s’applique. À 0, on attend sans limite.",
    ),
    "field.gm_rolls": ("The GM rolls everything", "Le MJ lance tous les dés"),
    "field.gm_rolls.hint": (
        "Players declare; the GM checks the numbers, changes any, and rolls.",
        "Les joueurs annoncent ; le MJ vérifie les valeurs, les modifie au besoin, et lance.",
    ),
    "field.shared_sight": ("Teams share their sight", "Vision partagée dans l’équipe"),
    "field.shared_sight.hint": (
        "Each player sees all that their teammates’ tokens see.",
        "Chaque joueur voit tout ce que voient les pions de ses équipiers.",
    ),
}
