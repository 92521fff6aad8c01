/** Writes and reads the `&view=` and `&lang=` options that make a link a broadcast. */
import { effect } from "@preact/signals";
import { language, setShownLanguage } from "../../i18n";
import { me } from "../../state/session";

export const BROADCAST_VARIANTS = ["broadcast", "overlay"] as const;
export type BroadcastVariant = (typeof BROADCAST_VARIANTS)[number];

export const broadcastVariantOf = (options: URLSearchParams) =>
  BROADCAST_VARIANTS.find((variant) => variant === options.get("view"));

export const broadcastAddress = (link: string, variant: BroadcastVariant) =>
  `${link}&view=${variant}&lang=${language.value}`;

/**
 * Applies a link's language, and keeps its options in the address bar. The language is not stored,
 * so the streamer's own table keeps theirs.
 */
export function applyBroadcastOptions(options: URLSearchParams): void {
  const chosenLanguage = options.get("lang");
  if (chosenLanguage === "en" || chosenLanguage === "fr") setShownLanguage(chosenLanguage);
  // Each snapshot leaves only the seat in the address bar.
  effect(() => {
    if (!me.value) return;
    const fragment = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of options)
      if (["view", "lang"].includes(name)) fragment.set(name, value);
    history.replaceState(null, "", `#${fragment}`);
  });
}
