/** Holds the scene's templates and the chosen one, and the drags that place and change them. */

import { batch, computed, effect, signal } from "@preact/signals";
import { clamp } from "../../geometry/clamp";
import { isHex, legLengths, snapPoint } from "../../geometry/grid";
import { minus, plus } from "../../geometry/points";
import { byName, t } from "../../i18n";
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

const UNSAVED_ID = "new";
const IDENTIFYING_FIELDS = ["owner", "shape", "x", "y", "facing", "length", "width"] as const;
export const [MIN_LENGTH, MAX_LENGTH] = [0.1, 1000];

export const [nextShape, setNextShape] = createSignal<TemplateView["shape"]>("circle");
export const [nextHidden, setNextHidden] = createSignal(false);
export const [chosenId, chooseTemplate] = createSignal<string | null>(null);

const edits = optimisticEdits<TemplateView>();
/** The template that is being drawn or changed, which is shown until the server has answered. */
const draft = computed(() => edits.all.value.at(-1));

export const templates = computed(() => {
  const own = draft.value;
  const known = view.templates.value;
  const draftShown = own && !inPast.value && (own.id === UNSAVED_ID || own.id in known);
  const all = Object.values(draftShown ? { ...known, [own.id]: own } : known);
  // A new one comes into the view a moment before the answer that names it.
  const isEchoOfDraft = (template: TemplateView) =>
    own?.id === UNSAVED_ID &&
    template !== own &&
    IDENTIFYING_FIELDS.every((field) => template[field] === own[field]);
  return all.filter((template) => template.scene === sceneId.value && !isEchoOfDraft(template));
});

export const chosen = computed(() => {
  const id = draft.value?.id ?? chosenId.value;
  return isPlaying.value ? templates.value.find((template) => template.id === id) : undefined;
});

/** Picks the fields that say where a template lies, as the server's queries take them. */
export function shapeOf({ scene, shape, x, y, facing, length, width, spread }: TemplateView) {
  return { scene, shape, x, y, facing, length, width, spread };
}

/** The server's latest answer on what the chosen template covers, and the id that it then had. */
const preview = signal<(QueryResults["template.preview"] & { id: string }) | null>(null);

/** Keeps `preview` up to date, with one query under way at a time. Returns how to stop. */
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

/** Returns a template's preview. One made before the server gave it an id still holds. */
const previewOf = ({ id }: TemplateView) =>
  preview.value && [id, UNSAVED_ID].includes(preview.value.id) ? preview.value : null;

/** Returns the area and cells to paint. While a template is dragged, they are its preview's. */
export const coverOf = (template: TemplateView): Pick<TemplateView, "area" | "cells"> =>
  (template === draft.value && previewOf(template)) || template;

/** The visible tokens under the chosen template, by name. It is null until they are known. */
export const covered = computed(() => {
  const ids = chosen.value && previewOf(chosen.value)?.tokens;
  if (!ids) return null;
  return tokens.value.filter(({ id }) => ids.includes(id)).sort(byName);
});

export const canChange = (template: TemplateView) =>
  template.id !== UNSAVED_ID && controlsSeat(template.owner);

/** Formats a template's size in the scene's unit. */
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

/** Makes a drag that previews the changes that `alter` gives, and hands the last to `keep`. */
function dragToAlter(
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

/** Keeps a size within its limits, and on a grid rounds it to half cells. */
const roundedSize = (cells: number, on: SceneView | null) =>
  on ? clamp(Math.round(2 * cells) / 2, 0.5, MAX_LENGTH) : clamp(cells, MIN_LENGTH, MAX_LENGTH);

/** Returns the size and facing with which a template would reach a point. */
function sizeToReach(template: TemplateView, at: Point, on: SceneView | null): Changes {
  if (template.shape === "rectangle") {
    const { ahead, right } = relative(template, on && isHex(on) ? snapPoint(at, on) : at);
    return { length: roundedSize(ahead, on), width: roundedSize(right, on) };
  }
  const [facing, step] = [bearing(template, at), on ? 5 : 0.5];
  const [length = 0] = scene.value ? legLengths([template, at], scene.value) : [];
  return { facing: Math.round(facing / step) * step, length: roundedSize(length, on) };
}

export const dragToResize = (template: TemplateView): Drag =>
  dragToAlter(template, (at, on) => sizeToReach(template, at, on));

export const dragToMove = (template: TemplateView, grip: Point): Drag =>
  dragToAlter(template, (at, on) => {
    const to = plus(template, minus(at, grip));
    return on ? snapPoint(to, on) : to;
  });

/** Makes the drag that draws a new template from a point, and creates it on release. */
export function dragToPlace(from: Point, event: PointerEvent): Drag | undefined {
  const [on, seat] = [scene.value, me.value?.seat];
  if (!on || !seat) return;
  const start: TemplateView = {
    ...(event.altKey ? from : snapPoint(from, on)),
    id: UNSAVED_ID,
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
    return { facing, ...sizeToReach({ ...start, facing }, at, ruled) };
  }
  async function create(template: TemplateView): Promise<void> {
    const { colour, hidden } = template;
    const { id } = await command("template.create", { ...shapeOf(template), colour, hidden });
    batch(() => {
      chooseTemplate(id);
      if (tool.value === "template") setTool("select");
    });
  }
  return dragToAlter(start, draw, (changes) => {
    const template = { ...start, ...changes };
    return edits.showUntil([template], create(template));
  });
}
