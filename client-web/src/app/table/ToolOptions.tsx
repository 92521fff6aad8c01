import { useLayoutEffect, useRef } from "preact/hooks";
import { activeTool } from "../../map/availableTools";
import { foldSidebar } from "../../map/foldSidebar";
import { scene } from "../../state/currentScene";

/** In pixels: more than one row of buttons, which on a phone would leave little of the map. */
const MAX_ROW_HEIGHT = 64;

/** The bar of the tool in hand. */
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
