/** The local state of the interface: the active tool, and the panels that are open. */

import { createSignal } from "../signals/createSignal";

/** The active tool: `select`, `pan`, `ping`, or the name of a feature's tool. */
export const [tool, setTool] = createSignal("select");
export const [sidebarOpen, setSidebarOpen] = createSignal(innerHeight > 500);

const [tab, setTab] = createSignal("chat");

export { tab };

export const isTabOpen = (name: string) => sidebarOpen.value && tab.value === name;

export function showTab(name: string): void {
  setTab(name);
  setSidebarOpen(true);
}

/** The id of the actor whose sheet is open. */
export const [openSheet, showSheet] = createSignal<string | null>(null);
export const closeSheet = () => showSheet(null);

export const [timelineOpen, setTimelineOpen] = createSignal(false);
