import { camera } from "../map/camera";
import { tool } from "../state/desk";
import { cornersOfFrame, FITTING, frame } from "./fitting";
import { dot, pixels } from "./pixels";
import { Rulers } from "./Rulers";
import { TemplateOutlines } from "./TemplateOutlines";

function Frame() {
  if (tool.value !== FITTING || !frame.value) return null;
  const corners = cornersOfFrame(frame.value);
  return (
    <svg class="frame" aria-hidden="true">
      <polygon points={pixels(corners)} />
      {corners.map((corner) => dot(corner, 7))}
    </svg>
  );
}

// Made once, so that panning moves them without working them out again.
const parts = [
  <TemplateOutlines key="templates" />,
  <Frame key="frame" />,
  <Rulers key="rulers" />,
];

export function Overlay() {
  const { x, y } = camera.value;
  return (
    <div class="measures">
      <div style={{ translate: `${x}px ${y}px` }}>{parts}</div>
    </div>
  );
}
