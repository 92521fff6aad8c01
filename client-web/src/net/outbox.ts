/** Commands that have had no answer yet, kept in the browser so that a reload loses none. */

import { browserStorage } from "./browserStorage";

/** The drafts that a command was made from, in whatever form their keepers choose. */
export type Drafts = Record<string, unknown>;

export interface UnsentCommand {
  id: string;
  /** When it was first sent, by this browser's clock. Each is later than the one before. */
  time: number;
  /** The exact bytes sent, since the server refuses an id that comes again with other arguments. */
  frame: Uint8Array<ArrayBuffer>;
  drafts: Drafts;
}

/**
 * One seat's unanswered commands, in the browser's storage. Each has a key of its own, so that two
 * tabs never overwrite each other.
 */
export class Outbox {
  private readonly prefix: string;
  private latest = 0;

  constructor(world: string, seat: string) {
    this.prefix = `unsent.${world}.${seat}.`;
  }

  add(id: string, frame: Uint8Array, drafts: Drafts): void {
    this.latest = Math.max(Date.now(), this.latest + 1);
    const bytes = btoa(Array.from(frame, (byte) => String.fromCharCode(byte)).join(""));
    browserStorage.set(this.prefix + id, JSON.stringify({ time: this.latest, bytes, drafts }));
  }

  remove(id: string): void {
    browserStorage.remove(this.prefix + id);
  }

  /** Returns the commands of every tab, open or closed, the oldest first. */
  list(): UnsentCommand[] {
    const found = browserStorage.names(this.prefix).flatMap((name) => {
      try {
        const { time, bytes, drafts } = JSON.parse(browserStorage.get(name) ?? "");
        const frame = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
        return { id: name.slice(this.prefix.length), time, frame, drafts };
      } catch {
        return [];
      }
    });
    return found.sort((a, b) => a.time - b.time);
  }
}
