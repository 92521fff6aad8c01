/** Sends a line to the chat, from the composer or the hotbar. */

import { computed } from "@preact/signals";
import { t } from "../../i18n";
import { command } from "../../net/server";
import { movableSelection } from "../../state/selection";
import { toast } from "../../ui/toasts";
import { rollMode } from "../dice/rollMode";

/** The token in whose name this person speaks: the selected one, if there is only one. */
export const speakingToken = computed(() =>
  movableSelection.value.length === 1 ? movableSelection.value[0] : undefined,
);

/**
 * Sends a line as the selected token, in the chosen roll mode. Gives the total, if it is a roll
 * that shows one.
 */
export async function sendChatLine(text: string): Promise<number | undefined> {
  const args = { text, roll_mode: rollMode.value, speaker: speakingToken.value?.id ?? null };
  const result = await command("chat.send", args);
  if ((result.messages ?? [result]).some(({ blind }) => blind)) toast(t("chat.blindSent"));
  return result.total;
}
