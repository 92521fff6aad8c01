/** Draws one token: its face, facing, bars, condition badges and caption. */

import { Ellipsis, EyeOff, VenetianMask } from "lucide";
import { Container, type Graphics, Rectangle, Sprite, type Texture } from "pixi.js";
import { clamp } from "../../geometry/clamp";
import { CELL } from "../../geometry/grid";
import { radians } from "../../geometry/points";
import { approach, destroyChildren, glide } from "../../map/render/layerSync";
import { badgeTexture } from "../../map/render/paintedTextures";
import { createGraphics } from "../../map/render/softwareWebgl";
import type { Point, TokenView } from "../../net/protocol";
import { isMine } from "../../state/selection";
import { ACCENT_COLOUR, DARK_COLOUR } from "../../ui/colours";
import { conditionLook, describeBar, describeCondition } from "./conditions";
import { createLabel, FACE_MARGIN, HALO_REACH, haloTexture, shortenName } from "./textures";

type TokenStatus = Record<"selected" | "playing" | "fallen", boolean>;

const radiusOf = ({ size }: TokenView) => size * CELL * 0.46;
/** How far the mark of its facing sticks out. */
const tipOf = ({ size }: TokenView) => 13 * Math.sqrt(size);

/** The display object of one token, which glides to its place and turns to its facing. */
export class TokenSprite extends Container {
  /** The caption is kept apart from the disc, so that names are drawn above every token. */
  readonly caption = new Container();
  /** The background of a hovered token's caption, which may lie over other tokens. */
  private backdrop: Graphics | null = null;
  private readonly captionText = this.caption.addChild(createLabel());
  private readonly halo = new Sprite({ anchor: 0.5 });
  private readonly turnRing = createGraphics();
  /** The facing's tip, and the bars that are arcs: they turn together. */
  private readonly pointer = createGraphics();
  private readonly disc = new Sprite({ anchor: 0.5 });
  private readonly bars = createGraphics();
  private readonly badges = new Container();
  token: TokenView | null = null;
  private target: Point = { x: 0, y: 0 };
  /** The distance from the token's centre to the top of its caption. */
  private captionOffset = 0;

  constructor() {
    super();
    this.addChild(this.turnRing, this.halo, this.disc, this.bars, this.badges, this.pointer);
    this.captionText.anchor.set(0.5, 0);
    this.once("destroyed", () => this.caption.destroy({ children: true }));
  }

  show(token: TokenView, face: Texture, { selected, playing, fallen }: TokenStatus): void {
    const radius = radiusOf(token);
    this.halo.visible = selected;
    this.turnRing.visible = playing;
    this.disc.tint = fallen ? 0x666666 : 0xffffff;
    this.disc.texture = face;
    this.disc.setSize(2 * radius * FACE_MARGIN);
    if (token === this.token) return;
    if (!this.token) this.pointer.angle = token.facing;
    this.token = token;

    this.disc.alpha = this.pointer.alpha = token.hidden ? 0.55 : 1;
    this.halo.texture = haloTexture(radius);
    this.halo.setSize(2 * (radius + HALO_REACH));
    this.turnRing
      .clear()
      .circle(0, 0, radius + 14)
      .fill({ color: "#fff", alpha: 0.25 })
      .stroke({ color: "#fff", width: 4 });
    const tip = tipOf(token);
    this.pointer.clear().poly([-tip, 3 - radius, 0, -radius - tip, tip, 3 - radius]);
    this.pointer.fill(token.colour).stroke({ color: DARK_COLOUR, width: 3, join: "round" });
    this.drawArcs(token, radius + tip + 6);
    this.drawBars(token, radius);
    this.drawBadges(token, radius);
  }

  /** Sets the caption, with bars and conditions if `inFull`. Returns its places below and above. */
  setCaption(token: TokenView, inFull: boolean, scale: number): Rectangle[] {
    const details = [
      ...token.bars.map(describeBar),
      ...token.conditions.map((name) => describeCondition(token, name)),
    ];
    this.captionText.text = inFull
      ? [token.name, details.join(", ")].join("\n").trim()
      : shortenName(token.name);
    this.backdrop?.destroy();
    this.backdrop =
      inFull && this.captionText.text ? this.caption.addChildAt(this.createBackdrop(), 0) : null;
    this.caption.scale.set(scale);
    const { width, height } = this.caption;
    const [{ x, y }, radius] = [this.target, radiusOf(token)];
    const tops = [y + radius + 3, y - radius - tipOf(token) - height];
    return tops.map((top) => new Rectangle(x - width / 2, top, width, height));
  }

