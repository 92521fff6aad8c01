/** What the device says of itself. Either may change while the page is open. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const coarse = matchMedia("(pointer: coarse)");
