"""The phrases for health, medicine and the passing of time."""

from tabard.rules import Words

_ON_THE_THRESHOLD = (
    "Added to the threshold of medicine on this character. The GM sets it.",
    "Ajouté au SdD de la médecine sur ce personnage. Le MJ le fixe.",
)

WORDS: Words = {
    "group.health": ("Health", "Santé"),
    "field.boxes": ("Health boxes", "Cases de santé"),
    "health.0": ("No penalty", "Sans malus"),
    "health.1": ("−1 die", "−1 dé"),
    **{f"health.{lost}": (f"−{lost} dice", f"−{lost} dés") for lost in (2, 3, 4)},
    "field.damage": ("Damage", "Dégâts"),
    "field.bleeding": ("Bleeding", "Saigne"),
    "field.knocked_out": ("K.O.", "K.O."),
    "condition.knocked_out": ("K.O.", "K.O."),
    "state.hurt": (
        "{who}: {damage}/{most} damage · {box}",
        "{who} : dégâts {damage}/{most} · {box}",
    ),
    "state.unhurt": ("{who} has no wound left", "{who} n’a plus aucune blessure"),
    "dies": ("{who} dies", "{who} meurt"),
    # Care
    "group.medicine": ("Tend someone", "S’occuper d’un blessé"),
    "group.care": ("Recovery", "Guérison"),
    "field.outlook": ("Outlook", "Pronostic"),
    "outlook.unhurt": ("No wound to heal", "Aucune blessure"),
    "outlook.dead": ("Dead, but for the Chindi roll", "La mort, sauf jet de Chindi"),
    "outlook.bleeding": ("Bleeds to death in {time}", "Hémorragie fatale dans {time}"),
    "outlook.stable": ("Stable, but not yet healing", "Stable, guérison à lancer"),
    "outlook.restless": ("Will heal only with rest", "Ne guérira qu’au repos"),
    "outlook.recovering": ("This box clears in {time}", "Case guérie dans {time}"),
    "field.healing": ("Healing started", "Guérison lancée"),
    "field.resting": ("Resting", "Au repos"),
    "field.resting.hint": (
        "Time heals only while this is on.",
        "Le temps ne guérit que le personnage au repos.",
    ),
    "field.rested": ("Minutes of rest", "Minutes de repos"),
    "field.treated": ("Treated", "Soin reçu"),
    "field.treated.hint": (
        "One treatment, until the next wound.",
        "Un seul soin, jusqu’à la prochaine blessure.",
    ),
    "field.medicine_penalty": ("Medicine penalty", "Malus de médecine"),
    "field.care_time": ("Time modifier", "Modif. de temps"),
    "field.care_time.hint": _ON_THE_THRESHOLD,
    "field.care_equipment": ("Equipment modifier", "Modif. de matériel"),
    "field.care_equipment.hint": _ON_THE_THRESHOLD,
    "action.stabilise": ("Stabilise", "Stabiliser"),
    "action.start_healing": ("Start the healing", "Lancer la guérison"),
    "action.treat": ("Treat", "Soigner"),
    "cares.stabilise": (
        "{who} tries to stabilise {patient}",
        "{who} tente de stabiliser {patient}",
    ),
    "cares.stabilise.self": (
        "{who} tries to stop their own bleeding",
        "{who} tente de se stabiliser",
    ),
    "cares.start_healing": (
        "{who} tries to start the healing of {patient}",
        "{who} tente de lancer la guérison de {patient}",
    ),
    "cares.start_healing.self": (
        "{who} tries to start their own healing",
        "{who} tente de lancer sa guérison",
    ),
    "cares.treat": ("{who} tries to treat {patient}", "{who} tente de soigner {patient}"),
    "cares.treat.self": ("{who} tries to treat their own wounds", "{who} tente de se soigner"),
    "examines": ("{who} examines {patient}", "{who} examine {patient}"),
    "figure.base": ("Base", "Base"),
    "figure.penalty": ("Patient’s wounds", "Blessures du patient"),
    "figure.time": ("Time", "Temps"),
    "figure.equipment": ("Equipment", "Matériel"),
    "stabilised": ("The bleeding stops", "Le saignement s’arrête"),
    "healing_started": ("Natural healing begins", "La guérison naturelle commence"),
    "regains": (
        "Regains {points} {points|point|points}",
        "Récupère {points} {points|point|points}",
    ),
    "treatment_spent": (
        "No other treatment until the next wound.",
        "Plus aucun soin avant la prochaine blessure.",
    ),
    "refusal.dead": ("“{name}” is dead.", "« {name} » n’est plus en vie."),
    "refusal.unhurt": ("“{name}” has no wound.", "« {name} » n’a aucune blessure."),
    "refusal.not_bleeding": ("“{name}” is not bleeding.", "« {name} » ne saigne pas."),
    "refusal.already_healing": (
        "“{name}” is already healing.",
        "La guérison de « {name} » est déjà lancée.",
    ),
    "refusal.already_treated": (
        "“{name}” has already been treated since their last wound.",
        "« {name} » a déjà reçu un soin depuis sa dernière blessure.",
    ),
    "refusal.no_medicine": (
        "“{name}” has no level in medicine, so would restore nothing.",
        "Sans niveau en médecine, « {name} » ne rendrait aucun point.",
    ),
    # Time
    "time_passes": ("Time passes: {time}", "Le temps passe : {time}"),
    "bleeds": (
        "{who} bleeds, and loses {points} {points|point|points}",
        "{who} saigne et perd {points} {points|point|points}",
    ),
    "recovers": (
        "{who} rests, and regains {points} {points|point|points}",
        "{who} se repose et récupère {points} {points|point|points}",
    ),
    "rests": (
        "{who} rests: this box clears in {time}",
        "{who} se repose : case guérie dans {time}",
    ),
    "table.healing": ("Health boxes and healing", "Cases de santé et guérison"),
    "column.box": ("Box", "Case"),
    "column.rest": ("Rest to clear it", "Repos"),
    "column.penalty": ("Medicine penalty", "Malus de médecine"),
    "column.stabilise": ("Stabilise, start healing", "Stabiliser, lancer la guérison"),
    "column.treat": ("Treat", "Soigner"),
}
