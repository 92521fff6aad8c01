/** The drawing or prop that is selected, and changes that are shown before the server's answer. */
import { computed, signal } from "@preact/signals";
import type { DrawingView, Point, PropView } from "../net/protocol";
import { sceneId, tool } from "../state/desk";
import { isGm, isMastering, isPlaying, me } from "../state/session";
import { view } from "../state/view";
import { attempt } from "../ui/toasts";

type Thing = DrawingView | PropView;
export type Layout = Pick<PropView, "x" | "y" | "width" | "height" | "angle">;
type Trial = Partial<Layout> & { id: string };

/** From the bottom up. */
const onScene = <One extends Thing>(all: Record<string, One>) =>
  Object.values(all)
    .filter(({ scene }) => scene === sceneId.value)
    .sort((a, b) => a.order - b.order);

export const drawings = computed(() => onScene(view.drawings.value));
export const props = computed(() => onScene(view.props.value));

export const mayChange = ({ seat }: DrawingView) =>
  isPlaying.value && (isGm.value || seat === me.value?.seat);

export const held = signal<Trial | null>(null);
const sent = signal<Trial[]>([]);

/** As it will be if all goes well. */
export const expected = <One extends Thing>(thing: One): One =>
  Object.assign({}, thing, ...[...sent.value, held.value].filter((one) => one?.id === thing.id));

export async function expecting(trial: Trial, sending: Promise<unknown>): Promise<void> {
  sent.value = [...sent.value, trial];
  await attempt(sending);
  sent.value = sent.value.filter((other) => other !== trial);
}

export const chosenId = signal<string | null>(null);

export function choose(withTool: "draw" | "props", id: string): void {
  tool.value = withTool;
  chosenId.value = id;
}

export const chosenDrawing = computed(() => {
  const found = drawings.value.find(({ id }) => id === chosenId.value);
  return tool.value === "draw" && found && mayChange(found) ? expected(found) : undefined;
});

export const chosenProp = computed(() => {
  const found = props.value.find(({ id }) => id === chosenId.value);
  return tool.value === "props" && found && isMastering.value ? expected(found) : undefined;
});

const NUDGE = 0.25;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The keys that do the same to a drawing and to a prop. True if it was one of them. */
export function handleKey(
  { key }: KeyboardEvent,
  at: Point,
  to: { move(place: Point): unknown; remove(): unknown },
): boolean {
  const [dx, dy] = ARROWS[key] ?? [0, 0];
  if (dx || dy) to.move({ x: at.x + dx * NUDGE, y: at.y + dy * NUDGE });
  else if (key === "Delete" || key === "Backspace") to.remove();
  else if (key === "Escape") chosenId.value = null;
  else return false;
  return true;
}
