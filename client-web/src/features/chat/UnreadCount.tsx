/** Counts the messages that came while the chat was out of sight. */

import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { isTabOpen } from "../../state/uiState";
import { inPast } from "../../state/view";
import { liveChat } from "./chatLog";

const latestSeq = computed(() => liveChat.value.at(-1)?.seq ?? 0);
const isReading = computed(() => isTabOpen("chat") && !inPast.value);

export function UnreadCount() {
  const lastReadSeq = useSignal(latestSeq.peek());
  useSignalEffect(() => {
    if (isReading.value) lastReadSeq.value = latestSeq.value;
  });
  const unread = isReading.value
    ? 0
    : liveChat.value.filter(({ seq }) => seq > lastReadSeq.value).length;
  return unread > 0 ? <span class="count">{unread}</span> : null;
}
