/** Uploads a sound file and adds it to the world's sounds. */

import { t } from "../../i18n";
import { soundUrl } from "../../net/http";
import { Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { uploadSound } from "../../net/uploads";
import { createSignal } from "../../signals/createSignal";
import { titleOf } from "../../ui/fileNames";

export const SOUND_TYPES = "audio/*,.mp3,.ogg,.oga,.opus,.wav,.flac,.m4a,.webm";
const MAX_EFFECT_SECONDS = 15;

export const [mixerOpen, setMixerOpen] = createSignal(false);

export const isSoundFile = (file: File) =>
  file.type.startsWith("audio/") || /\.(mp3|og[ga]|opus|wav|flac|m4a|web[ma])$/i.test(file.name);

function measureDuration(file: string): Promise<number> {
  const audio = Object.assign(new Audio(), { preload: "metadata" });
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Refusal("", {}, t("sounds.unplayable")));
    audio.onerror = refuse;
    audio.ondurationchange = () => {
      // A browser's own recording tells its length only once its end has been sought.
      if (audio.duration === Infinity) audio.currentTime = 1e9;
      else if (audio.duration > 0) resolve(audio.duration);
      else refuse();
    };
    audio.src = soundUrl(file);
  });
}

export async function addSound(file: File, send = command): Promise<void> {
  const { sound } = await uploadSound(file);
  const duration = await measureDuration(sound);
  const effect = duration < MAX_EFFECT_SECONDS;
  const title = titleOf(file) || t("sounds.untitled");
  await send("sound.create", { title, sound, duration, effect, loop: !effect });
  setMixerOpen(true);
}
