import { useSignal } from "@preact/signals";
import { Pencil } from "lucide";
import { useRef } from "preact/hooks";
import { explainError, t } from "../../i18n";
import { previewUrl } from "../../net/http";
import { Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { isGm } from "../../state/session";
import { useQuery } from "../../state/useQuery";
import { live } from "../../state/view";
import { Button } from "../../ui/Button";
import { useAsyncAction } from "../../ui/Dialog";
import { Choice } from "../../ui/formFields";
import { Notice } from "../../ui/Notice";
import { PictureField } from "../../ui/PictureField";
import {
  isFresh,
  type NoteDraft,
  noteDrafts,
  updateNoteDraft,
} from "../journalPages/openPageAndDrafts";
import { PageEditor } from "../journalPages/PageEditor";
import { FORMATS } from "./markdownFormatting";
import { NoteBody } from "./NoteBody";

const LONGEST = 30_000;

function Preview({ text, whole }: { text: string; whole: boolean }) {
  const { answer, failure } = useQuery("note.preview", { text, public: !whole });
  if (failure) return <Notice tone="error">{explainError(failure)}</Notice>;
  return <div class="proof">{answer && <NoteBody body={answer.body} />}</div>;
}

export function NoteEditor({ id }: { id: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const side = useSignal<"write" | "preview" | "public">("write");
  /** The text that someone else saved over the same lines. */
  const rival = useSignal<string | null>(null);
  const work = useAsyncAction();
  const draft = noteDrafts.value[id];
  if (!draft) return null;
  const { base, values } = draft;
  const stored = live.notes.value[id]?.text ?? null;

  function set(changes: Partial<NoteDraft>): void {
    const now = noteDrafts.value[id];
    if (now) updateNoteDraft(id, { base, values: { ...now.values, ...changes } });
  }
  async function save(): Promise<string> {
    const named = { ...values, name: values.name.trim() || t("journal.untitled") };
    if (stored === null) return (await command("note.create", named)).id;
    const changed = Object.entries(named).filter(([key, one]) => one !== base[key as "name"]);
    const text = { text: values.text, base: rival.value ?? base.text };
    try {
      await command("note.update", { id, ...Object.fromEntries(changed), ...text });
    } catch (error) {
      if (error instanceof Refusal && error.code === "note_changed") {
        rival.value = live.notes.value[id]?.text ?? null;
      }
      throw error;
    }
    return id;
  }
  function key(event: KeyboardEvent): void {
    const format = FORMATS.find(({ shortcut }) => shortcut === event.key);
    if (!format || !(event.ctrlKey || event.metaKey) || !field.current) return;
    event.preventDefault();
    format.apply(field.current);
  }
  const sides = (["write", "preview", "public"] as const).slice(0, isGm.value ? 3 : 2);
  const orphan = stored === null && !isFresh(id);
  const left = LONGEST - values.text.length;
  return (
    <PageEditor
      page={{ kind: "note", id }}
      icon={Pencil}
      title={isFresh(id) ? t("note.new") : base.name}
      action={t(orphan ? "journal.saveCopy" : rival.value === null ? "save" : "journal.overwrite")}
      aside={
        <PictureField
          value={values.picture}
          onChange={(info) => set({ picture: info?.picture ?? null })}
        />
      }
      {...{ values, set, work, save }}
    >
      {orphan && <Notice tone="warning">{t("journal.gone")}</Notice>}
      {stored !== null && stored !== base.text && rival.value === null && !work.busy && (
        <Notice tone="warning">{t("note.meanwhile")}</Notice>
      )}
      {values.picture && <img class="thumbnail" src={previewUrl(values.picture)} alt="" />}
      <div class="toolbar">
        <div>
          {FORMATS.filter(({ name }) => name !== "secret" || isGm.value).map((format) => (
            <Button
              key={format.name}
              icon={format.icon}
              label={t(`format.${format.name}`)}
              disabled={side.value !== "write"}
              onClick={() => field.current && format.apply(field.current)}
            />
          ))}
        </div>
        <Choice
          bare
          label={t("note.side")}
          options={sides.map((value) => ({ value, label: t(`note.side.${value}`) }))}
          value={side.value}
          onChange={(chosen) => (side.value = chosen)}
        />
      </div>
      <textarea
        ref={field}
        class="manuscript"
        hidden={side.value !== "write"}
        autofocus={values.name !== ""}
        aria-label={t("note.text")}
        placeholder={t(isGm.value ? "note.text.hint.gm" : "note.text.hint")}
        value={values.text}
        onInput={(event) => set({ text: event.currentTarget.value })}
        onKeyDown={key}
      />
      {side.value !== "write" && (
        <Preview key={side.value} text={values.text} whole={side.value === "preview"} />
      )}
      {left < 0 && <Notice tone="warning">{t("note.tooLong", { count: -left })}</Notice>}
      {rival.value !== null && (
        <label class="field rival">
          <span>{t("note.theirs")}</span>
          <textarea readOnly value={rival.value} />
        </label>
      )}
    </PageEditor>
  );
}
