/** The English sentences for cursors and pings. */

export const en = {
  "ping.here": "Ping here",
  "ping.pull": "Bring everyone’s view here",
  "keys.pull": "Shift + long press\nBring everyone’s view",
};
