/** A labelled progress bar. */

interface Props {
  label: string;
  /** Without it, the bar only shows that something is under way. */
  share?: number;
  /** Within a dialog or a panel, rather than floating over the page. */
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
