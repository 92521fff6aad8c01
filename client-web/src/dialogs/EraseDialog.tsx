import { useSignal } from "@preact/signals";
import { Image, UserRound } from "lucide";
import { useEffect, useId } from "preact/hooks";
import { t } from "../i18n";
import { previewUrl } from "../map/pictures";
import { request } from "../net/http";
import type { Erasure, ErasureReport, MessageView } from "../net/protocol";
import { Refusal } from "../net/refusal";
import { Message } from "../panels/Message";
import { connection } from "../state/session";
import { confirmAction } from "../ui/Confirm";
import { FormDialog, openDialog } from "../ui/Dialog";
import { Choice, TextField, useDraft } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { attempt, toast } from "../ui/toasts";

/** By file, the name of what showed it. */
type Pictures = Record<string, string>;

async function erase(erasure: Erasure, what: "message" | "picture" | "name"): Promise<void> {
  await request<ErasureReport>(connection.token, "POST", "erasures", erasure);
  toast(t(`erase.${what}.done`));
}

/** A name may also be a common word, which only the count shows. */
async function confirmName(name: string): Promise<void> {
  const asked = { name, preview: true };
  const found = await request<ErasureReport>(connection.token, "POST", "erasures", asked);
  confirmAction({
    title: t("erase.name.title", { name }),
    text: `${t("erase.name.found", { ...found })} ${t("erase.final")}`,
    action: t("erase.action"),
    run: () => erase({ name }, "name"),
  });
}

export function askEraseMessage(message: MessageView): void {
  openDialog(
    <FormDialog
      title={t("erase.message.title")}
      action={t("erase.action")}
      danger
      run={() => erase({ message: message.id }, "message")}
    >
      <div class="doomed" inert>
        <Message message={message} />
      </div>
      <p>{t("erase.message.about")}</p>
      <Notice tone="warning">{t("erase.final")}</Notice>
    </FormDialog>,
  );
}

export const askErase = (picture?: string) => openDialog(<EraseDialog picture={picture ?? ""} />);

function PictureChoice(props: { value: string; onChange: (picture: string) => void }) {
  const group = useId();
  const pictures = useSignal<Pictures | null>(null);
  useEffect(() => {
    void attempt(request<Pictures>(connection.token, "GET", "erasures/pictures")).then((found) => {
      pictures.value = found ?? null;
    });
  }, [pictures]);
  const listed = Object.entries(pictures.value ?? {});
  if (pictures.value && !listed.length) return <p>{t("erase.picture.none")}</p>;
  return (
    <fieldset class="field">
      <legend>{t("erase.picture.choose")}</legend>
      <div class="thumbnails">
        {listed.map(([picture, name]) => (
          <label key={picture}>
            <input
              type="radio"
              name={group}
              checked={picture === props.value}
              onChange={() => props.onChange(picture)}
            />
            <img src={previewUrl(picture)} alt="" width={72} height={72} loading="lazy" />
            <span>{name || t("erase.picture.unnamed")}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function EraseDialog({ picture }: { picture: string }) {
  const { values, bind } = useDraft({ what: "picture" as "picture" | "name", picture, name: "" });
  function run(): Promise<void> {
    if (values.what === "name") return confirmName(values.name);
    if (!values.picture) throw new Refusal("erasure_no_picture");
    return erase({ picture: values.picture }, "picture");
  }
  return (
    <FormDialog
      title={t("erase.title")}
      action={t(values.what === "name" ? "search" : "erase.action")}
      danger={values.what !== "name"}
      run={run}
    >
      <Choice
        label={t("erase.what")}
        bare
        options={[
          { value: "picture", label: t("erase.picture"), icon: Image },
          { value: "name", label: t("erase.name"), icon: UserRound },
        ]}
        {...bind("what")}
      />
      {values.what === "name" ? (
        <TextField label={t("field.name")} {...bind("name")} />
      ) : (
        <PictureChoice {...bind("picture")} />
      )}
      <p>{t(`erase.${values.what}.about`)}</p>
      <Notice tone="warning">{t("erase.final")}</Notice>
    </FormDialog>
  );
}
