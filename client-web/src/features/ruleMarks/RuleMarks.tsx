/**
 * Draws the rules' marks on the map. They are SVG above the canvas, so an animation redraws no map.
 */

import { Swords } from "lucide";
import { h } from "preact";
import { clamp } from "../../geometry/clamp";
import { degrees, distance, heading, radians } from "../../geometry/points";
import { say } from "../../i18n/ruleSystemText";
import { CameraSvg } from "../../map/CameraOverlay";
import { zoom } from "../../map/camera";
import type { Anchor, MarkView } from "../../net/protocol";
import { sceneId } from "../../state/currentScene";
import { encounters } from "../../state/encounters";
import { shownPosition } from "../../state/ownGestures";
import { hoveredTokenId, selectedIds } from "../../state/selection";
import { view } from "../../state/view";
import { flashedMarks, previewMarks } from "./temporaryMarks";

/** Gives an anchor's position in pixels, with the radius of the token that stands there. */
function locate(anchor: Anchor) {
  const token = view.tokens.value[anchor.token ?? ""];
  const { x, y } = token ? shownPosition(token) : { x: anchor.x ?? 0, y: anchor.y ?? 0 };
  return { x: x * zoom.value, y: y * zoom.value, r: (token?.size ?? 0) * zoom.value * 0.48 };
}

function sectorPath(radius: number, spread: number): string {
  if (spread >= 360) return `M0,${-radius} a${radius},${radius} 0 1 0 0.01,0 z`;
  const half = radians(spread / 2);
  const [x, y] = [radius * Math.sin(half), -radius * Math.cos(half)];
  return `M0,0 L${-x},${y} A${radius},${radius} 0 ${Number(spread > 180)} 1 ${x},${y} z`;
}

type LineMeasures = Record<"from" | "to" | "unit" | "angle", number>;

/** Draws a clash, a shot or an arrow along the x axis, which the caller turns by `angle`. */
function MarkLine({ kind, from, to, unit, angle }: { kind: string } & LineMeasures) {
  if (kind === "clash") {
    return (
      <>
        <path class="edge" d={`M${from},0 H${to}`} />
        <path class="shaft" d={`M${from},0 H${to}`} />
        <g transform={`translate(${(from + to) / 2}) rotate(${-angle}) scale(${unit / 9})`}>
          <circle class="clash-disc" r="17" />
          <g class="clash-icon" transform="translate(-12 -12)">
            {Swords.map(([tag, attributes]) => h(tag, attributes))}
          </g>
        </g>
      </>
    );
  }
  if (kind === "shot" || kind === "miss") {
    const d = kind === "shot" ? `M${from},0 H${to}` : `M${from},0 L${to + 8 * unit},${6 * unit}`;
    return (
      <>
        <path class="glow" d={d} />
        <path class="bolt" d={d} pathLength={100} />
        {kind === "shot" && <circle class="burst" cx={to} r={unit * 1.6} />}
      </>
    );
  }
  const neck = Math.max(from, to - 2.6 * unit);
  const d = `M${from},0 H${neck}`;
  return (
    <>
      <path class="edge" d={d} />
      <path class="shaft" d={d} />
      <path class="head" d={`M${to},0 L${neck},${-1.5 * unit} v${3 * unit} z`} />
    </>
  );
}

function RuleMark({ mark, manner = "" }: { mark: MarkView; manner?: "" | "fleeting" | "faint" }) {
  const { kind, text } = mark;
  const [at, to] = [locate(mark.at), mark.to && locate(mark.to)];
  const unit = clamp(zoom.value / 9, 3, 8);
  const length = to ? distance(at, to) : 0;
  const angle = to ? degrees(heading(at, to)) : mark.angle;
  // Tokens that touch leave no room between them, so the mark runs over their rims.
  const inset = to ? Math.min(1, Math.max(length - 4 * unit, 0) / (at.r + to.r || 1)) : 1;
  const label = text && say(text);
  // In close ranks, a label above a token would seem to be its neighbour's.
  const above = label && label.length > 8 ? -at.r - 14 : 0;
  const radius = mark.radius * zoom.value || at.r + 4;
  return (
    <g
      class={`mark ${kind} ${mark.dashed ? "dashed" : ""} ${manner}`}
      transform={`translate(${at.x} ${at.y})`}
      style={{ "--seat": mark.colour, "--unit": `${unit}px` }}
    >
      <g transform={`rotate(${angle})`}>
        {to && length > 1 && kind !== "label" && (
          <MarkLine
            kind={kind}
            from={at.r * inset}
            to={length - to.r * inset}
            unit={unit}
            angle={angle}
          />
        )}
        {kind === "ring" && <circle class="area" r={radius} />}
        {kind === "cone" && <path class="area" d={sectorPath(radius, mark.spread)} />}
      </g>
      {label && label.length <= 4 && kind === "label" && !to && (
        <circle class="label-box" r={at.r * 0.7} />
      )}
      {label && (
        <text
          class={label.length > 4 ? "long" : ""}
          x={to ? (to.x - at.x) / 2 : 0}
          y={to ? (to.y - at.y) / 2 : above}
        >
          {label}
        </text>
      )}
    </g>
  );
}

const isOnScene = ({ at, to }: MarkView) =>
  [at, to].every((end) => !end?.token || view.tokens.value[end.token]?.scene === sceneId.value);

/** With more orders than this, only those of the tokens selected or pointed at stand out. */
const MAX_BOLD_ORDERS = 24;
const isOrder = ({ kind }: MarkView) => kind === "arrow" || kind === "route";

function SceneMarks() {
  const marks = [
    ...encounters.value.flatMap((encounter) => encounter.marks),
    ...previewMarks.value,
  ];
  const crowded = marks.filter(isOrder).length > MAX_BOLD_ORDERS;
  const isHighlighted = ({ at, to }: MarkView) =>
    selectedIds.value.has(at.token ?? "") ||
    [at.token, to?.token].some((id) => id && id === hoveredTokenId.value);
  const layer = (mark: MarkView) => ["cone", "route", "arrow"].indexOf(mark.kind) >>> 0;
  return (
    <>
      {marks
        .filter(isOnScene)
        .sort((a, b) => layer(a) - layer(b))
        .map((mark, index) => (
          <RuleMark
            key={index}
            mark={mark}
            manner={crowded && isOrder(mark) && !isHighlighted(mark) ? "faint" : ""}
          />
        ))}
      {flashedMarks.value.filter(isOnScene).map((mark) => (
        <RuleMark key={mark} mark={mark} manner={isOrder(mark) && crowded ? "faint" : "fleeting"} />
      ))}
    </>
  );
}

export const RuleMarks = () => (
  <CameraSvg look="marks">
    <SceneMarks />
  </CameraSvg>
);
