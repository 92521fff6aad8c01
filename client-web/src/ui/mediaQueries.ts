/** Media queries on motion and the pointer. Either may change while the page is open. */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const coarsePointer = matchMedia("(pointer: coarse)");
