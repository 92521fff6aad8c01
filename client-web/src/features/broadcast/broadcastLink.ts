/** What a link's fragment adds to make it a broadcast: `&view=` and `&lang=`. */
import { effect } from "@preact/signals";
import { language, setShownLanguage } from "../../i18n";
import { me } from "../../state/session";

export const VARIANTS = ["broadcast", "overlay"] as const;
export type Variant = (typeof VARIANTS)[number];

export const variantOf = (asked: URLSearchParams) =>
  VARIANTS.find((one) => one === asked.get("view"));

export const addressOf = (link: string, variant: Variant) =>
  `${link}&view=${variant}&lang=${language.value}`;

/** The language is this page's alone: the streamer's own table keeps theirs. */
export function tuneIn(asked: URLSearchParams): void {
  const spoken = asked.get("lang");
  if (spoken === "en" || spoken === "fr") setShownLanguage(spoken);
  // Each snapshot leaves only the seat in the address bar.
  effect(() => {
    if (!me.value) return;
    const fragment = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of asked)
      if (["view", "lang"].includes(name)) fragment.set(name, value);
    history.replaceState(null, "", `#${fragment}`);
  });
}
