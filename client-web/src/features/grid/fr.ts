/** The French sentences for the grid. */

import type { en } from "./en";

export const fr: typeof en = {
  "field.distance": "Une case mesure",
  "field.unit": "Unité",
  "scene.grid": "Afficher la grille",
  "field.grid": "Grille",
  "field.diagonals": "Diagonales",
  "grid.part": "Grille et distances",
  "grid.sightPart": "Vision et lumière",
  "grid.square": "Carrés",
  "grid.hex_odd_rows": "Hexagones en lignes, la deuxième décalée",
  "grid.hex_even_rows": "Hexagones en lignes, la première décalée",
  "grid.hex_odd_columns": "Hexagones en colonnes, la deuxième décalée",
  "grid.hex_even_columns": "Hexagones en colonnes, la première décalée",
  "grid.none": "Sans grille",
  "diagonals.straight": "À vol d’oiseau",
  "diagonals.equal": "1 case chacune",
  "diagonals.alternate": "1 case, puis 2, tour à tour",
  "diagonals.double": "2 cases chacune",
  "fit.title": "Caler la grille sur l’image",
  "fit.squares":
    "Tracez un cadre autour de quelques cases de l’image, et indiquez combien il en contient.",
  "fit.rows":
    "Encadrez quelques lignes d’hexagones : en largeur, ceux de la première ligne ; en hauteur, de leurs pointes à celles du bas de la dernière.",
  "fit.columns":
    "Encadrez quelques colonnes d’hexagones : en hauteur, ceux de la première colonne ; en largeur, de leurs pointes gauches aux pointes droites de la dernière.",
  "fit.size":
    "{width} × {height} cases. Vérifiez les bords ; tirez un coin ou ajustez pour corriger.",
  "fit.unfit":
    "Il faut un nombre entier de colonnes et de lignes, et un cadre qui donne de 1 à 10 000 cases de côté.",
  "fit.count.x": "Colonnes",
  "fit.count.y": "Lignes",
  "fit.nudge": "Ajuster",
  "fit.move": "Position",
  "fit.stretch": "Taille",
  "fit.ArrowLeft": "Ajuster vers la gauche",
  "fit.ArrowRight": "Ajuster vers la droite",
  "fit.ArrowUp": "Ajuster vers le haut",
  "fit.ArrowDown": "Ajuster vers le bas",
  "fit.apply": "Appliquer",
  "fit.done": "Grille calée sur l’image",
};
