"""The phrases for combat and for taking damage."""

from tabard.rules import Words

WORDS: Words = {
    "encounter.combat": ("Combat", "Combat"),
    "phase.turns": ("Turns", "Tours"),
    "phase.turns.hint": (
        "Select your token, then click a target. Each action or reaction adds 2 to the next"
        " one’s threshold.",
        "Sélectionnez votre pion, puis cliquez sur une cible. Chaque action ou réaction ajoute 2"
        " au SdD de la suivante.",
    ),
    "action.other": ("Action without a roll", "Action sans jet"),
    "acts": ("{who} acts", "{who} agit"),
    "strained": ("Next threshold +{strain}", "Prochain SdD +{strain}"),
    "ended": ("The combat ends in round {round}", "Fin du combat au round {round}"),
    "victory": ("Victory: {team}", "Victoire : {team}"),
    "no_victor": ("Nobody is left to fight.", "Il ne reste personne pour se battre."),
    "action.attack": ("Attack", "Attaquer"),
    "attacks": ("{who} attacks {target}", "{who} attaque {target}"),
    "hit_by": ("{who} hits {target} ({weapon}).", "{who} touche {target} ({weapon})."),
    "prompt.react": ("React?", "Réagir ?"),
    "field.reaction": ("Reaction", "Réaction"),
    "reaction.dodge": ("Dodge", "Esquiver"),
    "reaction.endure": ("Take the hit", "Encaisser"),
    "reacts.dodge": ("{who} tries to dodge", "{who} tente d’esquiver"),
    "reacts.endure": ("{who} takes the hit", "{who} encaisse"),
    "dodged": ("Dodged", "Esquivé"),
    "figure.attack": ("Attack", "Attaque"),
    "figure.damage": ("Damage", "Dégâts"),
    "figure.soak_die": ("Tortoise die", "Dé de Tortue"),
    "figure.tortoise": ("Tortoise", "Tortue"),
    "line.blow": ("Blow", "Coup reçu"),
    "line.soak": ("Resistance", "Résistance"),
    "action.hurt": ("Deal damage", "Infliger des dégâts"),
    "suffers": ("{who} suffers a blow", "{who} accuse le coup"),
    "wound.awaited": ("The GM sets the damage taken.", "Le MJ fixe les dégâts subis."),
    "prompt.wound": ("Set the damage", "Fixer les dégâts"),
    "prompt.wound.send": ("Apply", "Appliquer"),
    "wound.asked": (
        "{who} faces {damage} damage, with a Tortoise roll of {total}.",
        "{who} reçoit {damage} {damage|dégât|dégâts}, et fait {total} au jet de Tortue.",
    ),
    "field.taken": ("Damage taken", "Dégâts subis"),
    "field.bleeds": ("The wound bleeds", "La blessure saigne"),
    "field.knocks_out": ("Knocked out", "Mettre K.O."),
    "takes": ("Takes {points} damage", "Subit {points} {points|dégât|dégâts}"),
    "unscathed": ("No damage", "Aucun dégât"),
    "minus": ("−{points}", "−{points}"),
    "status.bleeding": ("Bleeding: 1 point a minute", "Saigne : 1 point par minute"),
    "status.knocked_out": ("K.O.", "K.O."),
}
