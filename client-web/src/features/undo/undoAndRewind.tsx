/** Sends undo, redo and rewind, and reports their results and their conflicts. */

import { Rewind } from "lucide";
import { explainError, formatDate, joinDetails, t } from "../../i18n";
import type { Commands, EntryView } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command, connection } from "../../net/server";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Confirm";
import { FormDialog, openDialog, useClose } from "../../ui/Dialog";
import { attempt, toast } from "../../ui/toasts";
import { backToPresent } from "../replay/playback";
import { describeEntry, entryAt } from "./entrySummaries";
import { countReversal } from "./reversals";

/** Sends a command at once, then shows the toast `done` with an offer to undo it. */
export async function sendUndoable<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name],
  done: string,
): Promise<void> {
  const { seq } = await connection.askForAck("command", name, args);
  toast(done, "info", { label: t("undo"), run: () => undo(seq) });
}

/** Gives the entry that was reversed, or false once the person has been told why there is none. */
async function awaitReversal(
  request: Promise<{ seq: number }>,
): Promise<EntryView | undefined | false> {
  try {
    const { seq } = await request;
    countReversal();
    return await entryAt(seq);
  } catch (error) {
    await reportRefusal(error);
    return false;
  }
}

/**
 * Undoes the entry `seq`, or else this seat's last action that still stands. With `through`, it
 * also undoes the entries up to that one which stand in its way.
 */
export async function undo(seq?: number, through?: number): Promise<void> {
  const entry = await awaitReversal(command("history.undo", { seq, through }));
  if (entry === false) return;
  const text = entry ? t("undo.did", { what: describeEntry(entry) }) : t("undo.done");
  toast(text, "info", { label: t("redo"), run: redo });
}

export async function redo(): Promise<void> {
  const entry = await awaitReversal(command("history.redo", {}));
  if (entry === false) return;
  const action = entry?.target ? await entryAt(entry.target) : undefined;
  const text = action ? t("redo.did", { what: describeEntry(action) }) : t("redo.done");
  toast(text, "info", { label: t("undo"), run: () => undo() });
}

async function rewind(seq: number): Promise<void> {
  await sendUndoable("history.rewind", { seq }, t("rewind.done"));
  backToPresent();
}

/** Asks for confirmation, then rewinds the world to just after the entry `seq`. */
export function askRewind(seq: number, time: number): void {
  const where = time ? t("rewind.to", { seq, date: formatDate(time) }) : t("rewind.toStart");
  confirmAction({
    title: t("rewind.title"),
    text: `${where} ${t("rewind.keeps")}`,
    action: t("rewind"),
    run: () => rewind(seq),
  });
}

function BlockingEntries({ entries }: { entries: EntryView[] }) {
  return entries.map((entry) => (
    <p key={entry.seq} class="blocker about">
      <b>{describeEntry(entry)}</b>
      <small>
        {joinDetails([entry.author, formatDate(entry.time), t("entry.number", { seq: entry.seq })])}
      </small>
    </p>
  ));
}

interface ConflictProps {
  entries: EntryView[];
  values: Refusal["values"];
}

/** Offers to undo all that stands in the way, and a GM the rewind too. */
function UndoTogetherDialog({ entries, values }: ConflictProps) {
  const close = useClose();
  const count = Number(values.count);
  const goBack = () => attempt(rewind(Number(values.rewind)).then(close));
  return (
    <FormDialog
      title={t("conflict.title")}
      action={t("conflict.undoAll", { count: count + 1 })}
      cancel={t("close")}
      wide
      run={() => void undo(Number(values.target), Number(values.through))}
      aside={
        values.rewind !== undefined && (
          <Button icon={Rewind} onClick={goBack}>
            {t("rewind")}
          </Button>
        )
      }
    >
      <p>{t("conflict.because", { count })}</p>
      <BlockingEntries entries={entries} />
      {count > entries.length && <p>{t("conflict.more", { count: count - entries.length })}</p>}
      <p>
        {t("conflict.together")} {values.rewind !== undefined && t("conflict.orRewind")}
      </p>
    </FormDialog>
  );
}

/** Offers a GM the rewind alone, when too much stands in the way to be undone. */
function RewindOnlyDialog({ entries, values }: ConflictProps) {
  return (
    <FormDialog
      title={t("conflict.title")}
      action={t("rewind")}
      cancel={t("close")}
      danger
      wide
      run={() => rewind(Number(values.rewind))}
    >
      <p>{t("conflict.many")}</p>
      <BlockingEntries entries={entries} />
      <p>{`${t("conflict.rewind")} ${t("rewind.keeps")}`}</p>
    </FormDialog>
  );
}

async function reportRefusal(error: unknown): Promise<void> {
  const { code, values } = error instanceof Refusal ? error : new Refusal("");
  const named = code === "undo_conflict" || code === "undo_conflict_gm";
  const seqs = named ? String(values.entries ?? values.seq).split(" ") : [];
  const found = await Promise.all(seqs.map((seq) => entryAt(Number(seq))));
  const entries = found.filter((entry) => !!entry);
  const [blocker] = entries;
  if (!blocker) toast(explainError(error), code.endsWith("_nothing") ? "info" : "error");
  else if (values.through) openDialog(<UndoTogetherDialog entries={entries} values={values} />);
  else if (code === "undo_conflict") {
    const what = joinDetails([describeEntry(blocker), blocker.author]);
    toast(t("conflict", { what }), "error");
  } else openDialog(<RewindOnlyDialog entries={entries} values={values} />);
}
