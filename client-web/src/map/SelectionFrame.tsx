/** The box drawn round a selected object. Pointer events pass through it to the canvas. */

import type { ComponentChildren } from "preact";
import type { RotatedBox } from "../geometry/boxes";
import { toScreen, zoom } from "./camera";

interface Props {
  box: RotatedBox;
  /** In pixels, added to each dimension. */
  margin?: number;
  style?: Record<string, string>;
  children?: ComponentChildren;
}

export function SelectionFrame({ box, margin = 0, style, children }: Props) {
  const { x, y } = toScreen(box);
  const placement = {
    left: `${x}px`,
    top: `${y}px`,
    width: `${box.width * zoom.value + margin}px`,
    height: `${box.height * zoom.value + margin}px`,
    rotate: `${box.angle}deg`,
  };
  return (
    <div class="selection-frame" style={{ ...placement, ...style }} aria-hidden="true">
      {children}
    </div>
  );
}