  private createBackdrop(): Graphics {
    const { width, height } = this.captionText;
    return createGraphics()
      .roundRect(-width / 2 - 4, 0, width + 8, height + 1, 4)
      .fill({ color: DARK_COLOUR, alpha: 0.9 });
  }

  /** Puts the caption in one of the places that `setCaption` gave, or hides it. */
  placeCaption(place: Rectangle | null | undefined): void {
    this.caption.visible = Boolean(place);
    if (place) this.captionOffset = place.y - this.target.y;
    this.caption.position.set(this.x, this.y + this.captionOffset);
  }

  /** Returns the square that no name may cover. */
  footprint(): Rectangle {
    const half = this.token ? 0.85 * radiusOf(this.token) : 0;
    return new Rectangle(this.target.x - half, this.target.y - half, 2 * half, 2 * half);
  }

  /** Sends the token to a place given in cells, at once or gliding. */
  moveTo({ x, y }: Point, atOnce: boolean): void {
    this.target = { x: x * CELL, y: y * CELL };
    if (atOnce) this.position.copyFrom(this.target);
  }

  animate(elapsed: number): boolean {
    const moving = glide(this, this.target.x, this.target.y, elapsed);
    this.caption.position.set(this.x, this.y + this.captionOffset);
    // It turns the shorter way round.
    const turn = (((((this.token?.facing ?? 0) - this.pointer.angle) % 360) + 540) % 360) - 180;
    this.pointer.angle += approach(0, turn, elapsed);
    this.disc.angle = this.token?.turns ? this.pointer.angle : 0;
    return moving || Math.abs(turn) > 0.01;
  }

  /** Draws the bars that are arcs. A fuller one is thicker, and an empty one is a hairline. */
  private drawArcs(token: TokenView, radius: number): void {
    for (const { arcs, value, max, colour } of token.bars) {
      const width = value > 0 ? 5 + 11 * clamp(value / max, 0, 1) : 2;
      for (const [middle, spread] of arcs) {
        const from = radians(middle - 86 - spread / 2);
        const to = radians(middle - 94 + spread / 2);
        this.pointer.beginPath().moveTo(radius * Math.cos(from), radius * Math.sin(from));
        this.pointer.arc(0, 0, radius, from, to);
        this.pointer.stroke({ color: colour, width, alpha: value > 0 ? 0.85 : 0.35, cap: "round" });
      }
    }
  }

  private drawBars(token: TokenView, radius: number): void {
    const width = radius * 1.7;
    this.bars.clear();
    const straight = token.bars.filter((bar) => !bar.arcs.length && bar.max > 0);
    for (const [index, bar] of straight.entries()) {
      // Bars are stacked upwards, so that they stay within the token's own cell.
      const top = radius - 8 - 11 * (straight.length - 1 - index);
      const filled = width * clamp(bar.value / bar.max, 0, 1);
      this.bars.roundRect(-width / 2 - 2.5, top - 2.5, width + 5, 13.5, 7).fill(DARK_COLOUR);
      this.bars.roundRect(-width / 2, top, width, 8.5, 4).fill({ color: bar.colour, alpha: 0.22 });
      if (filled) this.bars.roundRect(-width / 2, top, filled, 8.5, 4).fill(bar.colour);
    }
  }

  private drawBadges(token: TokenView, radius: number): void {
    destroyChildren(this.badges);
    const looks = token.conditions
      .toSorted((a, b) => Number(b === "dead") - Number(a === "dead"))
      .map(conditionLook);
    if (token.hidden) looks.unshift({ icon: EyeOff, colour: ACCENT_COLOUR });
    if (token.name_hidden && isMine(token))
      looks.push({ icon: VenetianMask, colour: ACCENT_COLOUR });
    const maxBadges = token.size < 1 ? 2 : token.size < 2 ? 4 : 6;
    if (looks.length > maxBadges)
      looks.splice(maxBadges - 1, looks.length, { icon: Ellipsis, colour: "#fff" });
    const size = 36 * Math.sqrt(token.size);
    for (const [index, { icon, colour }] of looks.entries()) {
      // Badges go down both sides in turn: the top is the pointer's, and the bottom the bars'.
      const angle = (index % 2 ? -1 : 1) * (0.8 + (Math.floor(index / 2) * size * 0.85) / radius);
      const position = { x: Math.sin(angle) * radius, y: -Math.cos(angle) * radius };
      const texture = badgeTexture(icon, colour);
      this.badges.addChild(
        new Sprite({ texture, position, anchor: 0.5, width: size, height: size }),
      );
    }
  }
}
