"""The words of a recap and of the printed log, besides the rule system's."""

from tabard.rules.common_words import Words

RECAP_WORDS: Words = {
    "recap.chapter": ("Chapter {number}", "Chapitre {number}"),
    "recap.date": ("{day} {month} {year}", "{day} {month} {year}"),
    "recap.months": (
        "January February March April May June July August September October November December",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    ),
    "recap.cast": ("With {names}", "Avec {names}"),
    "recap.everyone": ("What everyone saw", "Ce que tout le monde a vu"),
    "recap.seat": ("As seen by {name}", "Vu par {name}"),
    "recap.empty": ("Nothing was said or rolled.", "Rien n’a été dit, aucun dé n’a été lancé."),
    "recap.positions": ("Positions as the round begins", "Positions au début du round"),
    "recap.handout": ("Handout: {name}", "Aide de jeu : {name}"),
    "recap.picture": ("A picture was shown.", "Une image a été montrée."),
    "recap.after": ("After the encounter", "Après la rencontre"),
    "recap.bookmark": ("Bookmark: {name}", "Signet : {name}"),
    "recap.critical": ("Critical", "Critique"),
    "recap.undone": ("Undone", "Annulé"),
    "recap.erased": ("Erased by the GM", "Effacé par le MJ"),
    "recap.ooc": ("Out of character", "Hors jeu"),
    "recap.gm": ("the GM", "le MJ"),
    "recap.mode.whisper": ("Whispered to {names}", "En privé pour {names}"),
    "recap.mode.gm": ("Seen by its author and the GM", "Visible de son auteur et du MJ"),
    "recap.mode.blind": ("Blind: seen by the GM only", "À l’aveugle : visible du MJ seul"),
    "recap.mode.self": ("Seen by its author only", "Visible de son auteur seul"),
    "recap.mode.card": ("Not seen by everyone", "Visibilité restreinte"),
    "recap.overridden": ("set by the GM", "imposé par le MJ"),
    "recap.dice": ("{count} dice", "{count} dés"),
    "recap.heads": ("heads", "face"),
    "recap.tails": ("tails", "pile"),
    "recap.successes": ("{count|success|successes}", "{count|réussite|réussites}"),
    "recap.failures": ("{count|failure|failures}", "{count|échec|échecs}"),
    "recap.margin": ("margin", "marge"),
    "recap.series": ("{name}: {points}", "{name} : {points}"),
}
