/** The form in which one types a chat line, with the quick dice and the roll mode. */
import { signal } from "@preact/signals";
import { Clock, SendHorizontal, X } from "lucide";
import { clamp } from "../../geometry/clamp";
import { t } from "../../i18n";
import { connection, isDisconnected } from "../../net/server";
import { persistedSignal } from "../../state/persistedSignal";
import { Slot } from "../../state/Slot";
import { selectTokens } from "../../state/selection";
import { ownPerson } from "../../state/session";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { ErrorNotice } from "../../ui/Notice";
import { RollModeSelect } from "../dice/RollModeSelect";
import { showShortcuts } from "../help/ShortcutsDialog";
import { sendChatLine, speakingToken } from "./sendMessage";

const QUICK_DICE = [4, 6, 8, 10, 12, 20, 100];
const ROLL_PATTERN = /^\s*\/\w*r(oll)?(?<!whisper)\s|\[\[.+\]\]/im;

const [draft, setDraft] = persistedSignal("draft.chat", "");
const lastRefusal = signal<unknown>(null);
const sentLines: string[] = [];
let recallIndex = 0;

const unconfirmed = signal<{ text: string }[]>([]);
const lastRoll = signal<string | null>(null);

async function send(text: string): Promise<boolean> {
  const line = { text };
  lastRefusal.value = null;
  unconfirmed.value = [...unconfirmed.value, line];
  try {
    await sendChatLine(text);
    if (ROLL_PATTERN.test(text)) lastRoll.value = text;
    return true;
  } catch (error) {
    lastRefusal.value = error;
    return false;
  } finally {
    unconfirmed.value = unconfirmed.value.filter((other) => other !== line);
  }
}

// A line that an earlier page left unsent comes back too, if it is refused.
connection.onAnswer(({ command, inherited, refusal }) => {
  if (!inherited || !refusal || command.name !== "chat.send") return;
  const text = String(command.args?.text);
  sentLines.push(text);
  setDraft(draft.value || text);
});

async function sendDraft(): Promise<void> {
  const text = draft.value;
  if (!text.trim()) return;
  setDraft("");
  if (/^\/(help|aide|\?)$/i.test(text.trim())) return showShortcuts();
  if (sentLines.at(-1) !== text) sentLines.push(text);
  recallIndex = sentLines.length;
  // A refused line comes back to be corrected; if a new one is under way, Up still finds it.
  if (!(await send(text))) setDraft(draft.value || text);
}

/** Steps through the lines sent earlier. It returns false if a new line is being typed. */
function recall(step: number): boolean {
  if (draft.value && draft.value !== sentLines[recallIndex]) return false;
  recallIndex = clamp((draft.value ? recallIndex : sentLines.length) + step, 0, sentLines.length);
  setDraft(sentLines[recallIndex] ?? "");
  return true;
}

export function MessageComposer({ onSend }: { onSend: () => void }) {
  function submit(event: Event): void {
    event.preventDefault();
    onSend();
    void sendDraft();
  }
  function handleKey(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
    else if (step && recall(step)) event.preventDefault();
  }
  function roll(sides: number): void {
    onSend();
    void send(`/r 1d${sides}`);
  }
  const [rolled, speaker] = [lastRoll.value, speakingToken.value];
  return (
    <form class="composer" onSubmit={submit}>
      <ErrorNotice error={lastRefusal.value} />
      {isDisconnected.value &&
        unconfirmed.value.map((line) => (
          <p key={line} class="aside">
            <Icon icon={Clock} />
            <span>{line.text}</span>
            <small>{t("chat.waiting")}</small>
          </p>
        ))}
      {speaker && !speaker.hidden && speaker.name !== ownPerson.value?.name && (
        <p class="aside speaker">
          <span>{t("chat.as", { name: speaker.name })}</span>
          <Button icon={X} label={t("chat.asMyself")} onClick={() => selectTokens([])} />
        </p>
      )}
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
        <RollModeSelect />
      </div>
      <div class="line">
        <textarea
          rows={1}
          aria-label={t("chat.message")}
          placeholder={t("chat.placeholder")}
          value={draft.value}
          onInput={(event) => {
            setDraft(event.currentTarget.value);
            lastRefusal.value = null;
          }}
          onKeyDown={handleKey}
        />
        {rolled && <Slot name="LastRollButtons" line={rolled} />}
        <Button icon={SendHorizontal} look="primary" label={t("chat.send")} />
      </div>
    </form>
  );
}
