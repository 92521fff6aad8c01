"""The phrases for tests, contests, emotions and shapeshifting."""

from tabard.rules import Words

WORDS: Words = {
    "action.test": ("Test", "Test"),
    "action.skill_test": ("Test", "Test"),
    "tests": ("{who} tests {what}", "{who} fait un test de {what}"),
    "field.tested_skill": ("Skill", "Compétence"),
    "action.oppose": ("Opposed test", "Test en opposition"),
    "opposes": ("{who} against {rival}: {what}", "{who} contre {rival} : {what}"),
    "prompt.resist": ("Opposed test", "Test en opposition"),
    "prompt.resist.send": ("Roll", "Lancer"),
    "resists": ("{who} tries to resist", "{who} tente de résister"),
    "cannot_resist": ("{who} is in no state to resist", "{who} n’est pas en état de résister"),
    "figure.to_beat": ("Margin to beat", "Marge à battre"),
    # Team work
    "action.help": ("Help", "Aider"),
    "action.help.hint": (
        "Your modifier is added to their next test.",
        "Votre modificateur s’ajoute à son prochain test.",
    ),
    "helps": ("{who} helps {leader}: {what}", "{who} aide {leader} : {what}"),
    "help.given": (
        "+{bonus} to the next test of {leader}",
        "+{bonus} au prochain test de {leader}",
    ),
    "figure.help": ("Help", "Aide"),
    "refusal.already_helping": (
        "“{name}” already has this help for their next test.",
        "« {name} » a déjà reçu cette aide pour son prochain test.",
    ),
    # Reaction duels
    "action.react": ("Reaction duel", "Duel de Réactions"),
    "action.react.hint": (
        "Against someone who threatens you. Win, and you have an edge to attack or hide.",
        "Contre qui vous menace. L’emporter donne un avantage pour attaquer ou se cacher.",
    ),
    "reacts": ("{who} tries to outpace {threat}", "{who} tente de devancer {threat}"),
    "edge.won": (
        "{who} has +{edge} to attack or hide",
        "{who} a +{edge} pour attaquer ou se cacher",
    ),
    "figure.edge": ("Edge", "Avantage"),
    # Extended oppositions
    "encounter.contest": ("Extended opposition", "Opposition prolongée"),
    "phase.exchange": ("Exchange", "Échange"),
    "phase.exchange.hint": (
        "Each success takes its modifier off the other’s attribute. Whoever reaches 0 loses.",
        "Chaque réussite retire son modificateur à l’attribut adverse. À 0, on a perdu.",
    ),
    "phase.exchange.next": ("Roll for both", "Lancer pour les deux"),
    "remains": ("{who} is left with {what} {left}", "Il reste {left} en {what} à {who}"),
    "refusal.two_rivals": (
        "An extended opposition is between two: take the others out of the list.",
        "Une opposition prolongée se joue à deux : retirez les autres de la liste.",
    ),
    # Emotions
    "action.sway": ("Alter emotions", "Altérer les émotions"),
    "sways": ("{who} works on the emotions of {target}", "{who} agit sur les émotions de {target}"),
    "figure.mental_shield": ("Mental shield", "Bouclier mental"),
    "swayed": ("The emotions of {target} are altered", "Les émotions de {target} sont altérées"),
    "unswayed": ("{target} is unmoved", "{target} reste de marbre"),
    # Shapes
    "action.shapeshift": ("Change shape", "Changer d’aspect"),
    "action.shapeshift.hint": (
        "It lasts as many hours as the modifier.",
        "L’aspect tient autant d’heures que le modificateur.",
    ),
    "action.unshift": ("Drop the shape", "Reprendre son aspect"),
    "field.disguise": ("Also test Disguise", "Tester aussi Déguisement/Imitation"),
    "shifts": ("{who} changes shape", "{who} change d’aspect"),
    "figure.skill": ("Skill / 2", "Compétence / 2"),
    "figure.disguise": ("Disguise", "Déguisement"),
    "shape.lasts": (
        "It lasts {time}; difficulty {difficulty} to spot",
        "L’aspect tient {time} ; difficulté {difficulty} pour le remarquer",
    ),
    "shape.slips": ("The shape does not hold", "L’aspect ne tient pas"),
    "shape.ends": ("The borrowed shape is gone", "L’aspect d’emprunt se dissipe"),
    "action.spot": ("Spot the shapeshifter", "Remarquer la supercherie"),
    "field.oddness": ("Bonus for odd behaviour", "Bonus de comportement suspect"),
    "figure.oddness": ("Behaviour", "Comportement"),
    "studies": ("{who} studies {target}", "{who} observe {target}"),
    "spotted": ("{target} is not who they seem", "{target} n’est pas qui l’on croit"),
}
