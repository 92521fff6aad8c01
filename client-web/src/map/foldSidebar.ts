/** Folds a phone's sidebar away while something needs the room. */

import { setSidebarOpen, sidebarOpen } from "../state/uiState";
import { isSidebarBelow } from "./camera";

/** Folds the sidebar if it is open below the map, and returns the function that reopens it. */
export function foldSidebar(): (() => void) | undefined {
  if (!isSidebarBelow() || !sidebarOpen.peek()) return undefined;
  setSidebarOpen(false);
  return () => setSidebarOpen(true);
}
