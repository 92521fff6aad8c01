/** Music and sound effects, heard at the same point by the whole table. */

import { registerKit } from "../../state/registry";
import { addSound, isSoundFile } from "./addSound";
import { MixerButton } from "./Mixer";
import { SoundPlayer } from "./SoundPlayer";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  Notice: SoundPlayer,
  Buttons: MixerButton,
  async receiveFile(file, _, send) {
    if (isSoundFile(file)) await addSound(file, send);
    return isSoundFile(file);
  },
});
