"""The phrases for combat and its wounds."""

from tabard.rules import Words

WORDS: Words = {
    "encounter.combat": ("Combat", "Combat"),
    "phase.turns": ("Turns", "Tours"),
    "phase.turns.hint": (
        "One action a turn: select your token, click a target, and choose.",
        "Une action par tour : sélectionnez votre pion, cliquez sur une cible, puis choisissez.",
    ),
    "has_acted": ("Has acted", "A agi"),
    "combat.ended": ("The combat ends in round {round}", "Fin du combat au round {round}"),
    "victory": ("Victory: {team}", "Victoire : {team}"),
    "action.attack": ("Attack", "Attaquer"),
    "attacks": ("{who} attacks {target}: {weapon}", "{who} attaque {target} : {weapon}"),
    "cannot_miss": ("A held prey cannot be missed", "Une proie saisie est touchée d’office"),
    "figure.damage": ("Damage", "Dommages"),
    "figure.damage_bonus": ("Damage bonus", "Mod. dommages"),
    "trait.frenzy": ("Its frenzy adds to the damage", "Sa frénésie aggrave les dommages"),
    "trait.divisor": ("The target is of a larger scale", "La cible est d’une échelle supérieure"),
    "figure.frenzy": ("Frenzy", "Frénésie"),
    "figure.divisor": ("Divided by", "Divisés par"),
    "figure.armour": ("Armour", "Armure"),
    "figure.location": ("Location", "Localisation"),
    "struck": (
        "{location}: {damage} damage",
        "{location} : {damage} {damage|point|points} de dommages",
    ),
    "no_wound": ("No wound", "Pas de blessure"),
    "action.hurt": ("Deal damage", "Infliger des dommages"),
    "field.armoured": ("Armour protects", "L’armure protège"),
    "is_hurt": ("{who} takes damage", "{who} subit des dommages"),
    "refusal.alone": (
        "A combat needs two who can fight.",
        "Il faut deux combattants en état de se battre.",
    ),
    "refusal.already_acted": (
        "“{name}” has already acted this turn.",
        "« {name} » a déjà agi à ce tour.",
    ),
    "refusal.out_of_reach": (
        "“{name}” is too far away for melee.",
        "« {name} » est trop loin pour le contact.",
    ),
    "refusal.out_of_range": (
        "The target is {metres} m away, and the range is {limit} m.",
        "La cible est à {metres} m, pour une portée de {limit} m.",
    ),
}
