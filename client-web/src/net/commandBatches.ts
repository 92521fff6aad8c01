/** Sends the several commands of one click as one entry, so that one undo takes them all back. */

import type { Commands } from "./protocol";
import { Refusal } from "./refusal";
import { command } from "./server";

/** A command to send. With `id_from`, its `id` is that of what an earlier one created. */
export type CommandCall = {
  [Name in keyof Commands]: { name: Name; args: Commands[Name]; id_from?: number };
}[keyof Commands];

export type SendCommand = typeof command;

/** The most commands that one batch may hold. */
const MAX_COMMANDS = 100;

/** Sends commands that are all carried out, or none. Those that are false or null are left out. */
export async function sendAll(calls: (CommandCall | false | null)[]): Promise<void> {
  const commands = calls.filter((call) => !!call);
  const [first, second] = commands;
  if (second) await command("batch", { commands } as Commands["batch"]);
  else if (first) await command(first.name, first.args);
}

interface Collected {
  call: { name: keyof Commands; args: Commands[keyof Commands] };
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Runs `work` on each item in turn, up to the one command that it gives to `send`, then sends those
 * together. Each gets its own result or refusal, as if it had been sent alone. For a single item,
 * `send` is `command` itself.
 */
export async function inOneEntry<Item>(
  items: Item[],
  work: (item: Item, send: SendCommand, index: number) => Promise<unknown>,
): Promise<void> {
  if (items.length === 1) return void (await work(items[0] as Item, command, 0));
  const collected: Collected[] = [];
  const running: Promise<unknown>[] = [];
  for (const [index, item] of items.entries()) {
    await new Promise((next) => {
      const send: SendCommand = (name, args) =>
        new Promise((resolve, reject) =>
          next(collected.push({ call: { name, args }, resolve, reject })),
        );
      const task = work(item, send, index);
      task.then(next, next);
      running.push(task);
    });
  }
  while (collected.length) await deliver(collected.splice(0, MAX_COMMANDS));
  await Promise.all(running);
}

async function deliver(collected: Collected[]): Promise<void> {
  const [first, second] = collected;
  if (!first) return;
  if (!second) return command(first.call.name, first.call.args).then(first.resolve, first.reject);
  try {
    const args = { commands: collected.map(({ call }) => call), skip_refused: true };
    const { results, refused } = await command("batch", args as Commands["batch"]);
    for (const refusal of refused) collected[refusal.index]?.reject(Refusal.from(refusal));
    for (const [index, result] of results.entries()) collected[index]?.resolve(result);
  } catch (error) {
    if (error instanceof Refusal && error.code === "frame_too_large") {
      // Two entries are better than none.
      const half = Math.ceil(collected.length / 2);
      for (const part of [collected.slice(0, half), collected.slice(half)]) await deliver(part);
    } else for (const { reject } of collected) reject(error);
  }
}
