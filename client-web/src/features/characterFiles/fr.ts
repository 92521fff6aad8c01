/** The French sentences for character import and export. */
import type { en } from "./en";

export const fr: typeof en = {
  "character.keep": "Ranger ou exporter",
  "character.export": "Exporter dans un fichier",
  "character.import": "Importer un personnage",
  "character.imported": "Le fichier « {name} » est importé.",
  "character.refused": "Le fichier « {name} » n’a pas été importé. {fault}",
  "character.line": "Ligne « {name} » : {fault}",
  "character.reset.title": "Des valeurs n’ont pas été reprises",
  "character.reset":
    "Seul un MJ peut fixer ces valeurs, qui ont donc été réinitialisées : {fields}. Pour les garder, demandez au MJ d’importer le fichier et de vous confier la fiche.",
};

export const refusalsFr = {
  sheet_other_system: "« {name} » vient d’un autre système de règles : {system}.",
  character_unrecognised: "Ce n’est pas un personnage exporté de Tabard.",
  character_too_new: "Ce personnage vient d’une version plus récente de Tabard ou des règles.",
  character_encoding: "Certaines lettres du fichier sont illisibles. Réenregistrez-le en UTF-8.",
  character_for_gm: "Seul un MJ peut importer une fiche comme celle de {name}.",
};
