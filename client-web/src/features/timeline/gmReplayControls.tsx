/** What only a GM's timeline has: other eyes, the table's screen, and acts on the moment shown. */

import { Cast, Eraser, EyeOff, GitFork, Rewind } from "lucide";
import { formatDate, t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import { isParticipant, me } from "../../state/session";
import { useSeats } from "../../state/useSeats";
import { replayFrame, viewedSeat, viewSeq } from "../../state/view";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/formFields";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { askErase } from "../erasure/EraseDialog";
import { askFork } from "../forks/ForkDialog";
import { lookThrough, showing, toggleShowing } from "../replay/playback";
import { isReplaying, position } from "../replay/position";
import { askRewind } from "../undo/undoAndRewind";
import { heading } from "./landmarks";
import { beginWithholding } from "./WithholdingNotice";

export function ViewAsSelect() {
  const others = useSeats().filter(({ id }) => id !== me.value?.seat);
  return (
    <Select
      bare
      label={t("eyes")}
      value={viewedSeat.value}
      onChange={lookThrough}
      options={[
        { value: null, label: t("eyes.own") },
        ...others.map(({ id, name }) => ({ value: id, label: t("eyes.of", { name }) })),
      ]}
    />
  );
}

export function ShowButton() {
  return (
    <Button icon={Cast} {...(showing.value && { look: "primary" })} onClick={toggleShowing}>
      {t(showing.value ? "showing.stop" : "showing.start")}
    </Button>
  );
}

function pointShown(): string {
  if (!isReplaying.value) return t("fork.present");
  const time = replayFrame.value?.time;
  const when = time ? formatDate(time) : t("timeline.beginning");
  return heading.value ? `${sayCapitalised(heading.value.text)} · ${when}` : when;
}

export function momentActions(): MenuItem[] {
  const [seq, time] = [position.value, replayFrame.value?.time ?? 0];
  return menuItems(
    isParticipant.value && {
      icon: Rewind,
      label: t("rewind.here"),
      why: seq < viewSeq.value ? undefined : t("rewind.seekFirst"),
      run: () => askRewind(seq, time),
    },
    { icon: GitFork, label: t("timeline.fork"), run: () => askFork(seq, pointShown()) },
    isParticipant.value && { icon: EyeOff, label: t("withhold.begin"), run: beginWithholding },
    { icon: Eraser, label: t("timeline.erase"), run: () => askErase() },
  );
}
