/** The French sentences for cursors and pings. */

import type { en } from "./en";

export const fr: typeof en = {
  "ping.here": "Signaler cet endroit",
  "ping.pull": "Amener la vue de tous ici",
  "keys.pull": "Maj + appui long\nAmener la vue de tous",
};
