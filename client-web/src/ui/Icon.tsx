/** Renders a Lucide icon as inline SVG. */

import type { IconNode } from "lucide";
import { h } from "preact";

export function Icon({ icon }: { icon: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {icon.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
