/** Functions that keep a layer's Pixi objects in step with the state, and animate them. */

import type { Container } from "pixi.js";
import type { Layer } from "../../state/kit";
import { reducedMotion } from "../../ui/mediaQueries";

const revisions = new WeakMap<Container, number>();
const pendingPaints = new Map<Layer, ReturnType<Layer["sync"]>>();

/** Updates a layer from the state, and raises its revision. */
export function syncLayer(layer: Layer): void {
  pendingPaints.set(layer, layer.sync());
  revisions.set(layer.root, revisionOf(layer.root) + 1);
}

/** Paints the 2D canvases that `syncLayer` has outdated. */
export function paintLayers(): void {
  for (const paint of pendingPaints.values()) paint?.();
  pendingPaints.clear();
}

/** Returns a number that rises whenever the layer with this root may have changed. */
export const revisionOf = (root: Container) => revisions.get(root) ?? 0;

/** Eases `value` one step towards `target`, which it ends by reaching exactly. */
export function approach(value: number, target: number, elapsed: number): number {
  const left = (target - value) * Math.exp(-elapsed / 70);
  return Math.abs(left) < 0.3 || reducedMotion.matches ? target : target - left;
}

/** Eases an object towards a point in drawing units. Returns true until it is there. */
export function glide(child: Container, x: number, y: number, elapsed: number): boolean {
  child.position.set(approach(child.x, x, elapsed), approach(child.y, y, elapsed));
  return child.x !== x || child.y !== y;
}

export function destroyChildren(container: Container): void {
  for (const child of container.removeChildren()) child.destroy({ children: true });
}

/** Keeps one child for each key, making and destroying them as keys come and go. */
export function reconcile<Key, Child extends Container>(
  parent: Container,
  children: Map<Key, Child>,
  keys: Key[],
  make: (key: Key) => Child,
): void {
  const wanted = new Set(keys);
  for (const [key, child] of children) {
    if (wanted.has(key)) continue;
    child.destroy({ children: true });
    children.delete(key);
  }
  for (const key of keys) if (!children.has(key)) children.set(key, parent.addChild(make(key)));
}
