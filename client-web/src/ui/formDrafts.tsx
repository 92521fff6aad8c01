/** Keeps what is filled in on a form across a reload, and gives it back when the form reopens. */

import { batch, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { createContext } from "preact";
import { t } from "../i18n";
import { readDraft, submitDraft, writeDraft } from "../net/draftStorage";
import { Button } from "./Button";
import { Notice } from "./Notice";

/** One set of a form's values. */
export interface FormPart<Values extends object = object> {
  initial: Values;
  values: ReadonlySignal<Values>;
  setValues(values: Values): void;
  /** The id of what it edits, if the form's title does not tell. */
  subject: string | undefined;
}

/** The values that differ from those that the form opened with. */
export function changesOf<Values extends object>({ initial, values }: FormPart<Values>) {
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(initial[name as keyof Values]);
  return Object.fromEntries(Object.entries(values.value).filter(differs)) as Partial<Values>;
}

/**
 * A form's changed values, which it stores as they are typed and restores when the form reopens.
 */
export class FormDraft {
  readonly parts: FormPart[] = [];
  /** Whether anything was typed. A few clicks are not worth bringing back. */
  private readonly typed = signal(false);
  private readonly restored = signal(false);
  private name = "";

  get isRestored(): boolean {
    return this.restored.value;
  }

  noteTyping(): void {
    this.typed.value = true;
  }

  /** Restores the draft, and keeps it up to date until the function returned is called. */
  start(title: string): () => void {
    this.name = `form.${this.parts.find(({ subject }) => subject)?.subject ?? title}`;
    const kept = untracked(() => readDraft<object[]>(this.name));
    if (kept) this.fill(kept);
    return effect(() => {
      const changes = this.parts.map(changesOf);
      const changed = changes.some((fields) => Object.keys(fields).length);
      if (this.typed.value) writeDraft(this.name, changed ? changes : null);
    });
  }

  submit<Result>(work: () => Result): Promise<Awaited<Result>> {
    return submitDraft(this.name, work);
  }

  forget(): void {
    if (this.typed.peek()) writeDraft(this.name, null);
  }

  /** Puts the form back as it opens when there is no draft. */
  reset(): void {
    this.fill([]);
  }

  private fill(changes: object[]): void {
    batch(() => {
      for (const [index, { initial, setValues }] of this.parts.entries()) {
        const known = Object.entries(changes[index] ?? {}).filter(([name]) => name in initial);
        setValues({ ...initial, ...Object.fromEntries(known) });
      }
      this.typed.value = true;
      this.restored.value = this.parts.some((part) => Object.keys(changesOf(part)).length);
    });
  }
}

/** The draft of the dialog that a component is in. */
export const DialogDraft = createContext<FormDraft | null>(null);

/** Says that a form was filled in from a draft, and offers to discard that. */
export function RestoredNotice({ draft }: { draft: FormDraft }) {
  if (!draft.isRestored) return null;
  return (
    <div class="restored">
      <Notice tone="info">
        {t("draft.restored")}
        <Button look="quiet" onClick={() => draft.reset()}>
          {t("draft.discard")}
        </Button>
      </Notice>
    </div>
  );
}
