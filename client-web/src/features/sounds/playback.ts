/** What this browser makes of the table's sounds. */

import { effect } from "@preact/signals";
import { t } from "../../i18n";
import { browserStorage } from "../../net/browserStorage";
import type { SoundView } from "../../net/protocol";
import { connection } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { me } from "../../state/session";
import { live } from "../../state/view";
import { toast } from "../../ui/toasts";
import { unlockElements } from "./audioElementPool";
import { doubtClock, serverTime } from "./serverClock";
import { GRACE, isHeard, SyncedAudio } from "./syncedAudio";

const CHECK_MS = 250;
const RETRY_MS = 5000;

const kept = Number(browserStorage.get("volume") ?? Number.NaN);
const [ownVolume, applyVolume] = createSignal(kept >= 0 && kept <= 1 ? kept : 0.8);
const [muted, applyMuted] = createSignal(browserStorage.get("muted") === "yes");
/** The browser waits for a gesture before it plays anything. */
const [blocked, setBlocked] = createSignal(false);
/** The server's time as this seat lives it. It moves only while something plays. */
const [tableTime, setTableTime] = createSignal(0);

export { blocked, muted, ownVolume, tableTime };

const voices = new Map<string, SyncedAudio>();
/** When each file last failed. */
const failures = new Map<string, number>();
let rack: HTMLElement | null = null;
let timer = 0;

export function setOwnVolume(volume: number): void {
  applyVolume(volume);
  browserStorage.set("volume", String(volume));
}

export function setMuted(chosen: boolean): void {
  applyMuted(chosen);
  browserStorage.set("muted", chosen ? "yes" : "no");
}

function voiceOf(sound: SoundView): SyncedAudio {
  let voice = voices.get(sound.id);
  if (voice) return voice;
  voice = new SyncedAudio(sound.sound);
  voice.audio.oncanplay = listen;
  voice.audio.onplaying = () => setBlocked(false);
  voice.audio.onerror = () => {
    const news = !failures.has(sound.sound) && connection.status.peek() === "online";
    if (news) toast(t("sounds.failed"), "error");
    failures.set(sound.sound, performance.now());
  };
  voices.set(sound.id, voice);
  rack?.append(voice.audio);
  return voice;
}

const hasFailed = ({ sound }: SoundView) =>
  performance.now() - (failures.get(sound) ?? -Infinity) < RETRY_MS;

/** The present's sounds, whatever the page shows: a replay keeps tonight's music. */
export function listen(): void {
  clearTimeout(timer);
  const playing = Object.values(live.sounds.peek()).filter(({ state }) => state === "playing");
  const clock = rack && playing.length ? serverTime() : null;
  const time = (clock ?? 0) - 1000 * (me.peek()?.watch?.delay ?? 0);
  const going = playing.filter((one) => rack && isHeard(one, time, one.effect ? GRACE : 0));
  const wanted = clock === null || muted.peek() ? [] : going.filter((one) => !hasFailed(one));
  for (const [id, voice] of voices) {
    if (wanted.some((one) => one.id === id) && !voice.audio.error) continue;
    voice.silence();
    voices.delete(id);
  }
  for (const sound of wanted) {
    // Loudness is heard on a curve.
    const volume = (sound.volume * ownVolume.peek()) ** 2;
    const following = voiceOf(sound).follow(sound, time, volume);
    following.catch((error) => {
      if (error.name === "NotAllowedError") setBlocked(true);
    });
  }
  if (clock !== null) setTableTime(time);
  if (!wanted.length) setBlocked(false);
  if (going.length) timer = setTimeout(listen, clock === null ? 30 : CHECK_MS);
}

/** Any click is the gesture that a browser may want before it plays. */
function allowSound(): void {
  unlockElements(blocked.peek());
  if (blocked.peek()) listen();
}

/** Until the function that it returns is called. */
export function startListening(holder: HTMLElement | null): () => void {
  rack = holder;
  addEventListener("click", allowSound, true);
  const stops = [
    () => removeEventListener("click", allowSound, true),
    effect(() => {
      if (connection.status.value === "online") doubtClock();
    }),
    effect(() => {
      void [live.sounds.value, ownVolume.value, muted.value];
      queueMicrotask(listen);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    rack = null;
    listen();
  };
}
