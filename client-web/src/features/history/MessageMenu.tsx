import { Ellipsis } from "lucide";
import { t } from "../../i18n";
import type { MessageView } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { openMenu } from "../../ui/Menu";
import { gist, shortened } from "../undo/entrySummaries";
import { entryActions } from "./entryMenu";

/** Not a stop for Tab, a hundred times over: the list of history has the same menu. */
export function MessageMenu({ message }: { message: MessageView }) {
  function open({ currentTarget }: MouseEvent): void {
    const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
    const actions = entryActions(
      { ...message, message, undone: message.retracted },
      shortened(gist(message)),
    );
    openMenu({ x: left, y: bottom }, actions);
  }
  return (
    <button type="button" class="more" tabIndex={-1} aria-label={t("message.menu")} onClick={open}>
      <Icon icon={Ellipsis} />
    </button>
  );
}
