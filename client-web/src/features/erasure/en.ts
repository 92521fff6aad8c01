/** The English sentences for erasure. */

export const en = {
  "erase.title": "Erase for good",
  "erase.action": "Erase for good",
  "erase.final":
    "This cannot be undone. Automatic backups lose it too. Forks, and the archives, recaps and backups that someone made earlier, are not changed.",
  "erase.what": "What to erase",
  "erase.picture": "A picture",
  "erase.name": "A person’s name",
  "erase.message.title": "Erase this message?",
  "erase.message.about":
    "It will leave the chat, replays, recaps and later archives. What it did to the game stays.",
  "erase.message.done": "The message has been erased.",
  "erase.picture.about":
    "It will leave every scene, token and sheet that has shown it, in replays too.",
  "erase.picture.choose": "This world’s pictures",
  "erase.picture.none": "This world has no picture.",
  "erase.picture.unnamed": "No name",
  "erase.picture.done": "The picture has been erased.",
  "erase.sound": "A sound",
  "erase.sound.about": "It will stop, and leave the list of sounds, replays and later archives.",
  "erase.sound.choose": "This world’s sounds",
  "erase.sound.none": "This world has no sound.",
  "erase.sound.unnamed": "Never used",
  "erase.sound.listen": "Listen to “{name}”, on this device only",
  "erase.sound.done": "The sound has been erased.",
  "erase.name.about":
    "Wherever it stands as a whole word, with or without capitals and accents, it becomes “…”: in seats, messages, sheets and replays. Erase a first name and a surname one at a time to catch each alone.",
  "erase.name.title": "Erase “{name}” everywhere?",
  "erase.name.found":
    "It stands in {entries} {entries|entry|entries} of the history, {messages} {messages|message|messages} and {seats} {seats|seat’s name|seats’ names}. If that seems a lot, it may also be a common word.",
  "erase.name.absent": "It is in nothing that you can read: check its spelling.",
  "erase.name.private":
    "It will also be erased from other people’s whispers and private rolls, which are not counted.",
  "erase.name.done": "The name has been erased.",
};
