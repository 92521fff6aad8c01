"""The phrases for creatures: their sheet, their holds, the siren, the proteus and disease."""

from tabard.rules import Words

WORDS: Words = {
    "sheet.creature": ("Creature or machine", "Créature ou machine"),
    "group.nature": ("Nature", "Nature"),
    "field.nature": ("Nature", "Nature"),
    "nature.beast": ("Beast", "Bête"),
    "nature.machine": ("Machine", "Machine"),
    "nature.siren": ("Siren", "Sirène"),
    "nature.proteus": ("Proteus", "Proteus"),
    "field.scale": ("Scale", "Échelle"),
    "field.scale.hint": (
        "H is human; V− and V+ are light and heavy vehicles.",
        "H : humaine ; V− et V+ : véhicules légers et lourds.",
    ),
    "scale.H": ("H", "H"),
    "scale.V-": ("V−", "V−"),
    "scale.V+": ("V+", "V+"),
    "field.build": ("Build", "Gabarit"),
    "build.siren": ("120 kg, 2 m", "120 kg, 2 m"),
    "field.operated": ("Has an operator", "Avec opérateur"),
    "field.operated.hint": (
        "It crushes with no modifier, and breaks down on a critical failure.",
        "Elle écrase sans modificateur, et tombe en panne sur un échec critique.",
    ),
    "field.swallows": ("Swallows", "Avale"),
    "field.contagious": ("Contagious", "Contagieuse"),
    "field.contagious.hint": (
        "Its wounds carry the disease.",
        "Ses blessures transmettent la maladie.",
    ),
    "field.frenzied": ("Frenzy", "Frénésie"),
    "field.frenzy_turns": ("Turns of frenzy", "Tours de frénésie"),
    "field.crushes": ("Crushes", "Écrase"),
    "field.crushes.hint": (
        "With tentacles, coils or a press.",
        "Par ses tentacules, ses anneaux ou sa pince.",
    ),
    "field.light_vehicle_bonus": ("Bonus at V−", "Mod. à V−"),
    "field.heavy_vehicle_bonus": ("Bonus at V+", "Mod. à V+"),
    "group.prey": ("Prey", "Proies"),
    "item.prey": ("Prey", "Proie"),
    "item.prey.add": ("Add a prey", "Ajouter une proie"),
    "field.tie": ("Tie", "Lien"),
    "tie.hold": ("Hold", "Prise"),
    "tie.pain": ("Pain", "Souffrance"),
    "tie.domination": ("Domination", "Domination"),
    "field.victim": ("Victim", "Victime"),
    "field.turns": ("Turns of pressure", "Tours de pression"),
    "grip.free": ("Free", "Libre"),
    **{
        f"{prefix}.{key}": said
        for key, said in {
            "held": ("Held", "Proie saisie"),
            "swallowed": ("Swallowed", "Proie avalée"),
            "engulfed": ("Engulfed", "Proie engloutie"),
        }.items()
        for prefix in ("grip", "condition")
    },
    "condition.pain": ("In pain", "Souffrance"),
    "condition.dominated": ("Dominated", "Sous domination"),
    "condition.broken": ("Broken down", "En panne"),
    # Holds
    "action.seize": ("Seize", "Saisir"),
    "seizes": ("{who} tries to seize {target}", "{who} tente de saisir {target}"),
    "is_held": (
        "{target} is held, and can click the creature to break free",
        "La prise tient : {target} peut cliquer sur la créature pour se dégager",
    ),
    "action.squeeze": ("Crush", "Écraser"),
    "squeezes": ("{who} crushes {target}", "{who} écrase {target}"),
    "pressure": ("Pressure at scale {scale}", "Pression à l’échelle {scale}"),
    "damage.dealt": ("{damage} damage", "{damage} {damage|point|points} de dommages"),
    "figure.turn": ("Turn", "Tour"),
    "figure.force": ("Strength", "Force"),
    "figure.cap": ("At most", "Maximum"),
    "breaks_down": ("{who} breaks down and lets go", "{who} tombe en panne et lâche prise"),
    "action.swallow": ("Swallow", "Avaler"),
    "swallows": ("{who} tries to swallow {target}", "{who} tente d’avaler {target}"),
    "is_swallowed": ("{target} is swallowed", "{target} disparaît dans sa gueule"),
    "still_held": ("{target} is still held", "{target} reste aux prises avec la créature"),
    "action.release": ("Let go", "Lâcher prise"),
    "releases": ("{who} lets go of {target}", "{who} relâche {target}"),
    "refusal.already_held": (
        "“{name}” is already held.",
        "« {name} » est déjà aux prises avec une créature.",
    ),
    "refusal.no_strength": (
        "“{name}” has no Strength left, and must rest.",
        "« {name} » n’a plus de Force, et doit récupérer.",
    ),
    # Struggles
    "action.escape": ("Break free", "Se dégager"),
    "action.engulf": ("Engulf", "Engloutir"),
    "struggles": ("{who} struggles with {creature}", "{who} lutte contre {creature}"),
    "figure.gap": ("Gap in Strength", "Écart de Force"),
    "figure.integrity_die": ("d20 (integrity)", "d20 (intégrité)"),
    "integrity.left": (
        "Its integrity goes from {before} to {after}",
        "Son intégrité passe de {before} à {after}",
    ),
    "suit.broken": (
        "The exoskeleton breaks down: no more Strength bonus",
        "L’exosquelette tombe en panne : plus de bonus de Force",
    ),
    "is_free": ("{target} breaks free", "{target} se libère"),
    "is_spent": (
        "{target} has no Strength left to struggle",
        "{target} n’a plus la force de lutter",
    ),
    "is_engulfed": ("{target} is engulfed", "Le proteus engloutit {target}"),
    "action.rest": ("Recover Strength", "Récupérer sa Force"),
    "rests": ("{who} rests", "{who} récupère"),
    # The siren
    "action.torment": ("Inflict pain", "Souffrance"),
    "field.spreads": (
        "Also strike their nearest allies",
        "Frapper aussi ses alliés les plus proches",
    ),
    "figure.targets": ("Targets at most", "Cibles au plus"),
    "figure.pain": ("Pain", "Souffrance"),
    "torments": ("{who} sends pain through {targets}", "{who} fait souffrir {targets}"),
    "suffers": ("{who} has −{pain} to every test", "{who} subit −{pain} à tous ses tests"),
    "action.dominate": ("Dominate", "Domination"),
    "dominates": ("{who} tries to dominate {target}", "{who} tente de dominer {target}"),
    "is_dominated": ("{target} is dominated", "{target} tombe sous sa domination"),
    "refusal.already_dominated": (
        "“{name}” is already dominated.",
        "« {name} » est déjà sous domination.",
    ),
    "refusal.too_many_victims": (
        "She can keep no more than {limit} in pain at once.",
        "Elle ne peut faire souffrir que {limit} {limit|cible|cibles} à la fois.",
    ),
    # Disease
    "infected": (
        "{who} is infected: {days} days to reach a margin of {margin} in Constitution",
        "{who} contracte la maladie : {days} jours pour une marge de {margin} en Constitution",
    ),
    "prompt.fight_disease": ("Fight the disease", "Lutter contre la maladie"),
    "prompt.fight_disease.send": ("Roll", "Lancer"),
    "disease.day": (
        "Day {day} of {days}: a Constitution test, with a margin of {margin} to be cured.",
        "Jour {day} sur {days} : un test de Constitution, avec une marge de {margin} pour guérir.",
    ),
    "fights_disease": ("{who} fights the disease", "{who} lutte contre la maladie"),
    "figure.cure": ("Margin to be cured", "Marge pour guérir"),
    "disease.cured": ("Cured on day {day}", "Guérison au jour {day}"),
    "disease.lingers": (
        "Still ill after day {day} of {days}",
        "Toujours malade au jour {day} sur {days}",
    ),
    "disease.ran_out": (
        "The {days} days have run out: the GM rules what follows",
        "Les {days} jours sont écoulés : le MJ décide de la suite",
    ),
}
