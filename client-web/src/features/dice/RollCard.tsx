/** Shows a roll: its formula, each die's face, and the total. */
import { useSignal } from "@preact/signals";
import { formatNumber, t } from "../../i18n";
import type { Roll, Term } from "../../net/protocol";

/** Beyond this, a term's dice fold away so that one roll cannot fill the chat. */
const MAX_SHOWN_DICE = 30;

const DIE_SHAPES: Record<string, string> = {
  4: "16,2 31,28 1,28",
  8: "16,1 31,16 16,31 1,16",
  10: "16,1 30,13 30,19 16,31 2,19 2,13",
  12: "16,1 31,12 25,30 7,30 1,12",
  20: "16,1 29.5,8.5 29.5,23.5 16,31 2.5,23.5 2.5,8.5",
};
const SIGNS: Record<string, string> = { "-": "−", "*": "×", "/": "÷" };

function faceOf({ sides, values }: Term, index: number): string {
  const value = values[index] ?? 0;
  if (sides === "fate") return ["−", "0", "+"][value + 1] ?? formatNumber(value);
  return sides === "coin" ? t(value ? "die.heads" : "die.tails") : String(value);
}

/** Writes a roll as one line of text, with the dropped dice in brackets. */
export function describeRoll(roll: Roll): string {
  const dice = roll.terms.flatMap((term) =>
    term.faces.map((_, index) =>
      term.dropped.includes(index) ? `(${faceOf(term, index)})` : faceOf(term, index),
    ),
  );
  return `${roll.formula} → ${dice.join(" ")}`;
}

function DieFace({ term, index }: { term: Term; index: number }) {
  const is = (what: "dropped" | "rerolled" | "exploded" | "successes" | "failures") =>
    term[what].includes(index);
  const face = faceOf(term, index);
  const kept = term.kept && !is("dropped");
  const outcome = is("successes") ? "success" : is("failures") ? "failure" : null;
  const notes = [
    term.values[index] !== term.faces[index] && t("die.clamped", { face: term.faces[index] ?? 0 }),
    !kept && t(is("rerolled") ? "die.rerolled" : "die.dropped"),
    is("exploded") && t("die.exploded"),
    outcome && t(`die.${outcome}`),
  ].filter(Boolean);
  const mark = { success: "✓", failure: "✗", none: is("exploded") ? "!" : "" }[outcome ?? "none"];
  const shape = DIE_SHAPES[String(term.sides)];
  const label = [face, ...notes].join(", ");
  return (
    <span
      class={`die ${kept ? (outcome ?? "") : "dropped"} ${shape ? "" : "plain"}`}
      data-sides={term.sides}
      role="img"
      aria-label={label}
      title={label}
    >
      {shape && (
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <polygon points={shape} />
        </svg>
      )}
      <b>{face}</b>
      {kept && mark && <i>{mark}</i>}
    </span>
  );
}

const diceOf = (term: Term) =>
  term.faces.map((_, index) => <DieFace key={index} term={term} index={index} />);

function FoldedDice({ term }: { term: Term }) {
  const open = useSignal(false);
  return (
    <details onToggle={(event) => (open.value = event.currentTarget.open)}>
      <summary>{t("die.count", { count: term.faces.length })}</summary>
      {open.value && <div class="term">{diceOf(term)}</div>}
    </details>
  );
}

function RollTerm({ term }: { term: Term }) {
  if (term.faces.length > MAX_SHOWN_DICE) return <FoldedDice term={term} />;
  const text =
    term.kind === "number" ? formatNumber(term.value ?? 0) : (SIGNS[term.text] ?? term.text);
  const reason = term.label || (term.text.startsWith("@") ? term.text.slice(1) : "");
  return (
    <span class={`term ${term.kind} ${term.kept ? "" : "dropped"}`}>
      {term.faces.length ? diceOf(term) : <b>{text}</b>}
      {reason && <small>{reason}</small>}
    </span>
  );
}

export function RollTerms({ roll }: { roll: Roll }) {
  return (
    <div class="terms">
      {roll.terms.map((term) => (
        <RollTerm key={term} term={term} />
      ))}
    </div>
  );
}

export function RollCard({ roll }: { roll: Roll }) {
  const total = formatNumber(roll.total);
  // The total is named only when one term, or one pool, is the whole roll.
  const [first, second] = roll.terms;
  const tally = !second || first?.text === "{" ? roll.terms.at(-1)?.tally : null;
  return (
    <div class="roll">
      <div class="working">
        {roll.comment && <strong>{roll.comment}</strong>}
        <code>{roll.formula}</code>
        <RollTerms roll={roll} />
      </div>
      <p class={`total ${total.length > 6 ? "long" : ""}`}>
        <span class="sr-only">{t("die.total")} </span>
        <b>{total}</b>
        {tally && <small>{t(`tally.${tally}`, { count: roll.total })}</small>}
      </p>
    </div>
  );
}
