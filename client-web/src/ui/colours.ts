/** Those of the style sheet that a canvas or a record needs too. */

export const INK = "#12141b";
export const ACCENT = "#e8b04b";
