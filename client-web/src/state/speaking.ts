/** Saying a line, from the chat or the hotbar. */
import { computed } from "@preact/signals";
import { t } from "../i18n";
import { toast } from "../ui/toasts";
import { selection } from "./desk";
import { rollMode } from "./intent";
import { command } from "./session";

export const speaker = computed(() =>
  selection.value.length === 1 ? selection.value[0] : undefined,
);

/** As the selected token, and in the chosen mode. Gives the total, if it is a roll that shows one. */
export async function sendLine(text: string): Promise<number | undefined> {
  const args = { text, roll_mode: rollMode.value, speaker: speaker.value?.id ?? null };
  const result: { blind: boolean; total?: number } = await command("chat.send", args);
  if (result.blind) toast(t("chat.blindSent"));
  return result.total;
}
