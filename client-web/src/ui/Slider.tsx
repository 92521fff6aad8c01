/** A labelled slider that shows its value. */

import { useId } from "preact/hooks";

interface Props {
  label: string;
  value: number;
  /** The value in words. */
  text: string;
  range: [min: number, max: number, step: number];
  onChange: (value: number) => void;
  /** Called when the slider is released. */
  onSettle?: (value: number) => void;
}

export function Slider({ label, value, text, range: [min, max, step], onChange, onSettle }: Props) {
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <input
        type="range"
        {...{ id, min, max, step, value }}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        onChange={(event) => onSettle?.(event.currentTarget.valueAsNumber)}
      />
      <b>{text}</b>
    </div>
  );
}
