/** The scene's templates, the one that is chosen, and the strokes that place and change them. */

import { batch, computed, effect, signal } from "@preact/signals";
import { clamp, isHex, legLengths, snapPoint } from "../../geometry/grid";
import { plus } from "../../geometry/points";
import { compareNames, t } from "../../i18n";
import { toCells } from "../../map/camera";
import type {
  Point,
  QueryResults,
  SceneView,
  TemplateUpdate,
  TemplateView,
} from "../../net/protocol";
import { command, query } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { scene, sceneId, tokens } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";
import { isGm, isPlaying, me, personAt } from "../../state/session";
import { controlsSeat } from "../../state/teams";
import { setTool, tool } from "../../state/uiState";
import { inPast, view, viewSeq } from "../../state/view";
import { ACCENT_COLOUR } from "../../ui/colours";
import { attempt } from "../../ui/toasts";
import { formatCells } from "../ruler/lengthText";
import { sendUndoable } from "../undo/undoAndRewind";
import { bearing, relative } from "./geometry";

type Changes = Omit<TemplateUpdate, "id">;

const NEW = "new";
const LIKENESS = ["owner", "shape", "x", "y", "facing", "length", "width"] as const;
export const [SHORTEST, LONGEST] = [0.1, 1000];

export const [nextShape, takeShape] = createSignal<TemplateView["shape"]>("circle");
export const [nextHidden, setNextHidden] = createSignal(false);
export const [chosenId, chooseTemplate] = createSignal<string | null>(null);

const edits = optimisticEdits<TemplateView>();
/** What is being drawn or changed, shown until the server has answered. */
const sketch = computed(() => edits.all.value.at(-1));

export const templates = computed(() => {
  const own = sketch.value;
  const known = view.templates.value;
  const stands = own && !inPast.value && (own.id === NEW || own.id in known);
  const all = Object.values(stands ? { ...known, [own.id]: own } : known);
  // A new one comes into the view a moment before the answer that names it.
  const isTwin = (one: TemplateView) =>
    own?.id === NEW && one !== own && LIKENESS.every((field) => one[field] === own[field]);
  return all.filter((one) => one.scene === sceneId.value && !isTwin(one));
});

export const chosen = computed(() => {
  const id = sketch.value?.id ?? chosenId.value;
  return isPlaying.value ? templates.value.find((one) => one.id === id) : undefined;
});

/** Picks the fields that say where a template lies, as the server's queries take them. */
export function shapeOf({ scene, shape, x, y, facing, length, width, spread }: TemplateView) {
  return { scene, shape, x, y, facing, length, width, spread };
}

/** The server's latest word on what the chosen template covers, and the id that it then had. */
const preview = signal<(QueryResults["template.preview"] & { id: string }) | null>(null);

/** Keeps `preview` up to date, with one question on its way at a time. */
export function followChosen(): () => void {
  let [asking, outdated] = [false, false];
  async function ask(): Promise<void> {
    outdated = true;
    if (asking) return;
    asking = true;
    for (let template = chosen.peek(); outdated && template; template = chosen.peek()) {
      outdated = false;
      // It is asked again at the next change, as when the connection comes back.
      const answer = await query("template.preview", shapeOf(template)).catch(() => null);
      preview.value = answer && { ...answer, id: template.id };
    }
    asking = false;
  }
  return effect(() => {
    void viewSeq.value;
    if (chosen.value) void ask();
    else preview.value = null;
  });
}

/** An answer about a new template still holds once the server has named it. */
const previewOf = ({ id }: TemplateView) =>
  preview.value && [id, NEW].includes(preview.value.id) ? preview.value : null;

/** What to paint of a template. Under the hand, that is the latest preview. */
export const coverOf = (template: TemplateView): Pick<TemplateView, "area" | "cells"> =>
  (template === sketch.value && previewOf(template)) || template;

/** The tokens under the chosen template, of those that its reader sees. Null until that is known. */
export const covered = computed(() => {
  const ids = chosen.value && previewOf(chosen.value)?.tokens;
  if (!ids) return null;
  return tokens.value
    .filter(({ id }) => ids.includes(id))
    .sort((a, b) => compareNames(a.name, b.name));
});

