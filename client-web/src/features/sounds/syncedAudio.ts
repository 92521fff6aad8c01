/** One sound, kept at the point where the server's clock says that it is. */

import { soundUrl } from "../../net/http";
import type { SoundView } from "../../net/protocol";
import { acquireElement, releaseElement } from "./audioElementPool";

/** In seconds. A small gap is closed by a change of pace, which is less heard than a jump. */
const [CLOSE, ASTRAY, FAR] = [0.02, 0.06, 0.35];
const HASTE = 0.04;
/** An effect that took up to this long to arrive is heard whole, and late. */
export const GRACE = 3;

/** Seconds played, counting every round of a loop. */
export const elapsed = (sound: SoundView, time: number) =>
  sound.offset + (sound.state === "playing" ? Math.max(time - sound.since, 0) / 1000 : 0);

export const isHeard = (sound: SoundView, time: number, grace = 0) =>
  sound.state === "playing" && (sound.loop || elapsed(sound, time) < sound.duration + grace);

export class SyncedAudio {
  readonly audio = acquireElement();
  private start: { since: number; lag: number } | null = null;

  constructor(file: string) {
    this.audio.src = soundUrl(file);
  }

  /** Rejects if the browser will not play before the person has done something. */
  async follow(sound: SoundView, time: number, volume: number): Promise<void> {
    const { audio } = this;
    audio.volume = volume;
    audio.loop = sound.loop;
    // Some phones load nothing until they are asked to play.
    if (audio.readyState === audio.HAVE_NOTHING) return audio.play();
    if (audio.seeking || (audio.readyState < audio.HAVE_FUTURE_DATA && !audio.paused)) return;
    const played = elapsed(sound, time);
    const fresh = this.start?.since !== sound.since;
    if (fresh || !this.start) {
      const late = played - sound.offset;
      const forgiven = sound.effect && !sound.loop && late < GRACE;
      this.start = { since: sound.since, lag: forgiven ? late : 0 };
    }
    const due = sound.loop ? played % sound.duration : played - this.start.lag;
    if (due >= sound.duration || (audio.ended && !fresh && sound.duration - due < 1)) return;
    let gap = due - audio.currentTime;
    if (sound.loop) gap -= sound.duration * Math.round(gap / sound.duration);
    if (Math.abs(gap) > FAR || audio.ended) audio.currentTime = due;
    else if (Math.abs(gap) < CLOSE || sound.effect) audio.playbackRate = 1;
    else if (Math.abs(gap) > ASTRAY || gap * (audio.playbackRate - 1) < 0) {
      audio.playbackRate = 1 + HASTE * Math.sign(gap);
    }
    if (audio.paused) await audio.play();
  }

  silence(): void {
    releaseElement(this.audio);
  }
}
