/** One message of the chat: its speaker, who may read it, and its text, roll or rule card. */

import { Dices, Eraser, Lock, Undo2 } from "lucide";
import type { ComponentChild } from "preact";
import { formatDate, formatList, formatNumber, formatTime, t } from "../../i18n";
import type { MessageView } from "../../net/protocol";
import { Slot } from "../../state/Slot";
import { personAt } from "../../state/session";
import { Icon } from "../../ui/Icon";
import { linkify } from "../../ui/linkify";
import { describeRoll, RollCard } from "../dice/RollCard";
import { RuleCard } from "../ruleCards/RuleCard";

/** Renders the text, with each inline roll in place of what was typed for it. */
function textWithRolls({ text, inline }: MessageView): ComponentChild[] {
  let rest = text;
  const found = inline.flatMap(({ source, roll }) => {
    const start = rest.indexOf(source);
    const before = rest.slice(0, start);
    rest = rest.slice(start + source.length);
    return [
      linkify(before),
      <span key={rest.length} class="inline-roll" title={describeRoll(roll)}>
        <Icon icon={Dices} />
        <small>{roll.comment || roll.formula}</small>
        {formatNumber(roll.total)}
      </span>,
    ];
  });
  return [...found, linkify(rest)];
}

function privacyLabel({ mode, to, to_gm, card }: MessageView): string | null {
  if (mode === "public") return null;
  if (card && mode === "gm") return t("card.private");
  if (mode !== "whisper") return t(`mode.${mode}.seen`);
  return t("chat.whisperTo", { names: formatList(to_gm ? [t("role.gm"), ...to] : to) });
}

export function ChatMessage({ message, withMenu }: { message: MessageView; withMenu?: boolean }) {
  const { speaker, author, voice, time, roll, card, retracted, erased } = message;
  const secret = privacyLabel(message);
  return (
    <article
      class={`message ${voice} ${secret ? "secret" : ""} ${retracted ? "retracted" : ""}`}
      style={{ "--seat": personAt(message.seat)?.colour }}
    >
      <header class={card && !speaker ? "sr-only" : ""}>
        <strong>{speaker ?? author}</strong>
        {speaker && speaker !== author && <small>{author}</small>}
        {voice === "ooc" && <small>{t("chat.ooc")}</small>}
        <time title={formatDate(time)}>{formatTime(time)}</time>
      </header>
      {secret && (
        <small class="privacy">
          <Icon icon={Lock} />
          {secret}
        </small>
      )}
      {retracted && !erased && (
        <small class="message-status">
          <Icon icon={Undo2} />
          {t("message.retracted")}
        </small>
      )}
      {erased ? (
        <small class="message-status erased-note">
          <Icon icon={Eraser} />
          {t("message.erased")}
        </small>
      ) : card ? (
        <RuleCard card={card} />
      ) : roll ? (
        <RollCard roll={roll} />
      ) : (
        <p>
          {voice === "emote" && `${speaker ?? author} `}
          {textWithRolls(message)}
        </p>
      )}
      {withMenu && <Slot name="MessageMenu" message={message} />}
    </article>
  );
}
