/** A labelled progress bar. */

interface Props {
  label: string;
  share: number;
  /** Within a dialog, rather than floating over the page. */
  inline?: boolean;
}

export function Progress({ label, share, inline }: Props) {
  return (
    <label class={`upload ${inline ? "inline" : "floating"}`}>
      {label}
      <progress value={share} />
    </label>
  );
}
