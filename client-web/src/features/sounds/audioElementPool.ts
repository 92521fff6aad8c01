/**
 * A pool of audio elements, which one tap allows to play for as long as the page lasts.
 *
 * WebKit grants that right to each element, when it is loaded or played during a gesture, and the
 * element keeps it whatever its source. A new element for each sound would need a tap for each.
 */

/**
 * The pool holds the 12 sounds that the server allows at once, and a few effects that just ended.
 */
const POOL_SIZE = 16;

const idle: HTMLAudioElement[] = [];
const inUse = new Set<HTMLAudioElement>();
let unlocked = false;

export function acquireElement(): HTMLAudioElement {
  const audio = idle.pop() ?? new Audio();
  inUse.add(audio);
  return audio;
}

export function releaseElement(audio: HTMLAudioElement): void {
  audio.oncanplay = audio.onplaying = audio.onerror = null;
  audio.removeAttribute("src");
  audio.load();
  audio.remove();
  inUse.delete(audio);
  idle.push(audio);
}

/**
 * Allows the pool's elements to play, and must be called during a click. `refused` says that the
 * browser has declined to play something.
 */
export function unlockElements(refused: boolean): void {
  if (unlocked && !refused) return;
  unlocked = true;
  while (idle.length + inUse.size < POOL_SIZE) idle.push(new Audio());
  const waiting = [...inUse].filter((audio) => refused && audio.paused && !audio.ended);
  for (const audio of [...idle, ...waiting]) audio.load();
}
