/** The French sentences for importing and exporting maps. */

import type { en } from "./en";

export const fr: typeof en = {
  "import.title": "« {name} » est prête",
  "import.name": "Nom affiché aux joueurs",
  "import.prepare": "La préparer d’abord",
  "import.cells": "cases",
  "import.kept": "{count} sur la carte",
  "import.walls": "{count|mur|murs}",
  "import.doors": "{count|porte|portes}",
  "import.object_walls": "{count|segment|segments} de mobilier",
  "import.lights": "{count|lumière|lumières}",
  "note.outside_picture":
    "{segments} {segments|mur|murs} et {portals} {portals|porte|portes} sont hors de l’image et ont été écartés.",
  "note.lights_outside":
    "{count} {count|lumière n’atteint|lumières n’atteignent} pas l’image et {count|a été écartée|ont été écartées}.",
  "note.zero_length":
    "{count} {count|segment de longueur nulle a été écarté|segments de longueur nulle ont été écartés}.",
  "note.unreadable_parts":
    "{count} {count|élément illisible a été écarté|éléments illisibles ont été écartés} (mur, porte ou lumière).",
  "note.picture_missing":
    "Le fichier ne contient pas d’image. Ajoutez-en une dans les réglages de la scène.",
  "note.picture_proportions":
    "L’image ({width} × {height} px) n’a pas les proportions de la carte : elle a été étirée.",
  "note.objects_do_not_block":
    "Les contours du mobilier sont conservés mais ne bloquent rien. Cela se change dans les réglages de la scène.",
  "note.grid_guessed":
    "Une image n’indique pas la taille de ses cases : Tabard a supposé {pixels} px. Si la grille tombe mal, utilisez « Caler la grille sur l’image » dans les réglages de la scène.",
  "import.tokens": "{count|pion|pions}",
  "import.secret": "dont {count} {count|secrète|secrètes}",
  "import.picture":
    "Ce fichier ne contient pas l’image de la carte. Déposez-la ici ou choisissez-la, maintenant ou plus tard dans les réglages de la scène.",
  "import.vision": "Les joueurs ne voient que ce que voient leurs pions",
  "import.changes": "Bon à savoir",
  "uvtt.export": "Exporter en Universal VTT",
  "uvtt.title": "Exporter « {name} »",
  "uvtt.about":
    "Un fichier Universal VTT contient l’image, les murs, les portes et les lumières, à importer dans une autre table virtuelle.",
  "uvtt.reveal": "Exporter les portes secrètes comme des portes ordinaires",
  "uvtt.losses": "Ce que le format ne peut pas contenir",
  "uvtt.download": "Télécharger",
  "loss.secret_doors_walled":
    "{count} {count|porte secrète devient un mur, pour rester secrète|portes secrètes deviennent des murs, pour rester secrètes}.",
  "loss.secret_doors_shown":
    "{count} {count|porte secrète devient une porte ordinaire|portes secrètes deviennent des portes ordinaires}, que les joueurs verront.",
  "loss.door_states":
    "{count} {count|porte ouverte ou verrouillée devient une porte fermée|portes ouvertes ou verrouillées deviennent des portes fermées}.",
  "loss.windows":
    "{count} {count|fenêtre devient une ouverture|fenêtres deviennent des ouvertures}, que certains logiciels prennent pour {count|une porte|des portes}.",
  "loss.walls_plain":
    "{count} {count|mur partiel, à sens unique ou franchissable devient un mur ordinaire|murs partiels, à sens unique ou franchissables deviennent des murs ordinaires}.",
  "loss.walls_open":
    "{count} {count|mur qui n’arrête rien est omis|murs qui n’arrêtent rien sont omis}.",
  "loss.hidden_lights": "{count} {count|lumière cachée est omise|lumières cachées sont omises}.",
  "loss.light_radii":
    "Le rayon vif de {count} {count|lumière devient la moitié de sa|lumières devient la moitié de leur} portée.",
  "loss.tokens": "{count} {count|pion est omis|pions sont omis}.",
  "loss.furnishings":
    "{count} {count|élément est omis|éléments sont omis} (dessin, accessoire, épingle ou gabarit).",
  "loss.grid": "La grille devient carrée, et part du coin de l’image.",
  "loss.picture_blank": "La scène n’a pas d’image : une image unie la remplace.",
  "loss.picture_stretched":
    "L’image est étirée ici, et d’autres logiciels ne l’étireront peut-être pas.",
  "note.portals_open":
    "{count} {count|ouverture a été prise pour une fenêtre|ouvertures ont été prises pour des fenêtres} : on voit au travers, et il faut {count|l’ouvrir|les ouvrir} pour passer.",
  "note.picture_transformed":
    "Dans Foundry, l’image est agrandie, tournée ou déplacée. Ici, elle remplit la scène.",
  "note.names_hidden":
    "Comme dans Foundry, les joueurs ne liront pas le nom de {count} {count|pion|pions}.",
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

export const refusalsFr = {
  map_too_complex: "Une carte contient au plus {limit} murs, portes, lumières et pions en tout.",
  map_invalid: "Dans cette carte, « {field} » est absent ou invalide.",
  scene_unclear: "« {name} » ne désigne pas une seule scène. Choisissez parmi : {scenes}.",
  file_unrecognised:
    "Ce n’est ni une image (PNG, JPEG, WebP, AVIF, GIF), ni une carte Universal VTT, ni une scène Foundry.",
};
