import { t } from "../i18n";
import type { Kit } from "../kits";
import { isPlaying, takesPart } from "../state/session";
import { Hotbar } from "./Hotbar";
import { slots, use } from "./slots";

/** The top row counts whatever it types: an AZERTY keyboard has its digits under Shift. */
function placeOf(name: string, event: KeyboardEvent): number | undefined {
  const bare = !(event.shiftKey || event.ctrlKey || event.metaKey);
  const digit = /^\d$/.test(name) ? name : bare && /^Digit(\d)$/.exec(event.code)?.[1];
  return digit ? Number(digit) || 10 : undefined;
}

export const hotbarKit: Kit = {
  Footer: Hotbar,
  key(name, event) {
    const slot = isPlaying.value && slots.value.get(placeOf(name, event) ?? 0);
    if (slot && !event.repeat) void use(slot);
    return Boolean(slot);
  },
  shortcuts: () => (takesPart.value ? [t("hotbar.keys"), t("hotbar.keys.edit")] : []),
};
