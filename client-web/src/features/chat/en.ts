/** The English sentences for the chat. */

export const en = {
  "field.text": "Message",
  "tab.chat": "Chat",
  "chat.message": "Message",
  "chat.placeholder": "Say something, /r 2d6+3, /help",
  "chat.send": "Send",
  "chat.waiting": "waiting",
  "chat.as": "Rolling as {name}",
  "chat.asMyself": "Roll in my own name",
  "chat.older": "Earlier messages",
  "chat.empty": "Nothing has been said yet. Say hello, or roll with /r 1d20.",
  "chat.emptyWatching": "The table’s talk and rolls will appear here.",
  "chat.watching": "You are watching this game.",
  "chat.roll": "Roll a {die}",
  "chat.whisperTo": "Whispered to {names}",
  "chat.ooc": "out of character",
  "message.retracted": "Taken back",
};
