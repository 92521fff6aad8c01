/** The slider for a sound's volume or position. */
import { useSignal } from "@preact/signals";

/**
 * A slider that, unless `eager`, reports only where it is let go, since each report is an entry of
 * the log.
 */
export function Fader(props: {
  label: string;
  value: number;
  max?: number;
  eager?: boolean;
  format: (value: number) => string;
  onChange: (value: number) => unknown;
}) {
  const draggedValue = useSignal<number | null>(null);
  const [value, max] = [draggedValue.value ?? props.value, props.max ?? 1];
  async function release(at: number): Promise<void> {
    await props.onChange(at);
    if (draggedValue.value === at) draggedValue.value = null;
  }
  return (
    <div class="field slider fader" style={{ "--share": value / max }}>
      <input
        type="range"
        aria-label={props.label}
        aria-valuetext={props.format(value)}
        max={max}
        step={props.max ? 1 : 0.05}
        value={value}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          draggedValue.value = valueAsNumber;
          if (props.eager) props.onChange(valueAsNumber);
        }}
        onChange={(event) => release(event.currentTarget.valueAsNumber)}
      />
      <small>{props.format(value)}</small>
    </div>
  );
}
