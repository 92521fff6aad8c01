/** The scene's tokens. */
import { Container } from "pixi.js";
import type { TokenView } from "../net/protocol";
import { hovered, tokens } from "../state/desk";
import { selected as chosen, fallen, playingNow } from "../state/encounters";
import { held, shownAt } from "../state/hand";
import { zoom } from "./camera";
import { Room } from "./captions";
import { CELL, clamp } from "./grid";
import { type Layer, reconcile } from "./layer";
import { Piece } from "./piece";
import { face } from "./textures";

/** With fewer pixels across a token, its name would only hide its neighbours. */
const NAMED_FROM = 22;

export class PieceLayer implements Layer {
  private readonly pieces = new Map<string, Piece>();
  private readonly discs = new Container({ sortableChildren: true });
  private readonly captions = new Container();
  readonly root = new Container({ children: [this.discs, this.captions] });

  sync(): void {
    const known = new Set(this.pieces.keys());
    const selected = new Set(chosen.value);
    const ids = tokens.value.map((token) => token.id);
    reconcile(this.discs, this.pieces, ids, () => {
      const piece = new Piece();
      this.captions.addChild(piece.caption);
      return piece;
    });
    for (const [index, token] of tokens.value.entries()) {
      const piece = this.of(token);
      const inHand = held.value.has(token.id);
      piece.show(token, face(token), {
        selected: selected.has(token),
        playing: playingNow.value.has(token.id),
        fallen: fallen.value.has(token.id),
      });
      piece.aim(shownAt(token), inHand || !known.has(token.id));
      piece.zIndex = inHand ? ids.length + index : index;
    }
    this.nameThem(selected);
  }

  private nameThem(selected: Set<TokenView>): void {
    const scale = (CELL / zoom.value) * clamp(zoom.value / 70, 0.92, 1.3);
    const pointedAt = (token: TokenView) => token.id === hovered.value;
    const rank = (token: TokenView) =>
      4 * Number(pointedAt(token)) + 2 * Number(selected.has(token)) + Number(!!token.owner);
    const standing = tokens.value.filter((token) => !fallen.value.has(token.id));
    const room = new Room();
    for (const token of standing) room.take(this.of(token).core());
    for (const token of tokens.value.toSorted((a, b) => rank(b) - rank(a))) {
      const piece = this.of(token);
      const insists = pointedAt(token) || (selected.size === 1 && selected.has(token));
      const worthy = zoom.value * token.size >= NAMED_FROM && !fallen.value.has(token.id);
      const box = insists || worthy ? piece.entitle(token, pointedAt(token), scale) : null;
      piece.caption.visible = box !== null && (insists || room.isFree(box));
      if (box && piece.caption.visible) room.take(box);
    }
  }

  private of(token: TokenView): Piece {
    return this.pieces.get(token.id) as Piece;
  }

  animate(elapsed: number): boolean {
    return [...this.pieces.values()].filter((piece) => piece.animate(elapsed)).length > 0;
  }

  drawn() {
    return [...this.pieces].map(([id, { token, x, y }]) => ({
      id,
      name: token?.name,
      x: x / CELL,
      y: y / CELL,
    }));
  }
}
