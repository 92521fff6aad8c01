/** One click puts a roll or an action in the first free slot. */

import { t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import type { ActionKind, ActorView } from "../../net/protocol";
import { command } from "../../net/server";
import { attempt, toast } from "../../ui/toasts";
import { type Values, withDefaults } from "../ruleFields/fieldValues";
import { editSlot } from "./SlotDialog";
import { type Content, keyOf, labelFor, PLACES, slots } from "./slots";

async function save(content: Content): Promise<void> {
  const place = PLACES.find((place) => !slots.value.has(place));
  if (!place) return toast(t("hotbar.full"), "error");
  if ((await attempt(command("hotbar.set", { place, ...content }))) === undefined) return;
  const offer = { label: t("hotbar.change"), run: () => editSlot(place) };
  toast(t("hotbar.saved", { name: content.label, key: keyOf(place) }), "info", offer);
}

export const saveLine = (text: string) => save({ text, label: labelFor(text) });

/** With the values that were changed in its form, but for tokens, which are the moment's. */
export function saveAction(
  kind: ActionKind,
  form: Values,
  holder: ActorView | undefined,
  item: ActorView["items"][number] | undefined,
): Promise<void> {
  const usual = withDefaults(kind.fields);
  const kept = kind.fields.filter(({ key, type }) => type !== "token" && form[key] !== usual[key]);
  const saved = {
    action: kind.key,
    // A sheet that is one token's own copy goes with it, and its fellows have the same items.
    actor: holder && !holder.token ? holder.id : null,
    item: item?.id ?? null,
    item_name: item?.name ?? null,
    values: Object.fromEntries(kept.map(({ key }) => [key, form[key] ?? null])),
  };
  return save({ saved, glyph: kind.glyph, label: item?.name ?? w(`action.${kind.key}`) });
}
