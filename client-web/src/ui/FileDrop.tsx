/** The page-wide target for dropped files. */

import { useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useEffect } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  /** Shown while files are held over the page. */
  hint: string | null;
  /** Whether a drag that holds no file may be dropped here all the same. */
  takes?: (event: DragEvent) => boolean;
  onDrop: (files: File[], event: DragEvent) => unknown;
}

/** Makes the whole page a place to drop files, which the browser would otherwise open. */
export function FileDrop({ hint, takes, onDrop }: Props) {
  const hovering = useSignal(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void) =>
      addEventListener(type, act, { signal: listening.signal });
    on("dragover", (event) => {
      hovering.value = event.dataTransfer?.types.includes("Files") ?? false;
      if (hovering.value || takes?.(event)) event.preventDefault();
    });
    on("dragleave", (event) => {
      if (!event.relatedTarget) hovering.value = false;
    });
    on("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      hovering.value = false;
      if (!files.length && !takes?.(event)) return;
      event.preventDefault();
      onDrop(files, event);
    });
    return () => listening.abort();
  }, [hovering, takes, onDrop]);
  if (!hovering.value || !hint) return null;
  return (
    <div class="drop-zone">
      <p class="floating">
        <Icon icon={FileUp} />
        {hint}
      </p>
    </div>
  );
}
