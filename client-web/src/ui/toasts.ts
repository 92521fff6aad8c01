/** Toasts: short messages that go away by themselves. */

import { explainError } from "../i18n";
import { createSignal } from "../signals/createSignal";

interface Toast {
  text: string;
  tone: "info" | "error";
  offer?: { label: string; run: () => unknown };
}

const [toasts, setToasts] = createSignal<Toast[]>([]);

export { toasts };

export function dismissToast(shown: Toast): void {
  setToasts(toasts.value.filter((other) => other !== shown));
}

/** Shows a toast. Only the latest `offer` stays: an earlier one may no longer mean what it says. */
export function toast(text: string, tone: Toast["tone"] = "info", offer?: Toast["offer"]): void {
  const added = { text, tone, offer };
  const kept = toasts.value.filter((other) => other.text !== text && !(offer && other.offer));
  setToasts([...kept.slice(-2), added]);
  setTimeout(() => dismissToast(added), tone === "error" || offer ? 7000 : 4000);
}

/** Awaits `work`. If it fails, shows the reason in a toast and returns undefined. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(explainError(error), "error");
    return undefined;
  }
}
