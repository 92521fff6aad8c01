/** Each person's volume and, for a GM, the world's list of sounds. */
import { useSignal } from "@preact/signals";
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
  Volume2,
  VolumeX,
  X,
  Zap,
} from "lucide";
import { useEffect, useId, useRef } from "preact/hooks";
import { askNewName } from "../dialogs/NameDialog";
import { undoable } from "../history/undo";
import { compareNames, formatPercent, t } from "../i18n";
import type { SoundUpdate, SoundView } from "../net/protocol";
import { command, isGm, isMastering } from "../state/session";
import { live } from "../state/view";
import { Button } from "../ui/Button";
import { chooseFile } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { MenuButton } from "../ui/Menu";
import { attempt } from "../ui/toasts";
import { addSound, mixerOpen, SOUND_TYPES } from "./adding";
import { muted, ownVolume, setMuted, setOwnVolume, tableTime } from "./hearing";
import { elapsed, isHeard } from "./voice";

const minutes = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

const heard = (sound: SoundView) => isHeard(sound, tableTime.value);

/** Unless `eager`, it reports only where it is let go: each report is an entry of the log. */
function Fader(props: {
  label: string;
  value: number;
  most?: number;
  eager?: boolean;
  word: (value: number) => string;
  onChange: (value: number) => unknown;
}) {
  const held = useSignal<number | null>(null);
  const [value, most] = [held.value ?? props.value, props.most ?? 1];
  async function release(at: number): Promise<void> {
    await props.onChange(at);
    if (held.value === at) held.value = null;
  }
  return (
    <div class="field slider fader" style={{ "--share": value / most }}>
      <input
        type="range"
        aria-label={props.label}
        aria-valuetext={props.word(value)}
        max={most}
        step={props.most ? 1 : 0.05}
        value={value}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          held.value = valueAsNumber;
          if (props.eager) props.onChange(valueAsNumber);
        }}
        onChange={(event) => release(event.currentTarget.valueAsNumber)}
      />
      <small>{props.word(value)}</small>
    </div>
  );
}

function Track({ sound }: { sound: SoundView }) {
  const { id, effect, loop, duration } = sound;
  const name = sound.title ?? "";
  const playing = heard(sound);
  const begun = playing || sound.state === "paused";
  const order = (what: "play" | "pause" | "stop") => attempt(command(`sound.${what}`, { id }));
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
      run: () => attempt(undoable("sound.delete", { id }, t("deleted", { name }))),
    },
  ];
  const pausing = playing && !effect;
  return (
    <div class="tune" data-playing={playing}>
      <Button
        icon={pausing ? Pause : Play}
        label={t(pausing ? "sounds.pause" : "sounds.play", { name })}
        onClick={() => order(pausing ? "pause" : "play")}
      />
      <span class="about">
        <strong>{name}</strong>
      </span>
      {begun ? (
        <Button
          icon={CircleStop}
          label={t("sounds.stop", { name })}
          onClick={() => order("stop")}
        />
      ) : (
        <small>{minutes(Math.max(duration, 1))}</small>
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
              value={elapsed(sound, tableTime.value) % duration}
              most={duration}
              word={minutes}
              onChange={(offset) => attempt(command("sound.play", { id, offset }))}
            />
          )}
          <Icon icon={Volume1} />
          <Fader
            label={t("sounds.volume", { name })}
            value={sound.volume}
            word={formatPercent}
            onChange={(volume) => attempt(change({ volume }))}
          />
        </div>
      )}
    </div>
  );
}

function Tracks() {
  const all = Object.values(live.sounds.value).sort((a, b) =>
    compareNames(a.title ?? "", b.title ?? ""),
  );
  const add = () => chooseFile(SOUND_TYPES, (file) => attempt(addSound(file)));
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
                <Track key={sound.id} sound={sound} />
              ))}
            </div>
          )
        );
      })}
      <div class="buttons">
        <Button icon={Plus} onClick={add}>
          {t("sounds.add")}
        </Button>
        {all.some((sound) => heard(sound) || sound.state === "paused") && (
          <Button icon={CircleStop} onClick={() => attempt(command("sounds.stop", {}))}>
            {t("sounds.stopAll")}
          </Button>
        )}
      </div>
    </>
  );
}

function Mixer() {
  const heading = useId();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    element.current?.focus();
    return () => opener?.focus();
  }, []);
  const close = () => (mixerOpen.value = false);
  function key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    if (event.key === "Escape") close();
  }
  return (
    <div
      ref={element}
      tabIndex={-1}
      class="mixer floating"
      role="dialog"
      aria-labelledby={heading}
      onKeyDown={key}
    >
      <div class="title">
        <h2 id={heading}>{t("sounds.title")}</h2>
        <Button icon={X} label={t("close")} onClick={close} />
      </div>
      <div>
        <h3>{t("sounds.own")}</h3>
        <div class="own">
          <Button
            icon={muted.value ? VolumeX : Volume2}
            label={t("sounds.mute")}
            pressed={muted.value}
            onClick={() => setMuted(!muted.value)}
          />
          <Fader
            eager
            label={t("sounds.own")}
            value={ownVolume.value}
            word={formatPercent}
            onChange={setOwnVolume}
          />
        </div>
      </div>
      {isMastering.value && <Tracks />}
    </div>
  );
}

export function MixerButton() {
  const any = Object.keys(live.sounds.value).length > 0;
  if (!(isGm.value || any || mixerOpen.value)) return null;
  return (
    <>
      <Button
        icon={muted.value ? VolumeX : Music}
        label={t("sounds.title")}
        pressed={mixerOpen.value}
        onClick={() => (mixerOpen.value = !mixerOpen.value)}
      />
      {mixerOpen.value && <Mixer />}
    </>
  );
}
