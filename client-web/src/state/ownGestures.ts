/** This person's cursor and the tokens that they carry, told to the others a few times a second. */

import { computed, effect, signal } from "@preact/signals";
import type { Move, Point, TokenMove } from "../net/protocol";
import { command, connection } from "../net/server";
import { createSignal } from "../signals/createSignal";
import { sceneId } from "./currentScene";
import { optimisticEdits } from "./optimisticEdits";
import { remoteDrags } from "./remoteGestures";
import { isGm, isParticipant, isPlaying } from "./session";
import { inPast } from "./view";

const SEND_INTERVAL_MS = 45;

export const [cursor, moveCursor] = createSignal<Point | null>(null);
const cursorChoice = signal<boolean | null>(null);
/** A GM's is off until they turn it on: its coming and going would say that something is hidden. */
export const cursorShared = computed(() => cursorChoice.value ?? !isGm.value);
export function shareCursor(shared: boolean): void {
  cursorChoice.value = shared;
}

const byId = (moves: Move[]): ReadonlyMap<string, Move> =>
  new Map(moves.map((move) => [move.id, move]));

const tokenMoves = optimisticEdits<Move>();
export const dragTokens = tokenMoves.drag;
/** Tokens under the pointer right now. */
export const draggedTokens = computed(() => byId(tokenMoves.dragged.value));
/** What this person is measuring, or the path of the first token that they hold. */
export const [ruler, showRuler] = createSignal<Point[]>([]);
/** Whether the ruler tool is for this screen alone. */
export const [rulerPrivate, setRulerPrivate] = createSignal(false);
/** Tokens put down, whose move the server has yet to answer. */
const droppedTokens = computed(() => byId(tokenMoves.sent.value));

/** Where a token will be if all goes well. */
export const expectedPosition = (token: Move): Point => droppedTokens.value.get(token.id) ?? token;

/** Where a token should be drawn. */
export const shownPosition = (token: Move): Point =>
  inPast.value
    ? token
    : (draggedTokens.value.get(token.id) ??
      droppedTokens.value.get(token.id) ??
      remoteDrags.value.get(token.id) ??
      token);

/** The tokens stay where they were put until the answer comes, and slide back if it is no. */
export async function moveTokens(moves: TokenMove[]): Promise<void> {
  if (!moves.length) return;
  const places = moves.map(({ id, x, y }) => ({ id, x, y }));
  await tokenMoves.showUntil(places, command("tokens.move", { moves }));
}

/** A GM's may pull everyone's view there. */
export function ping(at: Point, pull = false): void {
  if (sceneId.value && isPlaying.value)
    connection.sendGesture({ t: "ping", scene: sceneId.value, at, pull });
}

export function shareGestures(): () => void {
  let timer = 0;
  let wasCarrying = false;
  const send = () => {
    timer = 0;
    // A dropped token is still shown as carried, or others would see it jump back for a moment.
    wasCarrying = draggedTokens.value.size > 0 || (wasCarrying && droppedTokens.value.size > 0);
    const drag = wasCarrying ? [...byId(tokenMoves.all.value).values()] : [];
    const at = cursorShared.value ? cursor.value : null;
    const path = rulerPrivate.value && !draggedTokens.value.size ? [] : ruler.value;
    connection.sendGesture(
      inPast.value ? { t: "hand" } : { t: "hand", scene: sceneId.value, at, drag, ruler: path },
    );
  };
  return effect(() => {
    if (!inPast.value)
      void [
        cursor.value,
        draggedTokens.value,
        droppedTokens.value,
        cursorShared.value,
        sceneId.value,
      ];
    void [ruler.value, rulerPrivate.value];
    if (isParticipant.value && !timer) timer = setTimeout(send, SEND_INTERVAL_MS);
  });
}
