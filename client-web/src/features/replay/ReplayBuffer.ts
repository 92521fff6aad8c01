import { query } from "../../net/server";
import { applyOps, type PastFrame } from "../../state/viewDeltas";

const FETCH_BELOW = 12;
const MOST_KEPT = 400;

export class ReplayBuffer {
  private frames: PastFrame[];
  private fetching: Promise<void> | null = null;
  private more = true;
  /** No entry up to this one is missing from `frames`. */
  until: number;

  constructor(
    start: PastFrame,
    private readonly eyes: string | null,
  ) {
    this.frames = [start];
    this.until = start.seq;
  }

  /** The next frame that differs from the one at `seq`, if there is one by the entry `last`. */
  async after(seq: number, last: number): Promise<PastFrame | null> {
    const ahead = () => this.frames.filter((frame) => frame.seq > seq);
    while (!ahead().length && this.until < last) {
      const reached = this.until;
      await this.fetch();
      if (this.until === reached) break;
    }
    const [next, ...later] = ahead();
    // If this fails, it is asked again when it is needed, and the failure is told then.
    if (next && this.more && later.length < FETCH_BELOW) this.fetch().catch(() => {});
    return next && next.seq <= last ? next : null;
  }

  /** The last frame that differs from the one at `seq`, if it is remembered. */
  before(seq: number): PastFrame | undefined {
    return this.frames[this.frames.findLastIndex((frame) => frame.seq <= seq) - 1];
  }

  private fetch(): Promise<void> {
    this.fetching ??= this.extend();
    return this.fetching;
  }

  private async extend(): Promise<void> {
    try {
      const args = { after: this.until, as: this.eyes };
      const { steps, until, more } = await query("history.steps", args);
      for (const { seq, time, ops } of steps) {
        this.frames.push({
          seq,
          time,
          view: applyOps((this.frames.at(-1) as PastFrame).view, ops),
        });
      }
      this.frames = this.frames.slice(-MOST_KEPT);
      this.until = until;
      this.more = more;
    } finally {
      // Together with `until`: `after` takes a request that moves nothing for the log's end.
      this.fetching = null;
    }
  }
}
