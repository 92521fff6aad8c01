/** Plays the table's sounds in this browser, at this person's own volume. */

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
import { invalidateClock, serverTime } from "./serverClock";
import { isAudible, MAX_EFFECT_LAG, SyncedAudio } from "./syncedAudio";

const CHECK_MS = 250;
const RETRY_MS = 5000;

const storedVolume = Number(browserStorage.get("volume") ?? Number.NaN);
const [ownVolume, applyVolume] = createSignal(
  storedVolume >= 0 && storedVolume <= 1 ? storedVolume : 0.8,
);
const [muted, applyMuted] = createSignal(browserStorage.get("muted") === "yes");
/** True while the browser waits for a gesture before it plays anything. */
const [autoplayBlocked, setAutoplayBlocked] = createSignal(false);
/** The server's time, less this seat's delay. It moves only while something plays. */
const [tableTime, setTableTime] = createSignal(0);

export { autoplayBlocked, muted, ownVolume, tableTime };

const players = new Map<string, SyncedAudio>();
/** When each file last failed. */
const failures = new Map<string, number>();
let container: HTMLElement | null = null;
let timer = 0;

export function setOwnVolume(volume: number): void {
  applyVolume(volume);
  browserStorage.set("volume", String(volume));
}

export function setMuted(chosen: boolean): void {
  applyMuted(chosen);
  browserStorage.set("muted", chosen ? "yes" : "no");
}

function playerOf(sound: SoundView): SyncedAudio {
  let player = players.get(sound.id);
  if (player) return player;
  player = new SyncedAudio(sound.sound);
  player.audio.oncanplay = syncSounds;
  player.audio.onplaying = () => setAutoplayBlocked(false);
  player.audio.onerror = () => {
    const isFirstFailure = !failures.has(sound.sound) && connection.status.peek() === "online";
    if (isFirstFailure) toast(t("sounds.failed"), "error");
    failures.set(sound.sound, performance.now());
  };
  players.set(sound.id, player);
  container?.append(player.audio);
  return player;
}

const hasFailed = ({ sound }: SoundView) =>
  performance.now() - (failures.get(sound) ?? -Infinity) < RETRY_MS;

/** Starts, corrects and stops audio to match the present's sounds, even during a replay. */
export function syncSounds(): void {
  clearTimeout(timer);
  const playing = Object.values(live.sounds.peek()).filter(({ state }) => state === "playing");
  const clock = container && playing.length ? serverTime() : null;
  const time = (clock ?? 0) - 1000 * (me.peek()?.watch?.delay ?? 0);
  const audible = playing.filter(
    (sound) => container && isAudible(sound, time, sound.effect ? MAX_EFFECT_LAG : 0),
  );
  const wanted = clock === null || muted.peek() ? [] : audible.filter((sound) => !hasFailed(sound));
  for (const [id, player] of players) {
    if (wanted.some((sound) => sound.id === id) && !player.audio.error) continue;
    player.release();
    players.delete(id);
  }
  for (const sound of wanted) {
    // The volume is squared, since the ear does not hear loudness linearly.
    const volume = (sound.volume * ownVolume.peek()) ** 2;
    const syncing = playerOf(sound).sync(sound, time, volume);
    syncing.catch((error) => {
      if (error.name === "NotAllowedError") setAutoplayBlocked(true);
    });
  }
  if (clock !== null) setTableTime(time);
  if (!wanted.length) setAutoplayBlocked(false);
  if (audible.length) timer = setTimeout(syncSounds, clock === null ? 30 : CHECK_MS);
}

/** Any click is the gesture that a browser may want before it plays. */
function allowSound(): void {
  unlockElements(autoplayBlocked.peek());
  if (autoplayBlocked.peek()) syncSounds();
}

/** Plays the table's sounds inside `element`, until the function that it returns is called. */
export function startSoundPlayback(element: HTMLElement | null): () => void {
  container = element;
  addEventListener("click", allowSound, true);
  const stops = [
    () => removeEventListener("click", allowSound, true),
    effect(() => {
      if (connection.status.value === "online") invalidateClock();
    }),
    effect(() => {
      void [live.sounds.value, ownVolume.value, muted.value];
      queueMicrotask(syncSounds);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    container = null;
    syncSounds();
  };
}
