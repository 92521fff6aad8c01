import { ExternalLink } from "lucide";
import { t } from "../i18n";
import { request } from "../net/http";
import type { Invitation } from "../net/protocol";
import { connection, presence } from "../state/session";
import { Button } from "../ui/Button";
import { Dialog, FormDialog, openDialog, useClose } from "../ui/Dialog";
import { TextField, useDraft } from "../ui/fields";

/** Offers to make a new world of this one as it was after entry `seq`. */
export const askFork = (seq: number) => openDialog(<ForkDialog seq={seq} />);

function ForkDialog({ seq }: { seq: number }) {
  const { values, bind } = useDraft({
    name: t("fork.name", { name: [...(presence.value?.world ?? "")].slice(0, 60).join("") }),
  });
  async function fork(): Promise<void> {
    const { name } = values;
    const { token } = await request<Invitation>(connection.token, "POST", "forks", { seq, name });
    openDialog(<Forked name={name.trim()} token={token} />);
  }
  return (
    <FormDialog title={t("fork.title")} action={t("fork.action")} run={fork}>
      <p>{t("fork.about")}</p>
      <TextField label={t("field.name")} autofocus {...bind("name")} />
    </FormDialog>
  );
}

function Forked({ name, token }: { name: string; token: string }) {
  const close = useClose();
  function visit(): void {
    open(`#join=${token}`, "_blank", "noopener");
    close();
  }
  return (
    <Dialog title={t("fork.ready", { name })}>
      <div class="body">
        <p>{t("fork.links")}</p>
      </div>
      <footer>
        <span class="spacer" />
        <Button onClick={close}>{t("fork.stay")}</Button>
        <Button icon={ExternalLink} look="primary" autofocus onClick={visit}>
          {t("fork.open")}
        </Button>
      </footer>
    </Dialog>
  );
}
