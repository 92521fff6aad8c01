/** Tells what became of the commands that an earlier page left unsent. */

import { effect } from "@preact/signals";
import { Trash2 } from "lucide";
import { explainError, formatDate, t } from "../../i18n";
import { decodeCommand } from "../../net/connection";
import type { UnsentCommand } from "../../net/outbox";
import { connection } from "../../net/server";
import { Button } from "../../ui/Button";
import { FormDialog, openDialog, useClose } from "../../ui/Dialog";
import { toast } from "../../ui/toasts";

function OverdueDialog({ commands }: { commands: UnsentCommand[] }) {
  const close = useClose();
  const lines = commands.map(decodeCommand).filter(({ name }) => name === "chat.send");
  const date = formatDate(commands[0]?.time ?? 0);
  function discard(): void {
    connection.discard(commands);
    close();
  }
  return (
    <FormDialog
      title={t("unsent.title")}
      action={t("unsent.send")}
      cancel={t("unsent.later")}
      run={() => connection.resend(commands)}
      aside={
        <Button icon={Trash2} onClick={discard}>
          {t("draft.discard")}
        </Button>
      }
    >
      <p>{t("unsent.text", { count: commands.length, date })}</p>
      {lines.map((line) => (
        <blockquote key={line.id} class="unsent-line">
          {String(line.args?.text)}
        </blockquote>
      ))}
    </FormDialog>
  );
}

/**
 * Reports overdue and refused commands of an earlier page, until the function returned is called.
 */
export function reportUnsent(): () => void {
  const stops = [
    effect(() => {
      const commands = connection.overdue.value;
      if (commands.length) queueMicrotask(() => openDialog(<OverdueDialog commands={commands} />));
    }),
    connection.onAnswer(({ inherited, refusal }) => {
      if (inherited && refusal) toast(t("unsent.refused", { why: explainError(refusal) }), "error");
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
