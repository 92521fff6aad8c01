/** Keeps the playback of a sound at the point where the server's clock says that it is. */

import { soundUrl } from "../../net/http";
import type { SoundView } from "../../net/protocol";
import { acquireElement, releaseElement } from "./audioElementPool";

/**
 * These gaps are in seconds. A small one is closed by a change of rate, which is less heard than a
 * jump.
 */
const [SYNCED_GAP, DRIFTED_GAP, SEEK_GAP] = [0.02, 0.06, 0.35];
const RATE_CORRECTION = 0.04;
/** An effect that took up to this many seconds to arrive is heard whole, and late. */
export const MAX_EFFECT_LAG = 3;

/** Gives the seconds played by `time`, counting every round of a loop. */
export const secondsPlayed = (sound: SoundView, time: number) =>
  sound.offset + (sound.state === "playing" ? Math.max(time - sound.since, 0) / 1000 : 0);

export const isAudible = (sound: SoundView, time: number, grace = 0) =>
  sound.state === "playing" && (sound.loop || secondsPlayed(sound, time) < sound.duration + grace);

/** An audio element that plays one sound in step with the rest of the table. */
export class SyncedAudio {
  readonly audio = acquireElement();
  private start: { since: number; lag: number } | null = null;

  constructor(file: string) {
    this.audio.src = soundUrl(file);
  }

  /** Plays from the point due at `time`. Rejects if the browser wants a gesture first. */
  async sync(sound: SoundView, time: number, volume: number): Promise<void> {
    const { audio } = this;
    audio.volume = volume;
    audio.loop = sound.loop;
    // Some phones load nothing until they are asked to play.
    if (audio.readyState === audio.HAVE_NOTHING) return audio.play();
    if (audio.seeking || (audio.readyState < audio.HAVE_FUTURE_DATA && !audio.paused)) return;
    const played = secondsPlayed(sound, time);
    const fresh = this.start?.since !== sound.since;
    if (fresh || !this.start) {
      const late = played - sound.offset;
      const playsWhole = sound.effect && !sound.loop && late < MAX_EFFECT_LAG;
      this.start = { since: sound.since, lag: playsWhole ? late : 0 };
    }
    const due = sound.loop ? played % sound.duration : played - this.start.lag;
    if (due >= sound.duration || (audio.ended && !fresh && sound.duration - due < 1)) return;
    let gap = due - audio.currentTime;
    if (sound.loop) gap -= sound.duration * Math.round(gap / sound.duration);
    if (Math.abs(gap) > SEEK_GAP || audio.ended) audio.currentTime = due;
    else if (Math.abs(gap) < SYNCED_GAP || sound.effect) audio.playbackRate = 1;
    else if (Math.abs(gap) > DRIFTED_GAP || gap * (audio.playbackRate - 1) < 0) {
      audio.playbackRate = 1 + RATE_CORRECTION * Math.sign(gap);
    }
    if (audio.paused) await audio.play();
  }

  release(): void {
    releaseElement(this.audio);
  }
}
