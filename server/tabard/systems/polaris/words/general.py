"""The phrases for the system itself, its settings and tables, and every test."""

from tabard.rules import Words

WORDS: Words = {
    "system.name": ("Polaris", "Polaris"),
    "system.about": (
        "Unofficial undersea rules: d20 margins, hacking duels and creatures of the deep.",
        "Règles sous-marines, non officielles : marges au d20, piratage et créatures des abysses.",
    ),
    "demo.station": ("Break-in at Thetis Station", "Intrusion à la station Thétis"),
    "demo.station.about": (
        "A heist for a GM and two players: a computer, a vault, and things outside.",
        "Un casse pour un MJ et deux joueurs : un ordinateur, un coffre, des monstres.",
    ),
    # Settings
    "field.melee_reach": ("Melee reach, in cells", "Allonge au contact, en cases"),
    "field.melee_reach.hint": (
        "At 1, the tokens must touch.",
        "À 1, les pions doivent se toucher.",
    ),
    "field.wounds_shown": ("Everyone sees wounds", "Blessures visibles de tous"),
    "field.wounds_shown.hint": (
        "Otherwise, only those who can read the victim’s sheet learn how bad a wound is.",
        "Sinon, seuls ceux qui lisent la fiche de la victime en connaissent la gravité.",
    ),
    "field.frenzy_step": ("Frenzy gained each turn", "Frénésie gagnée par tour"),
    "field.siren_range": ("A siren’s range, in metres", "Portée d’une sirène, en mètres"),
    # Tables
    "table.modifiers": ("Margins and modifiers", "Marges et modificateurs"),
    "table.wounds": ("Wounds", "Blessures"),
    "table.locations": ("Hit locations", "Localisation"),
    "table.siren_locations": ("A siren’s hit locations", "Localisation sur une sirène"),
    "table.programs": ("Programs", "Programmes"),
    "table.multipliers": ("A program’s cost by level", "Coût d’un programme par niveau"),
    "table.diseases": ("Disease", "Maladie"),
    "column.wound": ("Wound", "Blessure"),
    "column.base_cost": ("Base cost", "Coût de base"),
    "column.multiplier": ("Times the base cost", "Multiplicateur"),
    "column.days": ("Days", "Jours"),
    "penalty.mortal": ("No tests", "Aucun test"),
    "penalty.fatal": ("Death", "Mort"),
    # Tests
    "field.difficulty": ("Difficulty", "Difficulté"),
    "field.difficulty.hint": ("It comes off the level.", "Elle se retranche du niveau."),
    "figure.die": ("d20", "d20"),
    "figure.second_die": ("Added to a 20", "Relance du 20"),
    "figure.level": ("Level", "Niveau"),
    "figure.margin": ("Margin", "Marge"),
    "figure.modifier": ("Modifier", "Modificateur"),
    "figure.mastery": ("On a critical", "Sur un critique"),
    "figure.difficulty": ("Difficulty", "Difficulté"),
    "figure.wounds": ("Wounds", "Blessures"),
    "untrained": ("Untrained: {attribute} / 2", "Sans compétence : {attribute} / 2"),
    "success": ("success, margin {margin}", "réussite, marge {margin}"),
    "failure": ("failure, margin {margin}", "échec, marge {margin}"),
    "critical.success": ("Critical success", "Réussite critique"),
    "critical.failure": ("Critical failure", "Échec critique"),
    "catastrophe": ("The GM may call a catastrophe", "Le MJ peut déclarer une catastrophe"),
    "party.result": ("{party}: {result}", "{party} : {result}"),
    "party.figure": ("{figure} ({party})", "{figure} ({party})"),
    "wins_by": ("{party} wins by {margin}", "{party} l’emporte de {margin}"),
    "no_winner": ("Nobody wins", "Personne ne l’emporte"),
    "prevails": ("{who} prevails", "{who} l’emporte"),
    "meter.own": ("{what}", "{what}"),
    "meter.of": ("{what} ({who})", "{what} ({who})"),
}
