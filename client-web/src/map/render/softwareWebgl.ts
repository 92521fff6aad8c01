/** Detects WebGL that runs on the processor, without a graphics card, and adapts drawing to it. */

import {
  ExtensionType,
  extensions,
  Graphics,
  type GraphicsOptions,
  SmoothGraphics,
  type WebGLRenderer,
} from "pixi.js";

const SOFTWARE = /swiftshader|llvmpipe|softpipe|basic render|software/i;

let software: boolean | undefined;

/** Whether WebGL runs on the processor. */
export function isSoftwareWebgl(): boolean {
  software ??= SOFTWARE.test(rendererName());
  return software;
}

function rendererName(): string {
  const gl = document.createElement("canvas").getContext("webgl");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = gl?.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return name ?? "";
}

/**
 * Makes a `Graphics` with smooth edges. In software the canvas is not multisampled, so the shapes
 * smooth their own.
 */
export const createGraphics = (options?: GraphicsOptions): Graphics =>
  isSoftwareWebgl() ? new SmoothGraphics(options) : new Graphics(options);

/**
 * Gives each batch one texture in software, where a pixel pays for all that its shader could pick.
 * As a system, it runs before Pixi builds its shaders, and again when the context is restored.
 */
class BatchLimit {
  static extension = { type: ExtensionType.WebGLSystem, name: "batchLimit", priority: -2 };

  constructor(private readonly renderer: WebGLRenderer) {}

  contextChange(): void {
    if (isSoftwareWebgl()) this.renderer.limits.maxBatchableTextures = 1;
  }
}

extensions.add(BatchLimit);