export const canChange = (template: TemplateView) =>
  template.id !== NEW && controlsSeat(template.owner);

export function sizeOf({ shape, length, width }: TemplateView, on: SceneView): string {
  const sides = shape === "rectangle" || (shape === "line" && width !== 1) ? [width] : [];
  return [length, ...sides].map((side) => formatCells(side, on)).join(" × ");
}

export const change = (template: TemplateView, changes: Changes) =>
  edits.showUntil(
    [{ ...template, ...changes }],
    command("template.update", { id: template.id, ...changes }),
  );

export const turn = (template: TemplateView, degrees: number) =>
  change(template, { facing: (template.facing + degrees + 720) % 360 });

export const remove = ({ id }: TemplateView) =>
  attempt(sendUndoable("template.delete", { id }, t("template.deleted")));

/** A stroke that previews what `alter` makes of a template, and hands the last to `keep`. */
function altering(
  template: TemplateView,
  alter: (at: Point, on: SceneView | null) => Changes,
  keep: (changes: Changes) => unknown = (changes) => change(template, changes),
): Drag {
  let changes: Changes = {};
  return edits.drag(
    (to, event) => {
      const ruled = !event.altKey && scene.value?.grid !== "none";
      const next = alter(toCells(to), ruled ? scene.value : null);
      if (JSON.stringify(next) === JSON.stringify(changes)) return edits.dragged.value;
      changes = next;
      return [{ ...template, ...changes }];
    },
    () => keep(changes),
  );
}

/** On a grid, in half cells. */
const extent = (cells: number, on: SceneView | null) =>
  on ? clamp(Math.round(2 * cells) / 2, 0.5, LONGEST) : clamp(cells, SHORTEST, LONGEST);

function reaching(template: TemplateView, at: Point, on: SceneView | null): Changes {
  if (template.shape === "rectangle") {
    const { ahead, right } = relative(template, on && isHex(on) ? snapPoint(at, on) : at);
    return { length: extent(ahead, on), width: extent(right, on) };
  }
  const [facing, step] = [bearing(template, at), on ? 5 : 0.5];
  const [length = 0] = scene.value ? legLengths([template, at], scene.value) : [];
  return { facing: Math.round(facing / step) * step, length: extent(length, on) };
}

export const resizing = (template: TemplateView): Drag =>
  altering(template, (at, on) => reaching(template, at, on));

export const moving = (template: TemplateView, grip: Point): Drag =>
  altering(template, (at, on) => {
    const to = plus(template, plus(at, grip, -1));
    return on ? snapPoint(to, on) : to;
  });

export function placing(from: Point, event: PointerEvent): Drag | undefined {
  const [on, seat] = [scene.value, me.value?.seat];
  if (!on || !seat) return;
  const start: TemplateView = {
    ...(event.altKey ? from : snapPoint(from, on)),
    id: NEW,
    scene: on.id,
    shape: nextShape.value,
    facing: 0,
    length: 1,
    width: 1,
    spread: 60,
    colour: personAt(seat)?.colour ?? ACCENT_COLOUR,
    owner: seat,
    hidden: isGm.value && nextHidden.value,
    area: [],
    cells: [],
  };
  function draw(at: Point, ruled: SceneView | null): Changes {
    // A rectangle lies to the right of its facing, whichever way it is pulled.
    const facing = Math.floor(bearing(start, at) / 90) * 90;
    return { facing, ...reaching({ ...start, facing }, at, ruled) };
  }
  async function create(template: TemplateView): Promise<void> {
    const { colour, hidden } = template;
    const { id } = await command("template.create", { ...shapeOf(template), colour, hidden });
    batch(() => {
      chooseTemplate(id);
      if (tool.value === "template") setTool("select");
    });
  }
  return altering(start, draw, (changes) => {
    const template = { ...start, ...changes };
    return edits.showUntil([template], create(template));
  });
}
