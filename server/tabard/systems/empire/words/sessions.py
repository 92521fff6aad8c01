"""The phrases for what happens between adventures: improvement, training, rest and survival."""

from tabard.rules import Words

WORDS: Words = {
    # The end of a session
    "action.end_session": ("End the session", "Terminer la séance"),
    "action.end_session.hint": (
        "Each mark is rolled, then cleared. Whoever beats a threshold chooses their reward.",
        "Chaque coche est tentée, puis effacée. Qui dépasse un seuil choisit sa récompense.",
    ),
    "figure.threshold_of": ("{who}, {skill}: to exceed", "{who}, {skill} : à dépasser"),
    "figure.try": ("{who}, {skill}: try {count}", "{who}, {skill} : essai {count}"),
    "figure.to_exceed": ("To exceed", "À dépasser"),
    "session.over": ("The session ends", "Fin de la séance"),
    "session.tries": (
        "Each mark gives one try at rolling above the skill’s threshold.",
        "Chaque coche donne un essai pour dépasser le seuil de la compétence.",
    ),
    "session.unmarked": (
        "No player has a mark to try: precise actions earn them.",
        "Aucun joueur n’a de coche à tenter : il faut réussir des actions précises.",
    ),
    "tries": ("{who} tries to improve", "{who} tente de progresser"),
    "try.passed": ("{skill}, mark of {dice}: success", "{skill}, coche de {dice} : réussite"),
    "try.failed": ("{skill}, mark of {dice}: failure", "{skill}, coche de {dice} : échec"),
    # Rewards
    "prompt.improve": ("Choose your reward", "Choisissez votre récompense"),
    "offer.either": (
        "You have shone in {skill}, which is at level {level}.",
        "Vous avez brillé en {skill}, qui est au niveau {level}.",
    ),
    "offer.level": (
        "You have shone in {skill}. At level {level} it cannot give destiny yet.",
        "Vous avez brillé en {skill}. Au niveau {level}, cela ne rapporte pas encore de destin.",
    ),
    "offer.destiny": (
        "You have shone in {skill}. At level {level} it can rise no further.",
        "Vous avez brillé en {skill}. Le niveau {level} est le maximum.",
    ),
    "field.reward": ("Reward", "Récompense"),
    "reward.level": ("+1 level", "+1 niveau"),
    "reward.destiny": ("Destiny points", "Points de destin"),
    "reward.points": (
        "+{points} destiny {points|point|points}",
        "+{points} {points|point|points} de destin",
    ),
    "reward.lost": (
        "{skill} is no longer on the sheet, so nothing is gained",
        "{skill} n’est plus sur la fiche : aucun gain",
    ),
    "figure.levels": ("Levels gained", "Niveaux gagnés"),
    "figure.points": ("Points gained", "Points gagnés"),
    "figure.destiny": ("Destiny", "Destin"),
    "improves": ("{who} chooses experience", "{who} choisit l’expérience"),
    "chooses_destiny": ("{who} chooses destiny", "{who} choisit le destin"),
    "gained.level": (
        "{skill} rises from level {before} to {after}",
        "{skill} passe du niveau {before} au niveau {after}",
    ),
    "gained.destiny": (
        "{skill} brings {points} destiny {points|point|points}",
        "{skill} rapporte {points} {points|point|points} de destin",
    ),
    # Training
    "action.train": ("Grant training", "Accorder un entraînement"),
    "field.skill": ("Skill", "Compétence"),
    "field.skill.hint": (
        "From level 0, a skill rises by training when the GM says so.",
        "À partir du niveau 0, une compétence progresse à l’entraînement, si le MJ l’accorde.",
    ),
    "trains": ("{who} trains", "{who} s’entraîne"),
    "refusal.untrainable": (
        "{skill} is below level 0, where training starts.",
        "{skill} est sous le niveau 0, à partir duquel on peut s’entraîner.",
    ),
    "refusal.mastered": (
        "{skill} is already at level {level}, the highest.",
        "{skill} est déjà au niveau {level}, le maximum.",
    ),
    # Survival
    "action.begin_adventure": ("Begin an adventure", "Commencer une aventure"),
    "action.begin_adventure.hint": (
        "Each player whose character has less destiny than years is asked for a survival roll.",
        "Chaque joueur dont le personnage a moins de destin que d’années fait un jet de survie.",
    ),
    "adventure.begins": ("An adventure begins", "Une aventure commence"),
    "adventure.rule": (
        "Destiny below age calls for a survival roll.",
        "Un destin inférieur à l’âge impose un jet de survie.",
    ),
    "action.rest": ("Forced rest", "Repos obligatoire"),
    "field.days": ("Days of rest", "Jours de repos"),
    "field.days.hint": (
        "After more than a week, destiny below age calls for a survival roll.",
        "Au-delà d’une semaine, un destin inférieur à l’âge impose un jet de survie.",
    ),
    "rests": ("{who} has to rest", "{who} doit se reposer"),
    "rest.length": ("{days} {days|day|days} of rest", "{days} {days|jour|jours} de repos"),
    "rest.short": (
        "A week or less: no survival roll",
        "Une semaine au plus : pas de jet de survie",
    ),
    "refusal.survival_pending": (
        "{name} still has a survival roll to make.",
        "{name} a encore un jet de survie à faire.",
    ),
    "survival.called": ("{who} must roll", "{who} doit faire le jet"),
    "survival.excused": ("{who} need not roll", "{who} n’a pas de jet à faire"),
    "prompt.survive": ("Survival roll", "Jet de survie"),
    "prompt.survive.send": ("Roll", "Lancer"),
    "prompt.survive.hint": (
        "3d6 + destiny must exceed your age, or Strength, Endurance and Dexterity fall.",
        "3d6 + destin doit dépasser votre âge, sinon Force, Endurance et Habileté baissent.",
    ),
    "survival.adventure": (
        "An adventure begins, and your destiny is below your age.",
        "Une aventure commence, et votre destin est inférieur à votre âge.",
    ),
    "survival.rest": (
        "A long rest ends, and your destiny is below your age.",
        "Un long repos s’achève, et votre destin est inférieur à votre âge.",
    ),
    "figure.age": ("Age", "Âge"),
    "figure.total": ("Total", "Total"),
    "figure.loss": ("Loss on a failure", "Perte en cas d’échec"),
    "survives": ("{who} makes a survival roll", "{who} fait un jet de survie"),
    "survival.passed": ("Safe", "Tout va bien"),
    "survival.failed": ("The years take their toll", "Les années se font sentir"),
    "declined": ("{what} falls from {before} to {after}", "{what} passe de {before} à {after}"),
    "unchanged": ("{what} stays at {after}", "{what} reste à {after}"),
}
