/** Saves a roll or an action to the first free slot of the hotbar. */

import type { ComponentProps } from "preact";
import { t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import { command } from "../../net/server";
import type { Slots } from "../../state/kit";
import { attempt, toast } from "../../ui/toasts";
import { withDefaults } from "../ruleFields/fieldValues";
import { editSlot } from "./SlotDialog";
import { hotbarSlots, keyOfPlace, labelForLine, SLOT_PLACES, type SlotContent } from "./slots";

export type FilledForm = ComponentProps<Slots["ActionFormButtons"]>;

async function saveToFreeSlot(content: SlotContent): Promise<void> {
  const place = SLOT_PLACES.find((place) => !hotbarSlots.value.has(place));
  if (!place) return toast(t("hotbar.full"), "error");
  if ((await attempt(command("hotbar.set", { place, ...content }))) === undefined) return;
  const offer = { label: t("hotbar.change"), run: () => editSlot(place) };
  toast(t("hotbar.saved", { name: content.label, key: keyOfPlace(place) }), "info", offer);
}

export const saveLine = (text: string) => saveToFreeSlot({ text, label: labelForLine(text) });

/**
 * Saves an action with the values changed in its form, except tokens, which are chosen at each use.
 */
export function saveAction({ kind, values, holder, item }: FilledForm): Promise<void> {
  const defaults = withDefaults(kind.fields);
  const changed = kind.fields.filter(
    ({ key, type }) => type !== "token" && values[key] !== defaults[key],
  );
  const saved = {
    action: kind.key,
    // A token's own copy of a sheet is deleted with it, and the other copies have the same items.
    actor: holder && !holder.token ? holder.id : null,
    item: item?.id ?? null,
    item_name: item?.name ?? null,
    values: Object.fromEntries(changed.map(({ key }) => [key, values[key] ?? null])),
  };
  return saveToFreeSlot({ saved, glyph: kind.glyph, label: item?.name ?? w(`action.${kind.key}`) });
}
