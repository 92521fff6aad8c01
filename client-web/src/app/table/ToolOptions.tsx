/** The bar of options of the active tool. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { activeTool } from "../../map/availableTools";
import { foldSidebar } from "../../map/foldSidebar";
import { scene } from "../../state/currentScene";

/** In pixels. A taller bar has several rows, which on a phone would leave little of the map. */
const MAX_ROW_HEIGHT = 64;

export function ToolOptions() {
  const element = useRef<HTMLDivElement>(null);
  const Options = scene.value && activeTool.value?.Options;
  useLayoutEffect(
    () => ((element.current?.offsetHeight ?? 0) > MAX_ROW_HEIGHT ? foldSidebar() : undefined),
    [Options],
  );
  return Options ? (
    <div ref={element} class="floating tool-options">
      <Options />
    </div>
  ) : null;
}
