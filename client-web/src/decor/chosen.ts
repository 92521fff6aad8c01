import { signal } from "@preact/signals";

export const chosenId = signal<string | null>(null);
