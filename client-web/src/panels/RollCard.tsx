import { formatNumber, t } from "../i18n";
import type { Die, Roll, Term } from "../net/protocol";

/** Beyond this, a term's dice fold away so that one roll cannot fill the chat. */
const MOST_SHOWN = 30;

const SHAPES: Record<string, string> = {
  4: "16,2 31,28 1,28",
  8: "16,1 31,16 16,31 1,16",
  10: "16,1 30,13 30,19 16,31 2,19 2,13",
  12: "16,1 31,12 25,30 7,30 1,12",
  20: "16,1 29.5,8.5 29.5,23.5 16,31 2.5,23.5 2.5,8.5",
};
const SIGNS: Record<string, string> = { "-": "−", "*": "×", "/": "÷" };

function faceOf(die: Die, sides: Term["sides"]): string {
  if (sides === "fate") return ["−", "0", "+"][die.value + 1] ?? formatNumber(die.value);
  return sides === "coin" ? t(die.value ? "die.heads" : "die.tails") : String(die.value);
}

export function summary(roll: Roll): string {
  const dice = roll.terms.flatMap(({ dice, sides }) =>
    dice.map((die) => (die.kept ? faceOf(die, sides) : `(${faceOf(die, sides)})`)),
  );
  return `${roll.formula} → ${dice.join(" ")}`;
}

function DieFace({ die, term }: { die: Die; term: Term }) {
  const face = faceOf(die, term.sides);
  const kept = die.kept && term.kept;
  const notes = [
    die.value !== die.face && t("die.clamped", { face: die.face }),
    !kept && t(die.rerolled ? "die.rerolled" : "die.dropped"),
    die.exploded && t("die.exploded"),
    die.outcome && t(`die.${die.outcome}`),
  ].filter(Boolean);
  const mark = { success: "✓", failure: "✗", none: die.exploded ? "!" : "" }[die.outcome ?? "none"];
  const shape = SHAPES[String(term.sides)];
  const label = [face, ...notes].join(", ");
  return (
    <span
      class={`die ${kept ? (die.outcome ?? "") : "dropped"} ${shape ? "" : "plain"}`}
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

function Piece({ term }: { term: Term }) {
  const dice = term.dice.map((die) => <DieFace key={die} die={die} term={term} />);
  const text =
    term.kind === "number" ? formatNumber(term.value ?? 0) : (SIGNS[term.text] ?? term.text);
  const reason = term.label || (term.text.startsWith("@") ? term.text.slice(1) : "");
  if (dice.length > MOST_SHOWN) {
    return (
      <details>
        <summary>{t("die.count", { count: dice.length })}</summary>
        <div class="term">{dice}</div>
      </details>
    );
  }
  return (
    <span class={`term ${term.kind} ${term.kept ? "" : "dropped"}`}>
      {dice.length ? dice : <b>{text}</b>}
      {reason && <small>{reason}</small>}
    </span>
  );
}

export function RollCard({ roll }: { roll: Roll }) {
  return (
    <div class="roll">
      <div class="working">
        {roll.comment && <strong>{roll.comment}</strong>}
        <code>{roll.formula}</code>
        <div class="terms">
          {roll.terms.map((term) => (
            <Piece key={term} term={term} />
          ))}
        </div>
      </div>
      <p class="total">
        <span class="unseen">{t("die.total")} </span>
        {formatNumber(roll.total)}
      </p>
    </div>
  );
}
