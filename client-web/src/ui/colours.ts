/** Those of the style sheet that a canvas or a record needs too. */

export const DARK_COLOUR = "#12141b";
/** Unseen ground. The server paints the same where it masks a tile. */
export const FOG_COLOUR = "#090a10";
export const ACCENT_COLOUR = "#e8b04b";
