import { formatNumber, readNumber, t } from "../i18n";
import type { BarView } from "../net/protocol";
import { selection } from "../state/desk";
import { updateSelection } from "../state/tokens";
import { Button } from "../ui/Button";
import { selectionActions } from "./MapMenu";

/** Type a value, or +3 and -3 to heal and wound. */
function BarValue({ bar, index }: { bar: BarView; index: number }) {
  const shown = formatNumber(bar.value, false);
  function enter(input: HTMLInputElement): void {
    const [typed, amount] = [input.value, readNumber(input.value)];
    input.value = shown;
    input.blur();
    const changed = (bar: BarView) => ({
      ...bar,
      value: /^\s*[-+−]/.test(typed) ? bar.value + amount : amount,
    });
    if (typed.trim() && typed !== shown) {
      void updateSelection(({ bars }) => ({
        bars: bars.map((one, place) => (place === index ? changed(one) : one)),
      }));
    }
  }
  return (
    <label class="bar-value" style={{ "--seat": bar.colour }} title={t("bar.hint")}>
      <span>{bar.label}</span>
      <input
        key={shown}
        type="text"
        autocomplete="off"
        enterKeyHint="done"
        defaultValue={shown}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => enter(event.currentTarget)}
      />
    </label>
  );
}

export function SelectionBar() {
  const [first, second] = selection.value;
  if (!first) return null;
  return (
    <div class="selection floating" role="toolbar" aria-label={t("selection")}>
      <strong>{second ? t("token.count", { count: selection.value.length }) : first.name}</strong>
      {!second &&
        first.bars.map((bar, index) => <BarValue key={first.id + index} bar={bar} index={index} />)}
      <div>
        {selectionActions().map(({ icon, label, run }) => (
          <Button key={icon} icon={icon} label={label} onClick={run} />
        ))}
      </div>
    </div>
  );
}
