"""The phrases for the system itself, its settings, and tests."""

from tabard.rules import Words

_UNSKILLED = ("For someone who has no skill for it.", "Pour qui n’a pas la compétence.")

WORDS: Words = {
    "system.name": ("SYSTOTEM (Project: Pelican)", "SYSTOTEM (Project: Pelican)"),
    "system.about": (
        "Unofficial: eight totems, pools of d10, and wounds that bleed and heal by the clock.",
        "Non officiel : huit totems, des d10, et des blessures qui saignent et guérissent.",
    ),
    "demo.roadside": ("Last stop before the hearing", "Dernier arrêt avant l’audience"),
    "demo.roadside.about": (
        "A brawl for a GM and two players, and the care that follows it.",
        "Une bagarre pour un MJ et deux joueurs, et les soins qui s’ensuivent.",
    ),
    # Settings
    "field.box_points": ("Points in a health box", "Points par case de santé"),
    "field.box_points.hint": (
        "Past the fifth box, a character is dead.",
        "Au-delà de la cinquième case, c’est la mort.",
    ),
    "field.soak": ("The Tortoise roll", "Le jet de Tortue"),
    "field.soak.hint": (
        "One die + Tortoise, rolled by whoever takes damage.",
        "Un dé + Tortue, lancé par qui reçoit des dégâts.",
    ),
    "soak.gm": ("Shown; the GM sets the damage", "Affiché ; le MJ fixe les dégâts"),
    "soak.subtracted": ("Subtracted from the damage", "Soustrait des dégâts"),
    "field.usual_initiative": ("Usual initiative", "Initiative habituelle"),
    "field.usual_initiative.hint": (
        "For sheets that have none of their own. The highest goes first.",
        "Pour les fiches qui n’ont pas la leur. Le plus haut commence.",
    ),
    "field.usual_attack_threshold": ("Usual threshold to hit", "SdD habituel pour toucher"),
    "field.usual_attack_threshold.hint": (
        "Each new sheet starts with it.",
        "Chaque nouvelle fiche le reprend.",
    ),
    "field.reactions": ("A hit may be dodged", "Un coup peut être esquivé"),
    "field.reactions.hint": (
        "By a reaction that exceeds the attack’s total.",
        "Par une réaction qui dépasse le total de l’attaque.",
    ),
    "field.attack_totem": ("Totem of an attack", "Totem d’une attaque"),
    "field.attack_totem.hint": _UNSKILLED,
    "field.reaction_totem": ("Totem of a dodge", "Totem d’une esquive"),
    "field.reaction_totem.hint": _UNSKILLED,
    "field.medicine_totem": ("Totem of medicine", "Totem de la médecine"),
    "field.medicine_totem.hint": _UNSKILLED,
    "field.failed_treatment_counts": ("A failed treatment counts", "Un soin raté compte"),
    "field.failed_treatment_counts.hint": (
        "Nobody may then try again until the next wound.",
        "Personne ne peut alors réessayer avant la prochaine blessure.",
    ),
    # Tests
    "action.test": ("Totem test", "Jet de totem"),
    "action.skill_test": ("Test", "Jet"),
    "action.call": ("Call for a test", "Demander un jet"),
    "action.call.hint": (
        "You set the test; the player adds a speciality or Spirit, and rolls.",
        "Vous fixez le jet ; le joueur ajoute une spécialité ou de l’Esprit, et lance.",
    ),
    "prompt.attempt": ("The GM calls for a test", "Le MJ demande un jet"),
    "prompt.attempt.send": ("Roll", "Lancer"),
    "called": ("{what}, to exceed {threshold}.", "{what}, pour dépasser {threshold}."),
    "field.totem": ("Totem", "Totem"),
    "field.second_totem": ("Or a second totem", "Ou un second totem"),
    "field.skill": ("Skill", "Compétence"),
    "field.speciality": ("Speciality", "Spécialité"),
    "field.spent": ("Spirit spent", "Esprit dépensé"),
    "field.threshold": ("Threshold", "SdD"),
    "field.threshold.hint": ("set by the GM", "fixé par le MJ"),
    "field.secret": ("Keep the threshold secret", "Garder le SdD secret"),
    "pair": ("{first} + {second}", "{first} + {second}"),
    "tests": ("{who} rolls {what}", "{who} lance {what}"),
    "success": ("Success", "Réussite"),
    "failure": ("Failure", "Échec"),
    "line.roll": ("Roll", "Jet"),
    "line.pool": ("Pool", "Groupement"),
    "line.threshold": ("Difficulty", "Difficulté"),
    "figure.total": ("Total", "Total"),
    "figure.threshold": ("Threshold", "SdD"),
    "figure.dice": ("Dice", "Dés"),
    "figure.half": ("Halved", "Divisé par 2"),
    "figure.totem": ("Totem", "Totem"),
    "figure.weakened": ("{totem} (degeneration)", "{totem} (dégénérescence)"),
    "figure.skill": ("Skill", "Compétence"),
    "figure.wounds": ("Dice lost", "Dés perdus"),
    "figure.speciality": ("Speciality", "Spécialité"),
    "figure.spirit": ("Spirit", "Esprit"),
    "figure.strain": ("Earlier actions", "Actions déjà faites"),
    "refusal.same_totem": (
        "A test with two totems needs two different ones.",
        "Un jet à deux totems demande deux totems différents.",
    ),
    "refusal.spirit_short": (
        "That spends {spent} Spirit {spent|point|points}, with only {left} left.",
        "Impossible de dépenser {spent} {spent|point|points} d’Esprit : il en reste {left}.",
    ),
}
