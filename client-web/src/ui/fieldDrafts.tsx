/** Drafts of fields that save on blur. What is typed survives incoming changes and reloads. */

import { useSignal } from "@preact/signals";
import { Check, X } from "lucide";
import { t } from "../i18n";
import { readDraft, submitDraft, writeDraft } from "../net/draftStorage";
import { Button } from "./Button";
import { Notice } from "./Notice";

interface FieldDraft {
  text: string;
  /** What the field held when the typing began. */
  base: string;
}

interface Options {
  /** Names the field among all those of the world. */
  id: string;
  saved: string;
  save: (text: string) => unknown;
  /** Whether the text stays after a refusal, and asks before replacing someone's newer text. */
  prose?: boolean;
  /** Whether a sign means a relative change, so that typing -6 over -6 still saves. */
  signed?: boolean;
}

export const FIELD_DRAFT_PREFIX = "field.";

/** Returns a field's text and handlers. `rival` is the text that someone else saved meanwhile. */
export function useFieldDraft({ id, saved, save, prose = false, signed = false }: Options) {
  const name = FIELD_DRAFT_PREFIX + id;
  const sending = useSignal<FieldDraft | null>(null);
  const typed = readDraft<FieldDraft>(name);
  const shown = sending.value?.text ?? saved;
  const rival = prose && typed && ![typed.base, typed.text].includes(shown) ? shown : null;

  const discard = () => writeDraft(name, null);
  function type(text: string): void {
    writeDraft(name, { text, base: readDraft<FieldDraft>(name)?.base ?? shown });
  }
  async function overwrite(): Promise<void> {
    const sent = readDraft<FieldDraft>(name);
    if (!sent) return;
    sending.value = sent;
    // The draft goes with its command, if `save` sends one.
    const saving = submitDraft(name, () => save(sent.text));
    discard();
    await saving;
    if (!prose && readDraft(name) === sent) discard();
    if (sending.value === sent) sending.value = null;
  }
  const confirm = () => (rival === null ? overwrite() : undefined);
  /** Typing that ends where it began is no change, and the browser reports none. */
  function leave(): void {
    const left = readDraft<FieldDraft>(name);
    if (!left || left.text !== left.base) return;
    if (signed && /^[-+−]/.test(left.text)) void overwrite();
    else discard();
  }
  const text = typed?.text ?? shown;
  const isSending = sending.value !== null;
  return { text, typed, isSending, rival, type, confirm, leave, overwrite, discard };
}

/**
 * Offers to save or discard a draft that leaving its field did not save. It goes after the field.
 */
export function UnsavedNotice({ draft }: { draft: ReturnType<typeof useFieldDraft> }) {
  const { typed, rival, overwrite, discard } = draft;
  if (!typed) return null;
  if (rival === null) {
    return (
      <span class="unsaved">
        <small>{t("draft.unsaved")}</small>
        <Button icon={Check} label={t("draft.save")} onClick={overwrite} />
        <Button icon={X} label={t("draft.discard")} onClick={discard} />
      </span>
    );
  }
  return (
    <div class="draft-conflict">
      <Notice tone="warning">
        {t("draft.overtaken")}
        <blockquote>{rival || "–"}</blockquote>
        <Button onClick={overwrite}>{t("draft.keepMine")}</Button>
        <Button onClick={discard}>{t("draft.keepTheirs")}</Button>
      </Notice>
    </div>
  );
}
