/** The style sheet's colours that a canvas or a record needs too. */

/** The near black of outlines and badges. */
export const DARK_COLOUR = "#12141b";
/** The colour of unseen ground. The server paints the same where it masks a tile. */
export const FOG_COLOUR = "#090a10";
export const ACCENT_COLOUR = "#e8b04b";
