/** A view as one immutable value, so that many moments can share most of their records. */
import { COLLECTIONS, type Collections, type Delta, type Snapshot } from "../net/protocol";

export type View = {
  readonly [Name in keyof Collections]: Readonly<Record<string, Collections[Name]>>;
};

type AnyView = Record<string, Record<string, object>>;

/** A moment of the past. */
export interface PastFrame {
  seq: number;
  time: number;
  view: View;
}

export const EMPTY_VIEW = Object.fromEntries(COLLECTIONS.map((name) => [name, {}])) as View;

export function applyOps(view: View, ops: Delta["ops"]): View {
  const next: AnyView = { ...view };
  for (const name of new Set(ops.map((op) => op[1]))) next[name] = { ...next[name] };
  for (const op of ops) {
    const records = next[op[1]] ?? {};
    if (op[0] === "put") records[op[2]] = op[3];
    else if (op[0] === "patch") records[op[2]] = { ...records[op[2]], ...op[3] };
    else if (op[0] === "drop") delete records[op[2]];
  }
  return next as View;
}

/** A whole view from the server. What equals `known` is taken from there, and so is not redrawn. */
export function viewFromSnapshot(sent: Snapshot["view"], known: View = EMPTY_VIEW): View {
  const collections = Object.entries<AnyView[string]>(known).map(([name, held]) => {
    const records = Object.entries(sent[name] ?? {}).map(([id, record]) => {
      const same = id in held && JSON.stringify(held[id]) === JSON.stringify(record);
      return [id, same ? held[id] : record] as const;
    });
    const unchanged =
      records.length === Object.keys(held).length && records.every(([id, one]) => one === held[id]);
    return [name, unchanged ? held : Object.fromEntries(records)];
  });
  return Object.fromEntries(collections);
}
