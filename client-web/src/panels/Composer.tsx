import { signal } from "@preact/signals";
import { SendHorizontal } from "lucide";
import { explain, t } from "../i18n";
import type { ChatSend } from "../net/protocol";
import { selection } from "../state/desk";
import { command } from "../state/session";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { toast } from "../ui/toasts";

const MODES = ["public", "gm", "blind", "self"] as const;
const QUICK_DICE = [4, 6, 8, 10, 12, 20, 100];

// Outside the component, so that a half-written line survives a change of tab.
const draft = signal("");
const mode = signal<ChatSend["mode"]>("public");
const refused = signal<unknown>(null);
const sent: string[] = [];
let recalled = 0;

async function send(text: string): Promise<boolean> {
  const [first, second] = selection.value;
  refused.value = null;
  try {
    const speaker = second ? null : (first?.id ?? null);
    const { blind } = await command("chat.send", { text, mode: mode.value, speaker });
    if (blind) toast(t("chat.blindSent"));
    return true;
  } catch (error) {
    refused.value = error;
    return false;
  }
}

async function sendDraft(): Promise<void> {
  const text = draft.value;
  if (!text.trim()) return;
  draft.value = "";
  if (sent.at(-1) !== text) sent.push(text);
  recalled = sent.length;
  // A refused line comes back to be corrected; if a new one is under way, Up still finds it.
  if (!(await send(text))) draft.value ||= text;
}

function recall(step: number): boolean {
  if (draft.value && draft.value !== sent[recalled]) return false;
  recalled = Math.min(Math.max(draft.value ? recalled + step : sent.length + step, 0), sent.length);
  draft.value = sent[recalled] ?? "";
  return true;
}

export function Composer({ onSend }: { onSend: () => void }) {
  function submit(event: Event): void {
    event.preventDefault();
    onSend();
    void sendDraft();
  }
  function key(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
    else if (step && recall(step)) event.preventDefault();
  }
  function roll(sides: number): void {
    onSend();
    void send(`/r 1d${sides}`);
  }
  return (
    <form class="composer" onSubmit={submit}>
      {refused.value ? <Notice tone="error">{explain(refused.value)}</Notice> : null}
      <div class="quick">
        {QUICK_DICE.map((sides) => (
          <button
            key={sides}
            type="button"
            title={t("chat.roll", { die: `d${sides}` })}
            onClick={() => roll(sides)}
          >
            d{sides}
          </button>
        ))}
        <Select
          bare
          label={t("chat.mode")}
          value={mode.value}
          onChange={(value) => (mode.value = value)}
          options={MODES.map((value) => ({ value, label: t(`mode.${value}`) }))}
        />
      </div>
      <div class="line">
        <textarea
          rows={1}
          aria-label={t("chat.message")}
          placeholder={t("chat.placeholder")}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          onKeyDown={key}
        />
        <Button icon={SendHorizontal} look="primary" label={t("chat.send")} />
      </div>
    </form>
  );
}
