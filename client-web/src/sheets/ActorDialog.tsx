/** Changing who an actor is; copying or deleting them. */
import { Copy, Trash2 } from "lucide";
import { undoable } from "../history/undo";
import { t } from "../i18n";
import type { ActorView } from "../net/protocol";
import { openSheet } from "../state/intent";
import { command, isGm } from "../state/session";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Confirm";
import { closeDialogs, FormDialog, openDialog } from "../ui/Dialog";
import { useDraft } from "../ui/fields";
import { attempt } from "../ui/toasts";
import { TraitFields, type Traits } from "./Traits";

function Disposal({ id, name }: { id: string; name: string }) {
  const remove = () =>
    confirmAction({
      title: t("deleteNamed", { name }),
      text: `${t("actor.deleteWarning")} ${t("undo.possible")}`,
      action: t("delete"),
      run: () => undoable("actor.delete", { id }, t("deleted", { name })).then(closeDialogs),
    });
  async function duplicate(): Promise<void> {
    openSheet.value = (await attempt(command("actor.duplicate", { id })))?.id ?? id;
    closeDialogs();
  }
  return (
    <>
      <Button icon={Trash2} label={t("delete")} onClick={remove} />
      {isGm.value && <Button icon={Copy} label={t("actor.duplicate")} onClick={duplicate} />}
    </>
  );
}

function ActorDialog({ actor }: { actor: ActorView }) {
  const draft = useDraft<Traits>(actor);
  const { id, name } = actor;
  return (
    <FormDialog
      title={name}
      action={t("save")}
      wide
      aside={<Disposal id={id} name={name} />}
      run={() => command("actor.update", { ...draft.changes(), id })}
    >
      <TraitFields draft={draft} />
    </FormDialog>
  );
}

export const editActor = (actor: ActorView) => openDialog(<ActorDialog actor={actor} />);
