/** What only this screen knows of its layout: the tool in hand, and the panels that are open. */
import { signal } from "@preact/signals";

/** `select`, `pan`, `ping`, or the name of a feature's tool. */
export const tool = signal("select");
export const sidebarOpen = signal(innerHeight > 500);

export const tab = signal("chat");

export function showTab(name: string): void {
  tab.value = name;
  sidebarOpen.value = true;
}

export const openSheet = signal<string | null>(null);

export const timelineOpen = signal(false);
