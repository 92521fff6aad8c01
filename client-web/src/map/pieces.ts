/** The scene's tokens. */
import { Container } from "pixi.js";
import { selection, tokens } from "../state/desk";
import { held, shownAt } from "../state/hand";
import { zoom } from "./camera";
import { CELL, clamp } from "./grid";
import { type Layer, reconcile } from "./layer";
import { Piece } from "./piece";
import { face } from "./textures";

/** With fewer pixels across a token, its name would only hide its neighbours. */
const NAMED_FROM = 26;

export class PieceLayer implements Layer {
  private readonly pieces = new Map<string, Piece>();
  private readonly discs = new Container({ sortableChildren: true });
  private readonly captions = new Container();
  readonly root = new Container({ children: [this.discs, this.captions] });

  sync(): void {
    const known = new Set(this.pieces.keys());
    const selected = new Set(selection.value);
    const ids = tokens.value.map((token) => token.id);
    reconcile(this.discs, this.pieces, ids, () => {
      const piece = new Piece();
      this.captions.addChild(piece.caption);
      return piece;
    });
    for (const [index, token] of tokens.value.entries()) {
      const piece = this.pieces.get(token.id) as Piece;
      const inHand = held.value.has(token.id);
      piece.show(token, face(token), selected.has(token));
      piece.aim(shownAt(token), inHand || !known.has(token.id));
      piece.zIndex = inHand ? ids.length + index : index;
      piece.caption.visible = zoom.value * token.size >= NAMED_FROM;
      piece.caption.scale.set((CELL / zoom.value) * clamp(zoom.value / 70, 0.92, 1.3));
    }
  }

  animate(elapsed: number): boolean {
    return [...this.pieces.values()].filter((piece) => piece.animate(elapsed)).length > 0;
  }

  drawn() {
    return [...this.pieces].map(([id, { caption, x, y }]) => ({
      id,
      name: caption.text,
      x: x / CELL,
      y: y / CELL,
    }));
  }
}
