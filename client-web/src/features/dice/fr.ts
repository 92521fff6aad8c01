/** The French sentences for dice rolls. */
import type { en } from "./en";

export const fr: typeof en = {
  "chat.mode": "Qui voit vos jets",
  "chat.blindSent": "Jet à l’aveugle : seul le MJ voit le résultat.",
  "mode.public": "Public",
  "mode.gm": "Au MJ",
  "mode.blind": "À l’aveugle",
  "mode.self": "Pour moi",
  "mode.gm.seen": "Visible de l’auteur du jet et du MJ",
  "mode.blind.seen": "À l’aveugle : visible du MJ seul",
  "mode.self.seen": "Visible de vous uniquement",
  "die.total": "Total :",
  "tally.successes": "{count|réussite|réussites}",
  "tally.failures": "{count|échec|échecs}",
  "tally.margin": "marge",
  "die.count": "{count} dés",
  "die.dropped": "écarté",
  "die.rerolled": "relancé",
  "die.exploded": "explosif",
  "die.success": "réussite",
  "die.failure": "échec",
  "die.clamped": "tirage : {face}",
  "die.heads": "Face",
  "die.tails": "Pile",
};

export const refusalsFr = {
  dice_empty: "Indiquez une formule, par exemple 2d6+1.",
  dice_syntax:
    "La formule est illisible à partir de « {near} ». Multipliez avec *, et mettez le texte après #.",
  dice_unfinished: "La formule est incomplète.",
  dice_too_many: "Trop de dés : la limite est de {limit}.",
  dice_too_complex: "La formule est trop longue ou trop imbriquée.",
  dice_too_large: "La formule pourrait dépasser {limit}.",
  dice_negative_count: "« {near} » pourrait demander un nombre négatif de dés.",
  dice_negative_root: "« {near} » pourrait être la racine d’un nombre négatif.",
  dice_no_faces: "« {near} » pourrait être un dé sans faces.",
  dice_division_by_zero: "« {near} » pourrait être une division par zéro.",
  dice_endless: "« {near} » se relancerait sans fin.",
  dice_modifier: "Le modificateur « {near} » ne s’applique pas ici.",
  dice_unknown_key: "Le pion sélectionné n’a aucune valeur nommée « @{name} ».",
  dice_function: "La fonction « {name} » n’existe pas. Vous avez : {choices}.",
  dice_comparison: "Pour tester « {near} » sur ce jet, écrivez {formula}",
  dice_comparison_unclear:
    "« {near} » peut se lire de deux façons. Pour compter les dés qui réussissent, écrivez {each} (>= veut dire « au moins »). Pour tester leur total, écrivez {total}",
  dice_digits:
    "« {near} » peut se lire de deux façons. Pour un seul dé, écrivez {single} ; pour un dé par chiffre, écrivez {digits}",
  dice_never_matches:
    "« {near} » ne peut jamais s’appliquer : les résultats vont de {low} à {high}.",
  dice_other_notation:
    "« {near} » n’est pas dans la notation de Tabard. Le plus proche est {formula}",
  dice_times:
    "« {near} » peut se lire de deux façons. Pour multiplier, écrivez {product} ; pour des dés explosifs, écrivez {explosion}",
  dice_count_added:
    "« {near} » vaut 0 ou 1, pas la face du dé. Pour ajouter à la face, écrivez {face} ; pour ajouter à ce 0 ou 1, écrivez {count}. Un seuil calculé se met entre parenthèses, comme dans cs<=(10+5).",
  dice_explosion_bound:
    "« {near} » peut se lire de deux façons. Pour exploser aussi sur ce nombre, comme dans Roll20, écrivez {inclusive} ; pour l’exclure, écrivez {strict}",
  dice_counted_twice:
    "« {near} » annulerait le décompte de « {count} ». Gardez un seul des deux, ou retirez les échecs des réussites avec df, comme dans 5d10cs>=8df=1.",
  dice_after_count: "Écrivez « {near} » avant « {count} », sinon ses dés ne seraient pas comptés.",
  faces_missing: "Le jet demande plus que les {count} faces fournies.",
  faces_unused: "Le jet n’a utilisé que {count} des faces fournies.",
  face_impossible: "{face} n’est pas une face de {near}.",
};
