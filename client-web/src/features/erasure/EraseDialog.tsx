/** The dialogs in which a GM erases a message, a picture, a sound or a name for good. */

import { useSignal } from "@preact/signals";
import { Image, Music, Play, Square, UserRound } from "lucide";
import { Fragment } from "preact";
import { useEffect, useId } from "preact/hooks";
import { t } from "../../i18n";
import { previewUrl, soundUrl } from "../../net/http";
import type { Erasure, ErasureReport, MessageView } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { seatRequest } from "../../net/server";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Confirm";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { type Binding, Choice, TextField, useDraft } from "../../ui/formFields";
import { Notice } from "../../ui/Notice";
import { attempt, toast } from "../../ui/toasts";
import { useLoaded } from "../../ui/useLoaded";
import { ChatMessage } from "../chat/ChatMessage";

/** Maps each file to the name of the record that used it. */
type FileNames = Record<string, string>;
type FileKind = "picture" | "sound";

async function erase(erasure: Erasure, what: FileKind | "message" | "name"): Promise<void> {
  await seatRequest<ErasureReport>("POST", "erasures", erasure);
  toast(t(`erase.${what}.done`));
}

/** Asks again with the number of matches, which alone shows that a name is also a common word. */
async function confirmEraseName(name: string): Promise<void> {
  const body = { name, preview: true };
  const report = await seatRequest<ErasureReport>("POST", "erasures", body);
  const counted =
    report.entries || report.seats ? t("erase.name.found", { ...report }) : t("erase.name.absent");
  confirmAction({
    title: t("erase.name.title", { name }),
    text: `${counted} ${t("erase.name.private")} ${t("erase.final")}`,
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
      <div class="erase-preview" inert>
        <ChatMessage message={message} />
      </div>
      <p>{t("erase.message.about")}</p>
      <Notice tone="warning">{t("erase.final")}</Notice>
    </FormDialog>,
  );
}

/** Opens the dialog that erases a picture, a sound or a name, with `picture` already chosen. */
export const askErase = (picture?: string) => openDialog(<EraseDialog picture={picture ?? ""} />);

/** Plays a sound on this device alone, so that a sound with no name can be recognised. */
function ListenButton({ file, name }: { file: string; name: string }) {
  const playing = useSignal(false);
  useEffect(() => {
    if (!playing.value) return;
    const audio = new Audio(soundUrl(file));
    const stop = () => (playing.value = false);
    audio.onended = stop;
    audio.play().catch(stop);
    return () => audio.pause();
  }, [file, playing.value]);
  return (
    <Button
      icon={playing.value ? Square : Play}
      label={t("erase.sound.listen", { name })}
      pressed={playing.value}
      onClick={() => (playing.value = !playing.value)}
    />
  );
}

function FileChoice({ kind, value, onChange }: Binding<string> & { kind: FileKind }) {
  const group = useId();
  const files = useLoaded(() => attempt(seatRequest<FileNames>("GET", `erasures/${kind}s`)));
  const listed = Object.entries(files ?? {});
  if (files && !listed.length) return <p>{t(`erase.${kind}.none`)}</p>;
  return (
    <fieldset class="field">
      <legend>{t(`erase.${kind}.choose`)}</legend>
      <div class={kind === "picture" ? "thumbnails" : "erase-sounds"}>
        {listed.map(([file, title]) => {
          const name = title || t(`erase.${kind}.unnamed`);
          return (
            <Fragment key={file}>
              <label>
                <input
                  type="radio"
                  name={group}
                  checked={file === value}
                  onChange={() => onChange(file)}
                />
                {kind === "picture" && (
                  <img src={previewUrl(file)} alt="" width={72} height={72} loading="lazy" />
                )}
                <span>{name}</span>
              </label>
              {kind === "sound" && <ListenButton file={file} name={name} />}
            </Fragment>
          );
        })}
      </div>
    </fieldset>
  );
}

function EraseDialog({ picture }: { picture: string }) {
  const { values, bind } = useDraft({
    what: "picture" as FileKind | "name",
    picture,
    sound: "",
    name: "",
  });
  const { what } = values;
  function run(): Promise<void> {
    if (what === "name") return confirmEraseName(values.name);
    if (!values[what]) throw new Refusal(`erasure_no_${what}`);
    return erase({ [what]: values[what] }, what);
  }
  return (
    <FormDialog
      title={t("erase.title")}
      action={t(what === "name" ? "search" : "erase.action")}
      danger={what !== "name"}
      run={run}
    >
      <Choice
        label={t("erase.what")}
        bare
        options={[
          { value: "picture", label: t("erase.picture"), icon: Image },
          { value: "sound", label: t("erase.sound"), icon: Music },
          { value: "name", label: t("erase.name"), icon: UserRound },
        ]}
        {...bind("what")}
      />
      {what === "name" ? (
        <TextField label={t("field.name")} {...bind("name")} />
      ) : (
        <FileChoice key={what} kind={what} {...bind(what)} />
      )}
      <p>{t(`erase.${what}.about`)}</p>
      <Notice tone="warning">{t("erase.final")}</Notice>
    </FormDialog>
  );
}
