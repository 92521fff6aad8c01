/** The map's renderer, which stacks the layers and draws a frame only when one has changed. */

import "pixi.js/unsafe-eval";
import { effect } from "@preact/signals";
import { autoDetectRenderer, Container, Ticker } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { LAYER_ORDER, type Layer, type LayerName } from "../../state/kit";
import { kits } from "../../state/registry";
import { startAutoFraming } from "../autoFraming";
import { autoPanBy, camera, toScreen, zoom } from "../camera";
import { DragGuideLayer } from "../DragGuideLayer";
import { followTileIndex } from "../picture/maskedTileIndex";
import { ScenePictureLayer } from "../picture/ScenePictureLayer";
import { FrameLoop } from "./frameLoop";
import { paintLayers, syncLayer } from "./layerSync";
import { isSoftwareWebgl } from "./softwareWebgl";
import { waitForTiles, yieldToFetches } from "./waitForTiles";

export async function startRenderer(canvas: HTMLCanvasElement): Promise<void> {
  const [renderer] = await Promise.all([
    autoDetectRenderer({
      canvas,
      backgroundAlpha: 0,
      // In software, multisampling doubles the cost of every pixel.
      antialias: !isSoftwareWebgl(),
      autoDensity: true,
      // The page handles the pointer and accessibility; Pixi's systems would keep a ticker going.
      skipExtensionImports: true,
    }),
    document.fonts.load('600 16px "Inter Variable"'),
  ]);
  // Pixi's housekeeping would wake the page at every screen refresh, so it runs with our frames.
  Ticker.system.autoStart = false;
  Ticker.system.stop();
  const picture = new ScenePictureLayer();
  const own: Partial<Record<LayerName, Layer>> = { picture, guides: new DragGuideLayer() };
  const layerSets = [own, ...kits.flatMap((kit) => kit.layers?.() ?? [])];
  const layers = LAYER_ORDER.flatMap((name) =>
    layerSets.flatMap((layerSet) => layerSet[name] ?? []),
  );
  const world = new Container({ children: layers.map((layer) => layer.root) });

  const frames: FrameLoop = new FrameLoop((elapsed) => {
    const moving = layers.filter((layer) => layer.animate?.(elapsed));
    paintLayers();
    for (const layer of layers) layer.prepare?.(renderer);
    Ticker.system.update();
    renderer.render({ container: world, clearColor: picture.backdrop });
    if (isSoftwareWebgl()) yieldToFetches(frames);
    return moving.length > 0;
  });
  if (isSoftwareWebgl()) waitForTiles(frames, paintLayers);

  function resize(): void {
    autoPanBy((innerWidth - renderer.screen.width) / 2, (innerHeight - renderer.screen.height) / 2);
    renderer.resize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
    frames.redraw();
  }
  addEventListener("resize", resize);
  canvas.addEventListener("webglcontextrestored", () => {
    for (const layer of layers) layer.onContextRestored?.();
    frames.redraw();
  });
  resize();

  startAutoFraming();
  followTileIndex();
  effect(() => {
    world.position.copyFrom(camera.value);
    world.scale.set(zoom.value / CELL);
    frames.redraw();
  });
  for (const layer of layers) {
    effect(() => {
      syncLayer(layer);
      frames.redraw();
    });
  }

  // A canvas has no elements to look at, so browser tests ask it where things are drawn.
  const pictured = () => picture.hasPicture && frames.idle;
  const hasGround = () => picture.hasPicture;
  const drawn = () => layers.flatMap((layer) => layer.drawnPositions?.() ?? []);
  Object.assign(canvas, { toScreen, drawn, pictured, hasGround });
}
