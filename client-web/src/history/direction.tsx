/** What only a GM's timeline has: other eyes, the table's screen, and acts on the moment shown. */
import { Cast, Eraser, EyeOff, GitFork, Rewind } from "lucide";
import { askErase } from "../dialogs/EraseDialog";
import { askFork } from "../dialogs/ForkDialog";
import { formatDate, t } from "../i18n";
import { sentence } from "../i18n/words";
import { isReplaying, position } from "../state/position";
import { eyes, lookThrough, showing, toggleShowing } from "../state/replay";
import { useSeats } from "../state/seats";
import { me, takesPart } from "../state/session";
import { replayed, viewSeq } from "../state/view";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { type Action, offered } from "../ui/Menu";
import { heading } from "./landmarks";
import { askRewind } from "./undo";
import { beginWithholding } from "./withholding";

export function Eyes() {
  const others = useSeats().filter(({ id }) => id !== me.value?.seat);
  return (
    <Select
      bare
      label={t("eyes")}
      value={eyes.value}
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
  const time = replayed.value?.time;
  const when = time ? formatDate(time) : t("timeline.beginning");
  return heading.value ? `${sentence(heading.value.text)} · ${when}` : when;
}

export function momentActions(): Action[] {
  const [seq, time] = [position.value, replayed.value?.time ?? 0];
  return offered(
    takesPart.value && {
      icon: Rewind,
      label: t("rewind.here"),
      why: seq < viewSeq.value ? undefined : t("rewind.seekFirst"),
      run: () => askRewind(seq, time),
    },
    { icon: GitFork, label: t("timeline.fork"), run: () => askFork(seq, pointShown()) },
    takesPart.value && { icon: EyeOff, label: t("withhold.begin"), run: beginWithholding },
    { icon: Eraser, label: t("timeline.erase"), run: () => askErase() },
  );
}
