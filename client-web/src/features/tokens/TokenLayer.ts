/** The scene's tokens. */

import { computed } from "@preact/signals";
import { Container, type Renderer } from "pixi.js";
import { CELL, clamp } from "../../geometry/grid";
import { language } from "../../i18n";
import { zoom } from "../../map/camera";
import { CachedContainer } from "../../map/render/CachedContainer";
import { reconcile } from "../../map/render/layerSync";
import type { TokenView } from "../../net/protocol";
import { tokens } from "../../state/currentScene";
import { currentTurnTokenIds, defeatedTokenIds } from "../../state/encounters";
import type { Layer } from "../../state/kit";
import { draggedTokens, shownPosition } from "../../state/ownGestures";
import { selectedTokens as chosen, hoveredTokenId } from "../../state/selection";
import { placeCaptions } from "./captionLayout";
import { TokenSprite } from "./TokenSprite";
import { face } from "./textures";

/** With fewer pixels across a token, its name would only hide its neighbours. */
const NAMED_FROM = 22;
/** Fewer tokens are drawn faster than a picture as large as the window. */
const CROWD = 100;

/** All that a drag leaves as it is. */
const cast = computed(() => {
  const selected = new Set(chosen.value);
  return tokens.value.map((token) => ({
    token,
    face: face(token),
    selected: selected.has(token),
    playing: currentTurnTokenIds.value.has(token.id),
    fallen: defeatedTokenIds.value.has(token.id),
  }));
});

/** Those in somebody's hand, or put down and not yet confirmed. */
const lifted = computed(() => tokens.value.filter((token) => shownPosition(token) !== token));
const liftedIds = computed(() => lifted.value.map((token) => token.id).join());
/** Each is a new value whenever what it lists has changed. */
const arrangement = computed(() => [cast.value, liftedIds.value]);
const naming = computed(() => [
  arrangement.value,
  zoom.value,
  hoveredTokenId.value,
  language.value,
]);

/** Tokens, with their names above them all. */
class TokenGroup extends Container {
  readonly discs = this.addChild(new Container({ sortableChildren: true }));
  private readonly captions = this.addChild(new Container());

  hold(sprite: TokenSprite): void {
    if (sprite.parent !== this.discs) this.discs.addChild(sprite);
    if (sprite.caption.parent !== this.captions) this.captions.addChild(sprite.caption);
  }
}

/** A drag touches only the tokens in hand: the others are in a group of their own. */
export class TokenLayer implements Layer {
  private readonly sprites = new Map<string, TokenSprite>();
  private readonly stirring = new Set<TokenSprite>();
  private readonly resting = new TokenGroup();
  private readonly inHand = new TokenGroup();
  private readonly cache = new CachedContainer(this.resting);
  private arranged: unknown;
  private named: unknown;
  readonly root = new Container({ children: [this.cache, this.inHand] });

  sync(): void {
    if (this.arranged !== arrangement.value) this.arrange();
    for (const token of lifted.value) {
      this.of(token).aim(shownPosition(token), draggedTokens.value.has(token.id));
      this.stirring.add(this.of(token));
    }
    if (this.named !== naming.value) {
      this.nameThem(new Set(chosen.value));
      this.cache.invalidate();
    }
    [this.arranged, this.named] = [arrangement.value, naming.value];
  }

  private arrange(): void {
    const [known, aloft] = [new Set(this.sprites.keys()), new Set(lifted.value)];
    const ids = tokens.value.map((token) => token.id);
    reconcile(this.resting.discs, this.sprites, ids, () => new TokenSprite());
    this.stirring.clear();
    for (const [index, { token, face, ...standing }] of cast.value.entries()) {
      const sprite = this.of(token);
      (aloft.has(token) ? this.inHand : this.resting).hold(sprite);
      sprite.show(token, face, standing);
      sprite.aim(shownPosition(token), !known.has(token.id));
      sprite.zIndex = index;
      this.stirring.add(sprite);
    }
  }

  private nameThem(selected: Set<TokenView>): void {
    const scale = (CELL / zoom.value) * clamp(zoom.value / 70, 0.92, 1.3);
    const pointedAt = (token: TokenView) => token.id === hoveredTokenId.value;
    const rank = (token: TokenView) =>
      4 * Number(pointedAt(token)) + 2 * Number(selected.has(token)) + Number(!!token.owner);
    const standing = tokens.value.filter((token) => !defeatedTokenIds.value.has(token.id));
    const alone = selected.size === 1 ? tokens.value.filter((token) => selected.has(token)) : [];
    const legible = standing.filter((token) => zoom.value * token.size >= NAMED_FROM);
    const named = [...new Set([...legible, ...tokens.value.filter(pointedAt), ...alone])];
    named.sort((a, b) => rank(b) - rank(a));
    const captions = named.map((token) => ({
      places: this.of(token).entitle(token, pointedAt(token), scale),
      forced: pointedAt(token),
    }));
    const places = placeCaptions(
      captions,
      standing.map((token) => this.of(token).footprint()),
    );
    const placeOf = new Map(named.map((token, index) => [token, places[index]]));
    for (const token of tokens.value) this.of(token).placeCaption(placeOf.get(token));
  }

  private of(token: TokenView): TokenSprite {
    return this.sprites.get(token.id) as TokenSprite;
  }

  animate(elapsed: number): boolean {
    for (const sprite of this.stirring) {
      if (sprite.parent === this.resting.discs) this.cache.invalidate();
      if (!sprite.animate(elapsed)) this.stirring.delete(sprite);
    }
    return this.stirring.size > 0;
  }

  prepare(renderer: Renderer): void {
    this.cache.prepare(renderer, this.sprites.size > CROWD);
  }

  /** What was drawn into textures is lost with the graphics context. */
  onContextRestored(): void {
    this.cache.invalidate();
  }

  drawnPositions() {
    return [...this.sprites].map(([id, { token, x, y }]) => ({
      id,
      name: token?.name,
      x: x / CELL,
      y: y / CELL,
    }));
  }
}
