/** The English sentences for sounds. */

export const en = {
  "sounds.title": "Music and sounds",
  "sounds.own": "My volume",
  "sounds.mute": "Mute for me",
  "sounds.enable": "Enable sound",
  "sounds.music": "Music and ambience",
  "sounds.effects": "Effects",
  "sounds.empty":
    "Add a sound file, or drop one on the page. Everyone hears it at the same moment.",
  "sounds.add": "Add a sound",
  "sounds.stopAll": "Stop all",
  "sounds.untitled": "Sound",
  "sounds.play": "Play {name}",
  "sounds.pause": "Pause {name}",
  "sounds.stop": "Stop {name}",
  "sounds.loop": "Loop {name}",
  "sounds.volume": "Volume of {name}",
  "sounds.position": "Position in {name}",
  "sounds.toEffect": "Move to the effects",
  "sounds.toMusic": "Move to the music",
  "sounds.unplayable": "This sound is damaged, or this browser cannot play it. MP3 plays anywhere.",
  "sounds.failed": "One of the table’s sounds cannot be loaded or played in this browser.",
};
