import type { Container } from "pixi.js";
import type { Layer } from "../../state/kit";
import { reducedMotion } from "../../ui/mediaQueries";

const revisions = new WeakMap<Container, number>();

export function syncLayer(layer: Layer): void {
  layer.sync();
  revisions.set(layer.root, revisionOf(layer.root) + 1);
}

/** It rises whenever the layer with this root may have changed. */
export const revisionOf = (root: Container) => revisions.get(root) ?? 0;

/** One step of a glide towards `target`, which it reaches exactly. */
export function approach(value: number, target: number, elapsed: number): number {
  const left = (target - value) * Math.exp(-elapsed / 70);
  return Math.abs(left) < 0.3 || reducedMotion.matches ? target : target - left;
}

/** Glide a drawn thing towards a point in drawing units; true until it is there. */
export function glide(thing: Container, x: number, y: number, elapsed: number): boolean {
  thing.position.set(approach(thing.x, x, elapsed), approach(thing.y, y, elapsed));
  return thing.x !== x || thing.y !== y;
}

export function destroyChildren(container: Container): void {
  for (const child of container.removeChildren()) child.destroy({ children: true });
}

/** Keep one drawn thing for each key, making and destroying them as keys come and go. */
export function reconcile<Key, Thing extends Container>(
  parent: Container,
  things: Map<Key, Thing>,
  keys: Key[],
  make: (key: Key) => Thing,
): void {
  const wanted = new Set(keys);
  for (const [key, thing] of things) {
    if (wanted.has(key)) continue;
    thing.destroy({ children: true });
    things.delete(key);
  }
  for (const key of keys) if (!things.has(key)) things.set(key, parent.addChild(make(key)));
}
