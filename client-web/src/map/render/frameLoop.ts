/** Schedules the map's frames. */

/** Draws one frame for any number of changes, and more while something is animated. */
export class FrameLoop {
  private wanted = false;
  private requested = false;
  private holds = 0;
  /** The time up to which motion has been drawn. */
  private last = 0;

  /** `draw` gets the milliseconds by which to advance motion, and says whether any is left. */
  constructor(private readonly draw: (elapsed: number) => boolean) {}

  /** Whether the last frame drawn shows every change. */
  get idle(): boolean {
    return !this.wanted;
  }

  redraw(): void {
    if (!this.wanted) this.last = performance.now();
    this.wanted = true;
    this.request();
  }

  /** Suspends drawing until the function returned is called, or for `ms` at most. */
  hold(ms: number): () => void {
    let held = true;
    const release = () => {
      if (!held) return;
      held = false;
      clearTimeout(timer);
      this.holds--;
      this.request();
    };
    const timer = setTimeout(release, ms);
    this.holds++;
    return release;
  }

  private request(): void {
    if (!this.wanted || this.requested || this.holds) return;
    this.requested = true;
    requestAnimationFrame(() => {
      this.requested = false;
      if (this.holds) return;
      const elapsed = performance.now() - this.last;
      this.last += elapsed;
      this.wanted = false;
      if (this.draw(elapsed)) this.wanted = true;
      this.request();
    });
  }
}
