import type { exchangeEn } from "./exchange.en";

export const exchangeFr: typeof exchangeEn = {
  "note.portals_open":
    "{count} {count|ouverture a été prise pour une fenêtre|ouvertures ont été prises pour des fenêtres} : on voit au travers, et il faut {count|l’ouvrir|les ouvrir} pour passer.",
  "note.picture_transformed":
    "Dans Foundry, l’image est agrandie, tournée ou déplacée. Ici, elle remplit la scène.",
  "note.hex_unconfirmed":
    "Sur une grille hexagonale, les murs peuvent être décalés par rapport à l’image : vérifiez-les.",
  "note.unit_unknown":
    "L’unité de la scène n’est ni le mètre ni le pied : une case compte pour {distance} m.",
  "note.scene_dark":
    "La scène est dans le noir : les joueurs ne voient que ce qui est éclairé, ou à portée de leur vision dans le noir.",
  "note.left_lit":
    "La scène n’a aucune lumière : elle reste éclairée, pour ne pas être toute noire.",
  "note.tokens_bare":
    "{count} {count|pion arrive|pions arrivent} sans image, sans fiche et sans propriétaire.",
  "note.tokens_oblong":
    "{count} {count|pion allongé devient aussi large que long|pions allongés deviennent aussi larges que longs}.",
  "note.unreadable_tokens":
    "{count} {count|pion illisible a été écarté|pions illisibles ont été écartés}.",
  "note.other_levels":
    "{count} {count|élément d’un autre niveau a été écarté|éléments d’autres niveaux ont été écartés} (mur, lumière ou pion).",
  "note.walls_by_distance":
    "{count} {count|mur dont l’effet dépend de la distance devient une simple fenêtre ou un simple mur|murs dont l’effet dépend de la distance deviennent de simples fenêtres ou de simples murs}.",
  "note.walls_light_differs":
    "{count} {count|mur traite|murs traitent} désormais la lumière comme la vue.",
  "note.lights_reshaped":
    "{count} {count|lumière éclaire désormais tout autour et s’arrête|lumières éclairent désormais tout autour et s’arrêtent} aux murs.",
  "note.darkness_dropped":
    "{count} {count|source de ténèbres a été écartée|sources de ténèbres ont été écartées}.",
  "note.tiles_dropped":
    "{count} {count|tuile a été écartée : le fichier ne contient pas son image|tuiles ont été écartées : le fichier ne contient pas leurs images}.",
  "note.drawings_dropped": "{count} {count|dessin a été écarté|dessins ont été écartés}.",
  "note.pins_dropped":
    "{count} {count|épingle a été écartée|épingles ont été écartées} : le fichier ne contient pas le journal.",
  "note.sounds_dropped":
    "{count} {count|son d’ambiance a été écarté|sons d’ambiance ont été écartés}.",
  "note.regions_dropped":
    "{count} {count|région ou gabarit a été écarté|régions ou gabarits ont été écartés}.",
};

export const exchangeRefusalsFr = {
  file_unrecognised:
    "Ce n’est ni une image (PNG, JPEG, WebP, GIF), ni une carte Universal VTT, ni une scène Foundry.",
};
