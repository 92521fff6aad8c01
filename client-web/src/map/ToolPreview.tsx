/** Shows the active tool's preview, which follows the pointer without redrawing the map. */

import { activeTool } from "./availableTools";
import { CameraSvg } from "./CameraOverlay";

export function ToolPreview() {
  const Preview = activeTool.value?.Preview;
  if (!Preview) return null;
  return (
    <CameraSvg look="tool-preview">
      <Preview />
    </CameraSvg>
  );
}
