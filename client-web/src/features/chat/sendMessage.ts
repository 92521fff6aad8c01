/** Saying a line, from the chat or the hotbar. */

import { computed } from "@preact/signals";
import { t } from "../../i18n";
import { command } from "../../net/server";
import { movableSelection } from "../../state/selection";
import { toast } from "../../ui/toasts";
import { rollMode } from "../dice/rollMode";

export const speaker = computed(() =>
  movableSelection.value.length === 1 ? movableSelection.value[0] : undefined,
);

/** As the selected token, and in the chosen mode. Gives the total, if it is a roll that shows one. */
export async function sendLine(text: string): Promise<number | undefined> {
  const args = { text, roll_mode: rollMode.value, speaker: speaker.value?.id ?? null };
  const result = await command("chat.send", args);
  if ((result.messages ?? [result]).some(({ blind }) => blind)) toast(t("chat.blindSent"));
  return result.total;
}
