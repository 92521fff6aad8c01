/** This seat's slots: using one, and filling the first that is free. */

import { computed } from "@preact/signals";
import { formatNumber, t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import { truncate } from "../../i18n/textSearch";
import type { ActionKind, ActorView, HotbarSet, SavedAction, SlotView } from "../../net/protocol";
import { tokens } from "../../state/currentScene";
import { cursor } from "../../state/ownGestures";
import { actionKind } from "../../state/ruleSystem";
import { actingTokens, selectTokens } from "../../state/selection";
import { live } from "../../state/view";
import { attempt, toast } from "../../ui/toasts";
import { sendLine } from "../chat/sendMessage";
import { encounter } from "../combat/currentEncounter";
import { chatIsInSight } from "../ruleCards/OwnCardPopup";
import { startAiming } from "../ruleForms/actionInProgress";
import { begin } from "../ruleForms/availableActions";

export const PLACES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
export const keyOf = (place: number) => String(place % 10);

export const slots = computed(
  () => new Map(Object.values(live.hotbar.value).map((slot) => [slot.place, slot])),
);

export type Content = Omit<HotbarSet, "place">;

export const selectedActor = (): ActorView | undefined =>
  live.actors.value[actingTokens.value[0]?.actor ?? ""];

function itemOf({ item, item_name }: SavedAction, kind: ActionKind, holder?: ActorView) {
  const items = holder?.items.filter((one) => one.kind === kind.item) ?? [];
  return items.find(({ id }) => id === item) ?? items.find(({ name }) => name === item_name);
}

const lacking = (saved: SavedAction, kind: ActionKind, holder?: ActorView) =>
  holder && kind.item && !itemOf(saved, kind, holder)
    ? t("hotbar.itemGone", { who: holder.name, item: saved.item_name ?? w(`action.${kind.key}`) })
    : undefined;

/** What has gone of all that it names. */
export function faultOf({ saved, label: name }: SlotView): string | undefined {
  if (!saved) return undefined;
  const [kind, holder] = [actionKind(saved.action), live.actors.value[saved.actor ?? ""]];
  if (!kind) return t("hotbar.actionGone", { name });
  return saved.actor && !holder ? t("hotbar.actorGone", { name }) : lacking(saved, kind, holder);
}

function act(saved: SavedAction, kind: ActionKind, name: string) {
  const { action, actor, values } = saved;
  const holder = actor ? live.actors.value[actor] : selectedActor();
  const unselected = kind.sheets.length > 0 && !actor && !actingTokens.value.length;
  const fault = unselected ? t("hotbar.selectFirst", { name }) : lacking(saved, kind, holder);
  if (fault) return toast(fault, "error");
  const who = actor ? { actor } : { tokens: actingTokens.value.map(({ id }) => id) };
  const taken = {
    ...(kind.sheets.length ? who : { encounter: encounter.value?.id ?? null }),
    ...{ action, values, item: kind.item && (itemOf(saved, kind, holder)?.id ?? saved.item) },
  };
  if (kind.target !== "point") return begin(taken);
  if (cursor.value) return begin({ ...taken, at: cursor.value });
  // No form asks for a place: the map's menu does.
  if (actor) selectTokens(tokens.value.filter((one) => one.actor === actor).map(({ id }) => id));
  if (actingTokens.value.length) startAiming();
  else toast(t("hotbar.selectFirst", { name }), "error");
}

export async function use(slot: SlotView): Promise<void> {
  const [fault, kind] = [faultOf(slot), actionKind(slot.saved?.action ?? "")];
  if (fault) return toast(fault, "error");
  if (slot.saved && kind) return act(slot.saved, kind, slot.label);
  const total = await attempt(sendLine(slot.text ?? ""));
  if (total !== undefined && !chatIsInSight())
    toast(t("hotbar.total", { name: slot.label, total: formatNumber(total) }));
}

/** A roll's comment, or else what was typed. */
export function labelFor(line: string): string {
  const said = line.trim().replace(/^\/\S+\s+/, "");
  const comment = /^\/(\w*r|\w*roll)\s[^#]*#(.+)/is.exec(line)?.[2]?.trim();
  return truncate((comment || said).replace(/\s+/g, " "), 60);
}
/** The top row counts whatever it types: an AZERTY keyboard has its digits under Shift. */
export function placeOf(name: string, event: KeyboardEvent): number | undefined {
  const bare = !(event.shiftKey || event.ctrlKey || event.metaKey);
  const digit = /^\d$/.test(name) ? name : bare && /^Digit(\d)$/.exec(event.code)?.[1];
  return digit ? Number(digit) || 10 : undefined;
}
