/** Modal dialogs: the stack of open ones, their frame, and the form and reading variants. */

import { signal, useSignal } from "@preact/signals";
import { X } from "lucide";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { isDisconnected } from "../net/server";
import { Button } from "./Button";
import { DialogDraft, FormDraft, RestoredNotice } from "./formDrafts";
import { ErrorNotice, Notice } from "./Notice";

const stack = signal<VNode[]>([]);
const CloseContext = createContext(() => {});

/** Returns the function that closes the dialog that a component is in. */
export const useClose = () => useContext(CloseContext);

export function openDialog(dialog: VNode): void {
  stack.value = [...stack.value, dialog];
}

export function closeDialogs(): void {
  stack.value = [];
}

function WithDraft({ children }: { children: ComponentChildren }) {
  const [draft] = useState(() => new FormDraft());
  return <DialogDraft.Provider value={draft}>{children}</DialogDraft.Provider>;
}

/** Renders the open dialogs. */
export function Dialogs() {
  const without = (dialog: VNode) => () => {
    stack.value = stack.value.filter((other) => other !== dialog);
  };
  return stack.value.map((dialog) => (
    <CloseContext.Provider key={dialog} value={without(dialog)}>
      <WithDraft>{dialog}</WithDraft>
    </CloseContext.Provider>
  ));
}

interface Props {
  title: string;
  wide?: boolean;
  children?: ComponentChildren;
}

export function Dialog({ title, wide, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = useClose();
  const draft = useContext(DialogDraft);
  useLayoutEffect(() => {
    const stop = draft?.start(title);
    return () => {
      stop?.();
      draft?.forget();
    };
  }, []);
  function noteTyping({ target }: Event): void {
    if (draft && (target as Element).matches("textarea, [type=text]")) draft.noteTyping();
  }
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // A dialog can open under someone's typing, which must not press any of its buttons.
    if (!dialog?.querySelector("[autofocus]")) dialog?.focus();
    // Closing it, rather than only removing it, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      tabIndex={-1}
      class={wide ? "wide" : ""}
      aria-labelledby={heading}
      onClose={close}
      onInput={noteTyping}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <Button icon={X} label={t("close")} onClick={close} />
      </header>
      {draft && <RestoredNotice draft={draft} />}
      {children}
    </dialog>
  );
}

/** Runs one async action at a time, and gives its refusal as a notice to display. */
export function useAsyncAction() {
  const busy = useSignal(false);
  const failure = useSignal<unknown>(null);
  const draft = useContext(DialogDraft);
  async function run(work: () => unknown): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    failure.value = null;
    try {
      await (draft ? draft.submit(work) : work());
    } catch (error) {
      failure.value = error;
    } finally {
      busy.value = false;
    }
  }
  /** Makes the handler with which a form runs `work`. */
  const onSubmit = (work: () => unknown) => (event: Event) => {
    event.preventDefault();
    void run(work);
  };
  const notice = failure.value ? <ErrorNotice error={failure.value} /> : null;
  return { busy: busy.value, notice, run, onSubmit };
}

interface FormProps extends Props {
  action: string;
  danger?: boolean;
  cancel?: string;
  /** Shown at the start of the footer. */
  aside?: ComponentChildren;
  run: () => unknown;
}

/** A dialog that closes once `run` succeeds, and otherwise says why and keeps what was typed. */
export function FormDialog({ action, danger, cancel, aside, run, children, ...frame }: FormProps) {
  const close = useClose();
  const work = useAsyncAction();
  const submit = work.onSubmit(async () => {
    await run();
    close();
  });
  return (
    <Dialog {...frame}>
      {/* The server's refusal is in the page's language; the browser's own bubble may not be. */}
      <form onSubmit={submit} noValidate>
        <div class="body">{children}</div>
        {work.notice}
        {work.busy && isDisconnected.value && <Notice tone="warning">{t("status.queued")}</Notice>}
        <footer>
          {aside}
          <span class="spacer" />
          {/* Once sent, a command cannot be called back. */}
          <Button onClick={close} autofocus={danger}>
            {work.busy ? t("close") : (cancel ?? t("cancel"))}
          </Button>
          <Button look={danger ? "danger" : "primary"} disabled={work.busy}>
            {action}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

/** A dialog with scrollable content and no form. */
export function ReadingDialog({ look = "", children, ...frame }: Props & { look?: string }) {
  return (
    <Dialog {...frame}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class={`body ${look}`} tabIndex={0}>
        {children}
      </div>
    </Dialog>
  );
}
