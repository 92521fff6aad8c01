"""The phrases for the system itself, its settings, its sheet and its turns."""

from tabard.rules import Words

WORDS: Words = {
    "system.name": ("Empire Galactique", "Empire Galactique"),
    "system.about": (
        "Unofficial. Space opera with d6 tests, skills that grow with use, and destiny to spend.",
        "Non officiel. Space opera : tests aux d6, progrès par la pratique et points de destin.",
    ),
    "demo.spaceport": ("Grounded at Port Meridian", "Cloués au sol à Port-Méridien"),
    "demo.spaceport.about": (
        "A session for a GM and two players: a dead engine, a wary official.",
        "Une séance pour un MJ et deux joueurs, entre panne et douane.",
    ),
    # Settings
    "field.unskilled_level": ("Level of an unskilled test", "Niveau d’un test sans compétence"),
    "field.unskilled_level.hint": (
        "Added to the characteristic: 0 or less.",
        "Il s’ajoute à la caractéristique : 0 ou moins.",
    ),
    "field.training_gain": ("Levels gained by training", "Niveaux gagnés par entraînement"),
    # The sheet
    "sheet.character": ("Character", "Personnage"),
    "group.characteristics": ("Characteristics", "Caractéristiques"),
    "group.destiny": ("Destiny", "Destin"),
    "group.skills": ("Skills", "Compétences"),
    "group.identity": ("Background", "Identité"),
    "field.strength": ("Strength", "Force"),
    "field.endurance": ("Endurance", "Endurance"),
    "field.dexterity": ("Dexterity", "Habileté"),
    "field.willpower": ("Willpower", "Volonté"),
    "field.charm": ("Charm", "Charme"),
    "field.intelligence": ("Intelligence", "Intelligence"),
    "field.age": ("Age", "Âge"),
    "field.profession": ("Profession", "Métier"),
    "field.homeworld": ("Home world", "Monde natal"),
    "field.destiny": ("Destiny", "Destin"),
    "field.destiny.hint": (
        "It starts at the sum of the six characteristics.",
        "Au départ, la somme des six caractéristiques.",
    ),
    "field.in_play": ("In play", "En jeu"),
    "field.survival": ("Survival roll", "Jet de survie"),
    "field.survival.hint": (
        "Needed before each adventure while destiny is below age.",
        "Requis avant chaque aventure tant que le destin est inférieur à l’âge.",
    ),
    "survival.due": ("Needed", "Requis"),
    "survival.spared": ("Not needed", "Inutile"),
    "item.skill": ("Skill", "Compétence"),
    "item.skill.add": ("Add a skill", "Ajouter une compétence"),
    "field.characteristic": ("Characteristic", "Caractéristique"),
    "field.level": ("Level", "Niveau"),
    "field.level.hint": (
        "Up to 6. It may be 0 or less.",
        "6 au plus. Il peut être nul ou négatif.",
    ),
    "field.marks": ("Marks", "Coches"),
    "field.marks.hint": (
        "A 3, 4 or 5 for each precise action that succeeded, as in “4, 4, 5”.",
        "Un 3, un 4 ou un 5 par action précise réussie, comme « 4, 4, 5 ».",
    ),
    "field.threshold": ("Threshold", "Seuil"),
    # Turns
    "encounter.turns": ("Turns, a house rule", "Tours, règle maison"),
    "phase.turns": ("Turns", "Tours"),
    "phase.turns.hint": (
        "Nothing is rolled. The GM may give each an initiative, and the highest goes first.",
        "Aucun jet : le MJ peut donner à chacun une initiative, et la plus haute commence.",
    ),
}
