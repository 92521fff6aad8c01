/**
 * The timeline's controls for a GM: view as a seat, show to the table, rewind, fork, withhold,
 * erase.
 */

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
import { replayAsSeat, showingToTable, toggleShowingToTable } from "../replay/playback";
import { isReplaying, replayPosition } from "../replay/position";
import { askRewind } from "../undo/undoAndRewind";
import { currentLandmark } from "./landmarks";
import { beginWithholding } from "./WithholdingNotice";

export function ViewAsSelect() {
  const others = useSeats().filter(({ id }) => id !== me.value?.seat);
  return (
    <Select
      bare
      label={t("eyes")}
      value={viewedSeat.value}
      onChange={replayAsSeat}
      options={[
        { value: null, label: t("eyes.own") },
        ...others.map(({ id, name }) => ({ value: id, label: t("eyes.of", { name }) })),
      ]}
    />
  );
}

export function ShowToTableButton() {
  return (
    <Button
      icon={Cast}
      look={showingToTable.value ? "primary" : undefined}
      onClick={toggleShowingToTable}
    >
      {t(showingToTable.value ? "showing.stop" : "showing.start")}
    </Button>
  );
}

function describePosition(): string {
  if (!isReplaying.value) return t("fork.present");
  const time = replayFrame.value?.time;
  const when = time ? formatDate(time) : t("timeline.beginning");
  return currentLandmark.value ? `${sayCapitalised(currentLandmark.value.text)} · ${when}` : when;
}

/** Lists what a GM can do at the replay's position. */
export function positionMenuItems(): MenuItem[] {
  const [seq, time] = [replayPosition.value, replayFrame.value?.time ?? 0];
  return menuItems(
    isParticipant.value && {
      icon: Rewind,
      label: t("rewind.here"),
      why: seq < viewSeq.value ? undefined : t("rewind.seekFirst"),
      run: () => askRewind(seq, time),
    },
    { icon: GitFork, label: t("timeline.fork"), run: () => askFork(seq, describePosition()) },
    isParticipant.value && { icon: EyeOff, label: t("withhold.begin"), run: beginWithholding },
    { icon: Eraser, label: t("timeline.erase"), run: () => askErase() },
  );
}
