import { signal } from "@preact/signals";
import { explain } from "../i18n";

interface Toast {
  text: string;
  tone: "info" | "error";
}

export const toasts = signal<Toast[]>([]);

export function toast(text: string, tone: Toast["tone"] = "info"): void {
  const added = { text, tone };
  toasts.value = [...toasts.value.filter((other) => other.text !== text).slice(-2), added];
  setTimeout(
    () => {
      toasts.value = toasts.value.filter((other) => other !== added);
    },
    tone === "error" ? 7000 : 4000,
  );
}

/** The result, or undefined once the person has been told why there is none. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(explain(error), "error");
    return undefined;
  }
}
