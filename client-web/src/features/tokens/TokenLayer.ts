/** The map layer that draws the scene's tokens and their names. */

import { computed } from "@preact/signals";
import { Container, type Renderer } from "pixi.js";
import { clamp } from "../../geometry/clamp";
import { CELL } from "../../geometry/grid";
import { language } from "../../i18n";
import { zoom } from "../../map/camera";
import { CachedContainer } from "../../map/render/CachedContainer";
import { reconcile } from "../../map/render/layerSync";
import type { TokenView } from "../../net/protocol";
import { tokens } from "../../state/currentScene";
import { currentTurnTokenIds, defeatedTokenIds } from "../../state/encounters";
import type { Layer } from "../../state/kit";
import { draggedTokens, shownPosition } from "../../state/ownGestures";
import { hoveredTokenId, selectedTokens } from "../../state/selection";
import { placeCaptions } from "./captionLayout";
import { TokenSprite } from "./TokenSprite";
import { faceTexture } from "./textures";

/** With fewer pixels across a token, its name would only hide its neighbours. */
const MIN_NAMED_PIXELS = 22;
/** Fewer tokens are drawn faster than a picture as large as the window. */
const MAX_UNCACHED_TOKENS = 100;

/** How each token looks. A drag does not change this, and so does not recompute it. */
const appearances = computed(() => {
  const selected = new Set(selectedTokens.value);
  return tokens.value.map((token) => ({
    token,
    face: faceTexture(token),
    selected: selected.has(token),
    playing: currentTurnTokenIds.value.has(token.id),
    fallen: defeatedTokenIds.value.has(token.id),
  }));
});

/** The tokens that someone is dragging, or has dropped without the server's answer yet. */
const movingTokens = computed(() => tokens.value.filter((token) => shownPosition(token) !== token));
const movingIds = computed(() => movingTokens.value.map((token) => token.id).join());
/** This and `captionInputs` take a new value whenever something that they list has changed. */
const arrangement = computed(() => [appearances.value, movingIds.value]);
const captionInputs = computed(() => [
  arrangement.value,
  zoom.value,
  hoveredTokenId.value,
  language.value,
]);

/** A group of tokens, with their names drawn above them all. */
class TokenGroup extends Container {
  readonly discs = this.addChild(new Container({ sortableChildren: true }));
  private readonly captions = this.addChild(new Container());

  hold(sprite: TokenSprite): void {
    if (sprite.parent !== this.discs) this.discs.addChild(sprite);
    if (sprite.caption.parent !== this.captions) this.captions.addChild(sprite.caption);
  }
}

/** Draws the tokens in two groups, so that a drag redraws only those that are moving. */
export class TokenLayer implements Layer {
  private readonly sprites = new Map<string, TokenSprite>();
  private readonly animating = new Set<TokenSprite>();
  private readonly resting = new TokenGroup();
  private readonly dragged = new TokenGroup();
  private readonly cache = new CachedContainer(this.resting);
  private arranged: unknown;
  private named: unknown;
  readonly root = new Container({ children: [this.cache, this.dragged] });

  sync(): void {
    if (this.arranged !== arrangement.value) this.arrange();
    for (const token of movingTokens.value) {
      this.spriteOf(token).moveTo(shownPosition(token), draggedTokens.value.has(token.id));
      this.animating.add(this.spriteOf(token));
    }
    if (this.named !== captionInputs.value) {
      this.layOutCaptions();
      this.cache.invalidate();
    }
    [this.arranged, this.named] = [arrangement.value, captionInputs.value];
  }

  private arrange(): void {
    const [known, moving] = [new Set(this.sprites.keys()), new Set(movingTokens.value)];
    const ids = tokens.value.map((token) => token.id);
    reconcile(this.resting.discs, this.sprites, ids, () => new TokenSprite());
    this.animating.clear();
    for (const [index, { token, face, ...status }] of appearances.value.entries()) {
      const sprite = this.spriteOf(token);
      (moving.has(token) ? this.dragged : this.resting).hold(sprite);
      sprite.show(token, face, status);
      sprite.moveTo(shownPosition(token), !known.has(token.id));
      sprite.zIndex = index;
      this.animating.add(sprite);
    }
  }

  private layOutCaptions(): void {
    const selected = new Set(selectedTokens.value);
    const scale = (CELL / zoom.value) * clamp(zoom.value / 70, 0.92, 1.3);
    const pointedAt = (token: TokenView) => token.id === hoveredTokenId.value;
    const rank = (token: TokenView) =>
      4 * Number(pointedAt(token)) + 2 * Number(selected.has(token)) + Number(!!token.owner);
    const standing = tokens.value.filter((token) => !defeatedTokenIds.value.has(token.id));
    const alone = selected.size === 1 ? selected : [];
    const legible = standing.filter((token) => zoom.value * token.size >= MIN_NAMED_PIXELS);
    const named = [...new Set([...legible, ...tokens.value.filter(pointedAt), ...alone])];
    named.sort((a, b) => rank(b) - rank(a));
    const captions = named.map((token) => ({
      places: this.spriteOf(token).setCaption(token, pointedAt(token), scale),
      forced: pointedAt(token),
    }));
    const places = placeCaptions(
      captions,
      standing.map((token) => this.spriteOf(token).footprint()),
    );
    const placeOf = new Map(named.map((token, index) => [token, places[index]]));
    for (const token of tokens.value) this.spriteOf(token).placeCaption(placeOf.get(token));
  }

  private spriteOf(token: TokenView): TokenSprite {
    return this.sprites.get(token.id) as TokenSprite;
  }

  animate(elapsed: number): boolean {
    for (const sprite of this.animating) {
      if (sprite.parent === this.resting.discs) this.cache.invalidate();
      if (!sprite.animate(elapsed)) this.animating.delete(sprite);
    }
    return this.animating.size > 0;
  }

  prepare(renderer: Renderer): void {
    this.cache.prepare(renderer, this.sprites.size > MAX_UNCACHED_TOKENS);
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
