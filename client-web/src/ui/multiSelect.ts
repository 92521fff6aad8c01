/** Choosing several items of a list, one click at a time. */

/** Returns the list without an item if it holds it, and otherwise with it. */
export const toggled = <Item>(items: Item[], item: Item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** Returns the selection after a click on an item or on nothing. With `adding`, the others stay. */
export function selectionAfterClick<Item>(
  selected: Iterable<Item>,
  clicked: Item | undefined,
  adding: boolean,
): Item[] {
  const kept = adding ? [...selected] : [];
  return clicked ? toggled(kept, clicked) : kept;
}
