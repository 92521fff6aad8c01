/** The page's one connection to the server, and the commands and queries sent over it. */

import { batch, computed } from "@preact/signals";
import { createSignal } from "../signals/createSignal";
import { Connection } from "./connection";
import { type Method, request } from "./http";
import type { CommandResults, Commands, Queries, QueryResults, ServerMessage } from "./protocol";

/**
 * The key of this seat's stored data. It names the world too, since forks and restored copies have
 * the same seats.
 */
export const [seatKey, setSeatKey] = createSignal<string | null>(null);
const listeners: ((message: ServerMessage) => void)[] = [];

/** Calls `listener` with each message that answers no request. Its changes are batched. */
export function onServerMessage(listener: (message: ServerMessage) => void): void {
  listeners.push(listener);
}

export const connection = new Connection((message) =>
  batch(() => {
    for (const listener of listeners) listener(message);
  }),
);

export const isDisconnected = computed(() =>
  ["offline", "blocked"].includes(connection.status.value),
);

/** Sends a command, and resolves with its result or rejects with a `Refusal`. */
export function command<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name],
): Promise<CommandResults[Name]> {
  return connection.ask("command", name, args);
}

/** Calls a route of the API with this seat's link. */
export const seatRequest = <Answer>(method: Method, path: string, body?: object) =>
  request<Answer>(connection.token, method, path, body);

/** Sends a query, and resolves with its result or rejects with a `Refusal`. */
export function query<Name extends keyof Queries>(
  name: Name,
  args: Queries[Name],
): Promise<QueryResults[Name]> {
  return connection.ask("query", name, args);
}
