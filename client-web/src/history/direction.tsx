/** What only a GM's timeline has: other eyes, the table's screen, and its menu. */
import { BookCheck, BookPlus, Cast, Eraser, EyeOff, GitFork, Pencil, Rewind } from "lucide";
import { askErase } from "../dialogs/EraseDialog";
import { askFork } from "../dialogs/ForkDialog";
import { NameDialog } from "../dialogs/NameDialog";
import { formatDate, t } from "../i18n";
import { sentence } from "../i18n/words";
import type { ChapterView } from "../net/protocol";
import { chapters, ownChapter } from "../state/periods";
import { isReplaying, position } from "../state/position";
import { backToPresent, eyes, lookThrough, showing, toggleShowing } from "../state/replay";
import { useSeats } from "../state/seats";
import { command, me, takesPart } from "../state/session";
import { replayed, viewSeq } from "../state/view";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { type Action, offered } from "../ui/Menu";
import { attempt } from "../ui/toasts";
import { heading } from "./landmarks";
import { askRewind, undoable } from "./undo";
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

/** A chapter may go without a name. */
function askChapterName(title: string, name: string | null, run: (name: string | null) => unknown) {
  openDialog(
    <NameDialog
      title={title}
      action={t("save")}
      name={name ?? ""}
      run={(typed) => run(typed.trim() || null)}
    />,
  );
}

async function startChapter(name: string | null): Promise<void> {
  await undoable("chapter.start", { name }, t("chapter.started"));
  ownChapter.value = true;
  backToPresent();
}

export function chapterActions({ id, name }: ChapterView): Action[] {
  const open = chapters.value.at(-1)?.last === null;
  const rename = (name: string | null) => command("chapter.rename", { id, name });
  if (!takesPart.value) return [];
  return offered(
    {
      icon: Pencil,
      label: t("chapter.rename"),
      run: () => askChapterName(t("chapter.rename"), name, rename),
    },
    open && {
      icon: BookCheck,
      label: t("chapter.end"),
      run: () => attempt(undoable("chapter.end", {}, t("chapter.ended"))),
    },
    {
      icon: BookPlus,
      label: t("chapter.start"),
      run: () => askChapterName(t("chapter.start"), null, startChapter),
    },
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
