/** The dialog that writes or edits a text on the map. */

import { t } from "../../i18n";
import type { DrawingView, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { sceneId } from "../../state/currentScene";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { useDraft } from "../../ui/formFields";
import { drawingStyle } from "./editing";

interface Props {
  id?: string;
  title: string;
  text: string;
  save: (text: string) => Promise<unknown>;
}

function submitOnEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

function TextDialog({ id, title, text, save }: Props) {
  const { values, set } = useDraft({ text }, id);
  const run = () => save(values.text.replaceAll("\t", " ").trim());
  return (
    <FormDialog title={title} action={t("save")} run={run}>
      <label class="field">
        <span>{t("draw.text")}</span>
        <textarea
          class="drawing-text"
          autofocus
          rows={3}
          maxLength={500}
          value={values.text}
          onInput={(event) => set({ text: event.currentTarget.value })}
          onKeyDown={submitOnEnter}
        />
      </label>
      <small>{t("draw.writeHint")}</small>
    </FormDialog>
  );
}

/** Opens the dialog that writes a new text at a point. */
export function writeAt({ x, y }: Point): void {
  const place = { scene: sceneId.value ?? "", points: [{ x, y }] };
  const save = async (text: string) =>
    text && command("drawing.create", { ...place, ...drawingStyle.value, figure: "text", text });
  openDialog(<TextDialog title={t("draw.write")} text="" save={save} />);
}

/** Opens the dialog that edits a text. A text left empty is deleted. */
export function editText({ id, text }: DrawingView): void {
  const save = (text: string) =>
    text ? command("drawing.update", { id, text }) : command("drawings.delete", { ids: [id] });
  openDialog(<TextDialog id={id} title={t("draw.editText")} text={text} save={save} />);
}
