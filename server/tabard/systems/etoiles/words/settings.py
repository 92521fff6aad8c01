"""The phrases for the settings."""

from tabard.rules import Words

WORDS: Words = {
    "field.capacity_rule": ("Carrying capacity", "Capacité de port"),
    "capacity_rule.sum": ("(FOR + RES) × 4", "(FOR + RES) × 4"),
    "capacity_rule.literal": ("FOR + RES × 4", "FOR + RES × 4"),
    "field.locations": ("Hit locations", "Blessures localisées"),
    "locations.detailed": ("1d10, with extra damage", "1d10, avec majoration"),
    "locations.simplified": ("1d6, simplified", "1d6, version simplifiée"),
    "field.overhealing": ("Over-healing", "Guérison excessive"),
    "overhealing.a": ("A: a 5% risk for each PV too many", "A : 5 % de risque par PV de trop"),
    "overhealing.b": ("B: a difficult RES test", "B : un test de RES difficile"),
    "field.test_dice": ("Test: number of d6", "Test : nombre de d6"),
    "field.test_base": ("Test: base threshold", "Test : seuil de base"),
    "field.test_base.hint": (
        "A test succeeds at or under this plus the characteristic.",
        "Un test réussit s’il ne dépasse pas ce nombre plus la caractéristique.",
    ),
    "field.easy_bonus": ("Test: bonus if easy", "Test : bonus si facile"),
    "field.difficult_penalty": ("Test: penalty if difficult", "Test : malus si difficile"),
    "field.skill_bonus": ("Test: bonus for a skill", "Test : bonus de compétence"),
    "field.restraint_penalty": ("Penalty to a non-lethal attack", "Malus d’une attaque non létale"),
    "field.load_penalty": ("Initiative lost at 20% load", "Initiative perdue à 20 % de charge"),
    "field.mishap_damage": (
        "Damage of a serious wound, on a critical failure",
        "Dégâts d’une blessure grave, sur échec critique",
    ),
    "field.strategist_die": ("Sides of the strategist’s die", "Faces du dé de Stratège"),
    "field.troop_die": ("Battle: sides of the troops’ die", "Bataille : faces du dé des troupes"),
    "field.duel_bonus": ("Battle: bonus for a duel won", "Bataille : bonus d’un duel gagné"),
    "field.leader_bonus": (
        "Battle: bonus for an unopposed leader",
        "Bataille : bonus d’un meneur sans rival",
    ),
    "field.commando_bonus": (
        "Battle: bonus for a commando’s success",
        "Bataille : bonus d’un commando réussi",
    ),
    "field.commando_cap": (
        "Battle: most that commandos give",
        "Bataille : bonus maximal des commandos",
    ),
    "field.commando_penalty": (
        "Battle: penalty for a commando’s failure",
        "Bataille : malus d’un commando raté",
    ),
    "field.hold_bonus": ("Battle: bonus for holding", "Bataille : bonus en position"),
    "field.support_bonus": (
        "Battle: bonus for each supporting unit",
        "Bataille : bonus par unité en soutien",
    ),
    "field.support_cap": ("Battle: most that support gives", "Bataille : bonus maximal du soutien"),
    "field.weakened_penalty": (
        "Battle: penalty below half strength",
        "Bataille : malus sous la moitié de l’effectif",
    ),
    "field.unit_strength": ("New units: strength", "Nouvelles unités : effectif"),
    "field.unit_quality": ("New units: quality", "Nouvelles unités : qualité"),
    "field.unit_move": ("New units: move", "Nouvelles unités : déplacement"),
    "field.unit_reach": ("New units: reach", "Nouvelles unités : portée"),
    "field.melee_reach": ("Melee reach, in cells", "Allonge en mêlée, en cases"),
    "field.tie_loss": ("Battle: loss on a tie", "Bataille : pertes en cas d’égalité"),
    "field.most_rounds": ("Battle: most rounds", "Bataille : nombre maximal de rounds"),
    "field.quiet_rounds": (
        "Battle: quiet rounds that end it",
        "Bataille : rounds calmes qui y mettent fin",
    ),
}
