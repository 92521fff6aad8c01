/** Music and sound effects, heard at the same point by the whole table. */

import { registerKit } from "../../state/registry";
import { addSound, isSoundFile } from "./addSound";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { MixerButton } from "./Mixer";
import { SoundPlayer } from "./SoundPlayer";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    sounds: typeof words;
  }
}

registerKit({
  words,
  Notice: SoundPlayer,
  Buttons: MixerButton,
  async receiveFile(file, _, send) {
    if (isSoundFile(file)) await addSound(file, send);
    return isSoundFile(file);
  },
});
