/** Drafts: text typed but not yet sent, stored in the browser until a command carries it. */

import { type Signal, signal } from "@preact/signals";
import { browserStorage, parseStored } from "./browserStorage";
import { connection, seatKey } from "./server";

const NOT_A_NUMBER = "\0NaN";

const signals = new Map<string, Signal<unknown>>();
/** The drafts that the browser had no room for. */
const unstored = new Set<string>();

const prefix = () => `typed.${seatKey.peek() ?? "lobby"}.`;

const parseDraft = (text: string | null): unknown =>
  parseStored(text, (_, value) => (value === NOT_A_NUMBER ? Number.NaN : value));

function signalOf(name: string): Signal<unknown> {
  const key = prefix() + name;
  const known = signals.get(key);
  if (known) return known;
  const created = signal(parseDraft(browserStorage.get(key)));
  signals.set(key, created);
  browserStorage.watch(key, (text) => (created.value = parseDraft(text)));
  return created;
}

/** Returns a draft, or null. A component that reads one follows its changes, from any tab. */
export const readDraft = <Value>(name: string) => signalOf(name).value as Value | null;

/** Stores a draft, or removes it if `draft` is null. */
export function writeDraft(name: string, draft: unknown): void {
  const key = prefix() + name;
  signalOf(name).value = draft;
  unstored.delete(key);
  const text = JSON.stringify(draft, (_, value) => (Number.isNaN(value) ? NOT_A_NUMBER : value));
  if (draft === null) browserStorage.remove(key);
  else if (!browserStorage.set(key, text)) unstored.add(key);
}

/** Returns the names of the stored drafts that begin with `start`. */
export const draftNames = (start: string) =>
  browserStorage.names(prefix() + start).map((key) => key.slice(prefix().length));

/**
 * Runs `work`, whose first command takes the draft with it. So a reload finds either the draft or
 * the command, and what was typed counts once. A refusal gives the draft back.
 */
export function submitDraft<Result>(name: string, work: () => Result): Promise<Awaited<Result>> {
  return connection.withDrafts(() => {
    const draft = signalOf(name).peek();
    writeDraft(name, null);
    return draft === null ? {} : { typed: { name, draft } };
  }, work);
}

connection.onAnswer(({ refusal, drafts }) => {
  const typed = drafts.typed as { name: string; draft: unknown } | undefined;
  if (refusal && typed && signalOf(typed.name).peek() === null) writeDraft(typed.name, typed.draft);
});
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
