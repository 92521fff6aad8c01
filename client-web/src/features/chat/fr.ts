/** The French sentences for the chat. */
import type { en } from "./en";

export const fr: typeof en = {
  "field.text": "Message",
  "tab.chat": "Tchat",
  "chat.message": "Message",
  "chat.placeholder": "Un message, /r 2d6+3, /aide",
  "chat.send": "Envoyer",
  "chat.waiting": "en attente",
  "chat.as": "Vous lancez pour {name}",
  "chat.asMyself": "Lancer en mon nom",
  "chat.older": "Messages précédents",
  "chat.empty": "Personne n’a encore rien dit. Dites bonjour, ou lancez un dé avec /r 1d20.",
  "chat.emptyWatching": "Les messages et les jets de la table apparaîtront ici.",
  "chat.watching": "Vous assistez à cette partie.",
  "chat.roll": "Lancer un {die}",
  "chat.whisperTo": "En privé pour {names}",
  "chat.ooc": "hors jeu",
  "message.retracted": "Annulé",
};

export const refusalsFr = {
  message_not_found: "Ce message n’existe pas.",
  chat_command_unknown: "La commande « {name} » n’existe pas. Tapez /aide pour les voir toutes.",
  chat_empty: "Il n’y a rien à envoyer.",
  chat_too_many_rolls: "Un message contient au plus {limit} jets.",
  chat_too_many_commands: "Envoyez au plus {limit} commandes à la fois.",
  chat_inline_nested:
    "Les jets dans le texte ne s’imbriquent pas. Mettez des parenthèses, comme dans [[(1d4)d6]].",
  chat_inline_mode:
    "« {near} » n’a pas les mêmes destinataires que le reste du message. Envoyez ce jet sur sa propre ligne, sans les crochets.",
  whisper_unknown: "Aucun MJ ni joueur ne s’appelle « {name} ».",
  whisper_ambiguous: "Plusieurs personnes s’appellent « {name} » : le MJ peut en renommer une.",
  whisper_incomplete: "Un message privé demande un nom et un texte, comme /w mj bonjour.",
  whisper_no_players: "Il n’y a aucun joueur à qui écrire.",
  whisper_unanswerable: "Vous n’avez pas reçu de message privé récemment. Tapez /w et un nom.",
};
