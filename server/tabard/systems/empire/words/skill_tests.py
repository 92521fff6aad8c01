"""The phrases for tests, and for the destiny spent on them."""

from tabard.rules import Words

WORDS: Words = {
    "action.skill_test": ("Test", "Tester"),
    "action.unskilled_test": ("Unskilled test", "Test sans compétence"),
    "action.characteristic_test": ("Characteristic test", "Test de caractéristique"),
    "field.difficulty": ("Difficulty", "Difficulté"),
    "difficulty.easy": ("Easy", "Facile"),
    "difficulty.average": ("Average", "Moyenne"),
    "difficulty.hard": ("Hard", "Difficile"),
    "field.precision": ("Precision", "Précision"),
    "precision.vague": ("Vague", "Vague"),
    "precision.normal": ("Normal", "Normale"),
    "precision.precise": ("Precise", "Précise"),
    "field.destiny_spent": ("Destiny to spend", "Destin à dépenser"),
    "field.destiny_spent.hint": (
        "The points replace the threshold. They are lost either way, and earn no mark.",
        "Ces points remplacent le seuil. Ils sont perdus quoi qu’il arrive, et sans coche.",
    ),
    "refusal.destiny_short": (
        "Not enough destiny: {spent} to spend, and {destiny} left.",
        "Pas assez de destin : {spent} à dépenser, et il en reste {destiny}.",
    ),
    "figure.level": ("Level", "Niveau"),
    "figure.threshold": ("Threshold", "Seuil"),
    "figure.dice": ("Dice", "Dés"),
    "figure.destiny_left": ("Left", "Reste"),
    "table.dice": ("Dice to roll", "Dés à lancer"),
    "quick.test": ("Test", "Test"),
    "tests": ("{who} tests {what}", "{who} teste {what}"),
    "tests.unskilled": ("{who} tests {what}, unskilled", "{who} teste {what}, sans compétence"),
    "task": (
        "{difficulty}, {precision}: {dice} {dice|die|dice}",
        "{difficulty} · {precision} : {dice} {dice|dé|dés}",
    ),
    "task.vague": ("vague action", "action vague"),
    "task.normal": ("normal action", "action normale"),
    "task.precise": ("precise action", "action précise"),
    "success": ("Success", "Réussite"),
    "failure": ("Failure", "Échec"),
    "destiny.spent": (
        "{points} destiny {points|point|points} spent",
        "{points} {points|point|points} de destin {points|dépensé|dépensés}",
    ),
    "mark.earned": ("{skill} gains a mark of {dice}", "{skill} reçoit une coche de {dice}"),
    "mark.forgone": (
        "A success owed to destiny earns no mark",
        "Une réussite due au destin ne donne pas de coche",
    ),
}
