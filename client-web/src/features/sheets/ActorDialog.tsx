/** The dialog that changes an actor's name, picture and readers, or copies or deletes the actor. */

import { Copy, Trash2 } from "lucide";
import { t } from "../../i18n";
import type { ActorView } from "../../net/protocol";
import { command } from "../../net/server";
import { isGm } from "../../state/session";
import { showSheet } from "../../state/uiState";
import { Button } from "../../ui/Button";
import { confirmDeletion } from "../../ui/Confirm";
import { closeDialogs, FormDialog, openDialog } from "../../ui/Dialog";
import { useDraft } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";
import { sendUndoable } from "../undo/undoAndRewind";
import { ActorFields, type ActorTraits } from "./ActorFields";

function DeleteAndDuplicateButtons({ id, name }: { id: string; name: string }) {
  const remove = () =>
    confirmDeletion(name, `${t("actor.deleteWarning")} ${t("undo.possible")}`, () =>
      sendUndoable("actor.delete", { id }, t("deleted", { name })).then(closeDialogs),
    );
  async function duplicate(): Promise<void> {
    showSheet((await attempt(command("actor.duplicate", { id })))?.id ?? id);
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
  const draft = useDraft<ActorTraits>(actor);
  const { id, name } = actor;
  return (
    <FormDialog
      title={name}
      action={t("save")}
      wide
      aside={<DeleteAndDuplicateButtons id={id} name={name} />}
      run={() => command("actor.update", { ...draft.changes(), id })}
    >
      <ActorFields draft={draft} />
    </FormDialog>
  );
}

export const editActor = (actor: ActorView) => openDialog(<ActorDialog actor={actor} />);
