/** The button that opens the history's menu on a chat message. */
import { Ellipsis } from "lucide";
import { t } from "../../i18n";
import type { MessageView } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { openMenu, pointUnder } from "../../ui/Menu";
import { messageSummary, shortenQuote } from "../undo/entrySummaries";
import { entryMenuItems } from "./entryMenu";

/**
 * Opens a message's menu. Tab skips it, since there may be a hundred, and the history tab has the
 * same menu.
 */
export function MessageMenu({ message }: { message: MessageView }) {
  function open(event: MouseEvent): void {
    const actions = entryMenuItems(
      { ...message, message, undone: message.retracted },
      shortenQuote(messageSummary(message)),
    );
    openMenu(pointUnder(event), actions);
  }
  return (
    <button type="button" class="more" tabIndex={-1} aria-label={t("message.menu")} onClick={open}>
      <Icon icon={Ellipsis} />
    </button>
  );
}
