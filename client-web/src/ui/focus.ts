/** Moves the keyboard's focus for as long as a menu or a panel is open. */

/** Focuses an element, and returns the function that gives the focus back to where it was. */
export function takeFocus(element: HTMLElement | null | undefined): () => void {
  const opener = document.activeElement as HTMLElement | null;
  element?.focus();
  return () => opener?.focus();
}
