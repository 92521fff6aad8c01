import { afterEach, beforeEach, expect, test, vi } from "vitest";

vi.mock("./serverClock", () => ({ serverTime: () => Date.now(), invalidateClock: () => {} }));

let duringGesture = false;

/**
 * As in WebKit's HTMLMediaElement: `load` or `play` during a gesture lifts the restriction, for
 * that element alone and for good.
 */
class WebKitAudio {
  static all: WebKitAudio[] = [];
  readonly HAVE_NOTHING = 0;
  readyState = 0;
  src = "";
  paused = true;
  onplaying: (() => void) | null = null;
  private allowed = false;

  constructor() {
    WebKitAudio.all.push(this);
  }

  load(): void {
    this.allowed ||= duringGesture;
    this.paused = true;
  }

  async play(): Promise<void> {
    this.allowed ||= duringGesture;
    if (!this.allowed) throw new DOMException("", "NotAllowedError");
    this.paused = false;
    this.onplaying?.();
  }

  removeAttribute(): void {
    this.src = "";
  }

  remove(): void {}
}

const heard = () => WebKitAudio.all.flatMap(({ paused, src }) => (paused ? [] : src)).sort();

function tap(): void {
  duringGesture = true;
  document.body.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  duringGesture = false;
}

let stop: () => void;

async function openPage() {
  vi.resetModules();
  const { autoplayBlocked, startSoundPlayback } = await import("./playback");
  const { applySnapshot } = await import("../../state/view");
  stop = startSoundPlayback({ append() {} } as unknown as HTMLElement);
  async function play(...files: string[]): Promise<void> {
    const common = { state: "playing", since: Date.now(), offset: 0, duration: 60, volume: 1 };
    const sounds = Object.fromEntries(files.map((id) => [id, { id, sound: id, ...common }]));
    applySnapshot({ seq: 1, view: { sounds } });
    await vi.advanceTimersByTimeAsync(300);
  }
  return { autoplayBlocked, play };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("Audio", WebKitAudio);
  WebKitAudio.all = [];
});

afterEach(() => {
  stop();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("in WebKit, one tap allows the track that waits and every later one", async () => {
  const { autoplayBlocked, play } = await openPage();
  await play("forest");
  expect([autoplayBlocked.value, heard()]).toEqual([true, []]);
  tap();
  expect(heard()).toEqual(["sounds/forest"]);
  for (let track = 0; track < 40; track += 1) {
    await play("rain", `track${track}`);
    expect([autoplayBlocked.value, heard()]).toEqual([
      false,
      ["sounds/rain", `sounds/track${track}`],
    ]);
  }
});

test("any tap before the music begins will do, even for twelve sounds at once", async () => {
  const { autoplayBlocked, play } = await openPage();
  tap();
  await play(..."abcdefghijkl");
  expect([autoplayBlocked.value, heard().length]).toEqual([false, 12]);
});

test("a click that the browser did not take for a gesture is made up for by the next", async () => {
  const { autoplayBlocked, play } = await openPage();
  document.body.click();
  await play("forest");
  expect(autoplayBlocked.value).toBe(true);
  tap();
  await play("forest", "rain");
  expect([autoplayBlocked.value, heard()]).toEqual([false, ["sounds/forest", "sounds/rain"]]);
});
