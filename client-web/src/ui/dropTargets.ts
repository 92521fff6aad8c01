/** Makes panels and their entries into places where something can be dropped. */

import type { Point } from "../net/protocol";

/** Makes the handlers with which an element takes dragged data of one type. */
export const dropHandlers = (type: string, drop: (data: string) => unknown) => ({
  onDragOver(event: DragEvent): void {
    if (event.dataTransfer?.types.includes(type)) event.preventDefault();
  },
  onDrop(event: DragEvent): void {
    const data = event.dataTransfer?.getData(type);
    if (!data) return;
    event.preventDefault();
    drop(data);
  },
});

/**
 * Tells whether a file was dropped on a panel of the sidebar. Points to its right count, since each
 * further file of one drop is said to be a cell more to the right.
 */
export function isOnPanel(selector: string, { x, y }: Point): boolean {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box !== undefined && x >= box.left && y >= box.top;
}
