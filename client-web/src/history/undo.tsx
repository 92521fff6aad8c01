/** Undo, redo and rewind, and the telling of what came of them. */
import { Undo2 } from "lucide";
import { explain, formatDate, t } from "../i18n";
import type { Commands, EntryView } from "../net/protocol";
import { Refusal } from "../net/refusal";
import { reversals } from "../state/chatlog";
import { backToPresent } from "../state/replay";
import { command, connection } from "../state/session";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Confirm";
import { FormDialog, openDialog, useClose } from "../ui/Dialog";
import { toast } from "../ui/toasts";
import { describe, entryAt } from "./accounts";

/** Do it at once, and offer to take it back. */
export async function undoable<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name],
  done: string,
): Promise<void> {
  const { seq } = await connection.acknowledged("command", name, args);
  toast(done, "info", { label: t("undo"), run: () => undo(seq) });
}

/** The entry that was taken back. False once the person has been told why there is none. */
async function takeBack(asking: Promise<{ seq: number }>): Promise<EntryView | undefined | false> {
  try {
    const { seq } = await asking;
    reversals.value += 1;
    return await entryAt(seq);
  } catch (error) {
    await tellRefusal(error);
    return false;
  }
}

/** Without a seq, this seat's last action that still stands. */
export async function undo(seq?: number): Promise<void> {
  const entry = await takeBack(command("history.undo", { seq }));
  if (entry === false) return;
  const text = entry ? t("undo.did", { what: describe(entry) }) : t("undo.done");
  toast(text, "info", { label: t("redo"), run: redo });
}

export async function redo(): Promise<void> {
  const entry = await takeBack(command("history.redo", {}));
  if (entry === false) return;
  const action = entry?.target ? await entryAt(entry.target) : undefined;
  const text = action ? t("redo.did", { what: describe(action) }) : t("redo.done");
  toast(text, "info", { label: t("undo"), run: () => undo() });
}

async function rewind(seq: number): Promise<void> {
  await undoable("history.rewind", { seq }, t("rewind.done"));
  backToPresent();
}

export function askRewind(seq: number, time: number): void {
  const where = time ? t("rewind.to", { seq, date: formatDate(time) }) : t("rewind.toStart");
  confirmAction({
    title: t("rewind.title"),
    text: `${where} ${t("rewind.keeps")}`,
    action: t("rewind"),
    run: () => rewind(seq),
  });
}

function Conflict({ blocker, back }: { blocker: EntryView; back: number }) {
  const close = useClose();
  function undoFirst(): void {
    close();
    void undo(blocker.seq);
  }
  return (
    <FormDialog
      title={t("conflict.title")}
      action={t("rewind")}
      cancel={t("close")}
      danger
      wide
      run={() => rewind(back)}
      aside={
        <Button icon={Undo2} onClick={undoFirst}>
          {t("conflict.undoFirst")}
        </Button>
      }
    >
      <p>{t("conflict.because")}</p>
      <p class="blocker about">
        <b>{describe(blocker)}</b>
        <small>
          {[blocker.author, formatDate(blocker.time), t("entry.number", { seq: blocker.seq })]
            .filter(Boolean)
            .join(" · ")}
        </small>
      </p>
      <p>{`${t("conflict.choice")} ${t("rewind.keeps")}`}</p>
    </FormDialog>
  );
}

async function tellRefusal(error: unknown): Promise<void> {
  const { code, values } = error instanceof Refusal ? error : new Refusal("");
  const named = code === "undo_conflict" || code === "undo_conflict_gm";
  const blocker = named ? await entryAt(Number(values.seq)) : undefined;
  if (!blocker) toast(explain(error), code.endsWith("_nothing") ? "info" : "error");
  else if (code === "undo_conflict") {
    const what = [describe(blocker), blocker.author].filter(Boolean).join(" · ");
    toast(t("conflict", { what }), "error");
  } else openDialog(<Conflict blocker={blocker} back={Number(values.rewind)} />);
}
