/** The view, exactly as the server sent it: one signal for each collection. */
import { type Signal, signal } from "@preact/signals";
import type { Collections, Delta, Snapshot } from "../net/protocol";

type Records<Shape> = Readonly<Record<string, Shape>>;

export const view: { [Name in keyof Collections]: Signal<Records<Collections[Name]>> } = {
  stage: signal({}),
  scenes: signal({}),
  tokens: signal({}),
  walls: signal({}),
  lights: signal({}),
  teams: signal({}),
  members: signal({}),
  settings: signal({}),
  actors: signal({}),
  encounters: signal({}),
  combatants: signal({}),
  prompts: signal({}),
  chapters: signal({}),
  bookmarks: signal({}),
  withheld: signal({}),
  messages: signal({}),
};

export const viewSeq = signal(0);

const byName: Record<string, Signal<Records<object>>> = view;

export function replaceView(snapshot: Snapshot): void {
  viewSeq.value = snapshot.seq;
  for (const [name, records] of Object.entries(byName)) records.value = snapshot.view[name] ?? {};
}

export function applyDelta({ seq, ops }: Delta): void {
  viewSeq.value = seq;
  for (const [name, collection] of Object.entries(byName)) {
    const own = ops.filter((op) => op[1] === name);
    if (!own.length) continue;
    const records = { ...collection.value };
    for (const op of own) {
      if (op[0] === "put") records[op[2]] = op[3];
      else if (op[0] === "patch") records[op[2]] = { ...records[op[2]], ...op[3] };
      else if (op[0] === "drop") delete records[op[2]];
    }
    collection.value = records;
  }
}
