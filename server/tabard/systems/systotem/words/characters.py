"""The phrases for the character sheet, except its health."""

from tabard.rules import Words

_TOTEMS = {
    "eagle": ("Eagle", "Aigle", "de l’Aigle"),
    "wolf": ("Wolf", "Loup", "du Loup"),
    "tortoise": ("Tortoise", "Tortue", "de la Tortue"),
    "raven": ("Raven", "Corbeau", "du Corbeau"),
    "bear": ("Bear", "Ours", "de l’Ours"),
    "spider": ("Spider", "Araignée", "de l’Araignée"),
    "coyote": ("Coyote", "Coyote", "du Coyote"),
    "owl": ("Owl", "Chouette", "de la Chouette"),
}

WORDS: Words = {
    "sheet.character": ("Character", "Personnage"),
    "sheet.creature": ("Creature", "Créature"),
    "group.totems": ("Totems", "Totems"),
    "group.skills": ("Skills", "Compétences"),
    "group.spirit": ("Spirit and specialities", "Esprit et spécialités"),
    "group.combat": ("Combat", "Combat"),
    **{f"totem.{key}": (en, fr) for key, (en, fr, _) in _TOTEMS.items()},
    **{
        f"field.{key}_keywords": (f"{en}’s keywords", f"Mots-clés {of}")
        for key, (en, _, of) in _TOTEMS.items()
    },
    "totem.none": ("None", "Aucun"),
    "totem.all": ("All totems", "Tous les totems"),
    "totem.usual": ("The skill’s own", "Celui de la compétence"),
    "field.spirit": ("Spirit", "Esprit"),
    "field.spirit.hint": (
        "Each point spent adds 1 to a test.",
        "Chaque point dépensé ajoute 1 à un jet.",
    ),
    "field.spirit_max": ("Full Spirit", "Esprit max"),
    "field.initiative": ("Initiative", "Initiative"),
    "field.initiative.hint": (
        "A number or a formula, as in 1d10 + @coyote. If empty, the world’s usual one.",
        "Un nombre ou une formule, comme 1d10 + @coyote. À défaut, celle des réglages.",
    ),
    "field.attack_threshold": ("To be hit", "SdD pour toucher"),
    "field.attack_threshold.hint": (
        "The threshold of attacks on this character. The GM sets it.",
        "Le SdD des attaques contre ce personnage. Le MJ le fixe.",
    ),
    "item.skill": ("Skill", "Compétence"),
    "item.skill.add": ("Add a skill", "Ajouter une compétence"),
    "preset.medicine": ("Knowledge: Medicine", "Connaissance : Médecine"),
    "preset.dodge": ("Dodge", "Esquive"),
    "field.level": ("Level", "Niveau"),
    "field.usual_totem": ("Usual totem", "Totem habituel"),
    "field.for_dodging": ("Used to dodge", "Sert à esquiver"),
    "field.for_medicine": ("Used for medicine", "Sert aux soins"),
    "field.pool": ("Roll", "Jet"),
    "item.speciality": ("Speciality", "Spécialité"),
    "item.speciality.add": ("Add a speciality", "Ajouter une spécialité"),
    "field.bonus": ("Bonus", "Bonus"),
    "item.weapon": ("Weapon", "Arme"),
    "item.weapon.add": ("Add a weapon", "Ajouter une arme"),
    # Degeneration
    "group.chindi": ("Degeneration", "Dégénérescence"),
    "field.degeneration": ("Stage reached", "Stade atteint"),
    "field.degeneration.hint": (
        "One for each death with a failed Chindi roll.",
        "Un par mort suivie d’un jet de Chindi raté.",
    ),
    "field.symptoms": ("Signs", "Signes"),
    "symptoms.none": ("None", "Aucun"),
    "symptoms.first": (
        "Disinterest: scars, and no more muscle aches",
        "Désintérêt : des cicatrices, et plus aucune courbature",
    ),
    "field.weakened": ("Penalties", "Malus"),
    "weakened": ("Weakened: {totems}", "Affaiblis : {totems}"),
    "ranked": ("{totem} at {rank}", "{totem} à {rank}"),
    "item.stage": ("Stage", "Stade"),
    "item.stage.add": ("Add a later stage", "Ajouter un stade"),
    "field.stage": ("Stage", "Stade"),
    "field.stage.hint": (
        "It counts once the character has reached it.",
        "Il compte dès que le personnage l’a atteint.",
    ),
    "field.effect": ("Effects", "Effets"),
    "field.weakens": ("Weakens", "Affaiblit"),
    "field.penalty": ("Penalty", "Malus"),
    "field.penalty.hint": ("No totem falls under 1.", "Aucun totem ne descend sous 1."),
    "action.chindi": ("Chindi roll", "Jet de Chindi"),
    "action.chindi.hint": (
        "The dead character comes back unhurt. A failure adds a stage of degeneration.",
        "Le mort revient indemne. Un échec ajoute un stade de dégénérescence.",
    ),
    "prompt.face_chindi": ("Chindi roll", "Jet de Chindi"),
    "prompt.face_chindi.hint": (
        "A failure adds a stage of degeneration.",
        "Un échec ajoute un stade de dégénérescence.",
    ),
    "prompt.face_chindi.send": ("Roll", "Lancer"),
    "faces_chindi": ("{who} makes a Chindi roll", "{who} fait son jet de Chindi"),
    "returns": ("{who} comes back to life", "{who} revient à la vie"),
    "degenerates": ("Degeneration: stage {stage}", "Dégénérescence : stade {stage}"),
    "stage.named": ("{name}: {effect}", "{name} : {effect}"),
    "stage.untyped": (
        "The GM types this stage’s effects on the sheet.",
        "Au MJ d’inscrire les effets de ce stade sur la fiche.",
    ),
    "refusal.alive": (
        "“{name}” is alive: only the dead make a Chindi roll.",
        "« {name} » est en vie : seuls les morts font un jet de Chindi.",
    ),
    "refusal.chindi_awaited": (
        "“{name}” has already been asked for a Chindi roll.",
        "Un jet de Chindi est déjà demandé à « {name} ».",
    ),
}
