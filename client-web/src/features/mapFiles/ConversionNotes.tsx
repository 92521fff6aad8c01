/** Lists what was lost or changed in converting between a map file and a scene. */

import { useId } from "preact/hooks";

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
