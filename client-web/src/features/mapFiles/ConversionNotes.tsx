import { useId } from "preact/hooks";

/** What did not pass between a file and a scene. */
export function ConversionNotes({ title, lines }: { title: string; lines: string[] }) {
  const heading = useId();
  if (!lines.length) return null;
  return (
    <section class="conversion-notes" aria-labelledby={heading}>
      <h3 id={heading}>{title}</h3>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  );
}
