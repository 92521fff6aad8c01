import { setSidebarOpen, sidebarOpen } from "../state/uiState";
import { isSidebarBelow } from "./camera";

/** On a phone, folds the panels away to leave room for the map. Returns the way to reopen them. */
export function foldSidebar(): (() => void) | undefined {
  if (!isSidebarBelow() || !sidebarOpen.peek()) return undefined;
  setSidebarOpen(false);
  return () => setSidebarOpen(true);
}
