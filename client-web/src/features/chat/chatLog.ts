/** The chat as it is shown: the view's latest messages, after older ones paged in or kept. */

import { computed, signal } from "@preact/signals";
import { type MessageView, WINDOW } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { inPast, live, view } from "../../state/view";

const MOST_KEPT = 400;

const [older, setOlder] = createSignal<MessageView[]>([]);
const reachedStart = signal(false);
const byAge = (a: MessageView, b: MessageView) =>
  a.seq - b.seq || Number(a.id > b.id) - Number(a.id < b.id);
const inOrder = (messages: MessageView[]) => messages.toSorted(byAge);

export { older };

export const liveChat = computed(() => [
  ...older.value,
  ...inOrder(Object.values(live.messages.value)),
]);
export const chatLog = computed(() =>
  inPast.value ? inOrder(Object.values(view.messages.value)) : liveChat.value,
);
export const hasOlderChat = computed(
  () => !inPast.value && liveChat.value.length >= WINDOW && !reachedStart.value,
);

export function renewOlderChat(page: MessageView[]): void {
  const fresh = new Map(page.map((message) => [message.id, message]));
  setOlder(older.value.map((message) => fresh.get(message.id) ?? message));
}

export function addOlderChat(page: MessageView[]): void {
  const [first] = liveChat.value;
  setOlder([...page.filter((message) => first && byAge(message, first) < 0), ...older.value]);
  reachedStart.value = page.length < WINDOW;
}

export function forgetOlderChat(): void {
  setOlder([]);
  reachedStart.value = false;
}

/** What leaves the view's window stays on screen, unless a gap may have opened behind it. */
export function keepDroppedChat(before: Record<string, MessageView>): void {
  if (before === live.messages.value) return;
  const held = Object.values(before);
  const dropped = held.filter((message) => !live.messages.value[message.id]);
  if (!dropped.length) return;
  const kept = dropped.length < held.length ? [...older.value, ...inOrder(dropped)] : [];
  setOlder(kept.slice(-Math.max(MOST_KEPT, older.value.length)));
  reachedStart.value = false;
}
