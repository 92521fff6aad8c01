import { useSignal } from "@preact/signals";

/** Unless `eager`, it reports only where it is let go: each report is an entry of the log. */
export function Fader(props: {
  label: string;
  value: number;
  most?: number;
  eager?: boolean;
  word: (value: number) => string;
  onChange: (value: number) => unknown;
}) {
  const held = useSignal<number | null>(null);
  const [value, most] = [held.value ?? props.value, props.most ?? 1];
  async function release(at: number): Promise<void> {
    await props.onChange(at);
    if (held.value === at) held.value = null;
  }
  return (
    <div class="field slider fader" style={{ "--share": value / most }}>
      <input
        type="range"
        aria-label={props.label}
        aria-valuetext={props.word(value)}
        max={most}
        step={props.most ? 1 : 0.05}
        value={value}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          held.value = valueAsNumber;
          if (props.eager) props.onChange(valueAsNumber);
        }}
        onChange={(event) => release(event.currentTarget.valueAsNumber)}
      />
      <small>{props.word(value)}</small>
    </div>
  );
}
