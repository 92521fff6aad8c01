/** Lists the world's sounds, with a GM's controls to play, adjust and delete each. */

import {
  CircleStop,
  Ellipsis,
  Music,
  Pause,
  Pencil,
  Play,
  Plus,
  Repeat,
  Trash2,
  Volume1,
  Zap,
} from "lucide";
import { compareNames, formatPercent, t } from "../../i18n";
import type { SoundUpdate, SoundView } from "../../net/protocol";
import { command } from "../../net/server";
import { live } from "../../state/view";
import { Button } from "../../ui/Button";
import { chooseFile } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { EntryText } from "../../ui/listEntries";
import { MenuButton } from "../../ui/Menu";
import { askNewName } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { sendUndoable } from "../undo/undoAndRewind";
import { addSound, SOUND_TYPES } from "./addSound";
import { Fader } from "./Fader";
import { tableTime } from "./playback";
import { isAudible, secondsPlayed } from "./syncedAudio";

const formatMinutes = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

const isPlayingNow = (sound: SoundView) => isAudible(sound, tableTime.value);

function TrackRow({ sound }: { sound: SoundView }) {
  const { id, effect, loop, duration } = sound;
  const name = sound.title ?? "";
  const playing = isPlayingNow(sound);
  const begun = playing || sound.state === "paused";
  const send = (what: "play" | "pause" | "stop") => attempt(command(`sound.${what}`, { id }));
  const change = (fields: Omit<SoundUpdate, "id">) => command("sound.update", { id, ...fields });
  const actions = [
    {
      icon: Pencil,
      label: t("library.rename"),
      run: () => askNewName(name, (title) => change({ title })),
    },
    {
      icon: effect ? Music : Zap,
      label: t(effect ? "sounds.toMusic" : "sounds.toEffect"),
      run: () => attempt(change({ effect: !effect, loop: effect })),
    },
    {
      icon: Trash2,
      label: t("delete"),
      run: () => attempt(sendUndoable("sound.delete", { id }, t("deleted", { name }))),
    },
  ];
  const pausing = playing && !effect;
  return (
    <div class="sound-track" data-playing={playing}>
      <Button
        icon={pausing ? Pause : Play}
        label={t(pausing ? "sounds.pause" : "sounds.play", { name })}
        onClick={() => send(pausing ? "pause" : "play")}
      />
      <EntryText name={name} />
      {begun ? (
        <Button icon={CircleStop} label={t("sounds.stop", { name })} onClick={() => send("stop")} />
      ) : (
        <small>{formatMinutes(Math.max(duration, 1))}</small>
      )}
      {!effect && (
        <Button
          icon={Repeat}
          label={t("sounds.loop", { name })}
          pressed={loop}
          onClick={() => attempt(change({ loop: !loop }))}
        />
      )}
      <MenuButton icon={Ellipsis} label={t("library.more", { name })} actions={actions} />
      {(begun || effect) && (
        <div class="faders">
          {!effect && (
            <Fader
              label={t("sounds.position", { name })}
              value={secondsPlayed(sound, tableTime.value) % duration}
              max={duration}
              format={formatMinutes}
              onChange={(offset) => attempt(command("sound.play", { id, offset }))}
            />
          )}
          <Icon icon={Volume1} />
          <Fader
            label={t("sounds.volume", { name })}
            value={sound.volume}
            format={formatPercent}
            onChange={(volume) => attempt(change({ volume }))}
          />
        </div>
      )}
    </div>
  );
}

export function TrackList() {
  const all = Object.values(live.sounds.value).sort((a, b) =>
    compareNames(a.title ?? "", b.title ?? ""),
  );
  const add = () => chooseFile(SOUND_TYPES, addSound);
  return (
    <>
      {all.length === 0 && <p class="empty">{t("sounds.empty")}</p>}
      {([false, true] as const).map((effect) => {
        const sounds = all.filter((sound) => sound.effect === effect);
        return (
          sounds.length > 0 && (
            <div key={effect}>
              <h3>{t(effect ? "sounds.effects" : "sounds.music")}</h3>
              {sounds.map((sound) => (
                <TrackRow key={sound.id} sound={sound} />
              ))}
            </div>
          )
        );
      })}
      <div class="buttons">
        <Button icon={Plus} onClick={add}>
          {t("sounds.add")}
        </Button>
        {all.some((sound) => isPlayingNow(sound) || sound.state === "paused") && (
          <Button icon={CircleStop} onClick={() => attempt(command("sounds.stop", {}))}>
            {t("sounds.stopAll")}
          </Button>
        )}
      </div>
    </>
  );
}
