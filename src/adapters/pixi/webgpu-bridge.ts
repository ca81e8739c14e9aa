import {
  type BindGroup,
  type BLEND_MODES,
  ImageSource,
  Matrix,
  Mesh,
  MeshGeometry,
  Texture,
  type WebGPURenderer,
} from "pixi.js";
import type { Blend } from "../../base/color.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { Surface } from "../../draw/renderer.js";
import { holdContext, openContext } from "../../render/webgl/context.js";
import type { AnyContext } from "../../render/webgl/device.js";
import type { GuestBatcher } from "../../render/webgl/guest-batcher.js";
import { keptBy, type Pass, setBlend } from "../../render/webgl/pass.js";
import { isOpaque, type Placement, shows } from "../hosting/stage-painter.js";

export interface WebGPUTarget {
  readonly renderer: WebGPURenderer;
  readonly blendMode: BLEND_MODES;
  readonly isOpaque: boolean;
}

/** The blend modes that PixiJS and layers have in common. */
const OWN_BLENDS = ["normal", "add", "multiply", "screen"] as const;

/** Draws a stage with WebGL2 on a canvas of its own, and has PixiJS lay that over its viewport, pixel for pixel. */
export class WebGPUBridge {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly gl = openContext(this.canvas, false);
  private readonly release = holdContext(this.canvas, this.gl);
  /** WebGPU copies all textures before it draws, so each picture of a frame needs its own. */
  private readonly quads = [0, 1].map(() => {
    const source = new ImageSource({ resource: this.canvas, scaleMode: "nearest", label: "celwork" });
    return new Mesh({ geometry: new MeshGeometry({}), texture: new Texture({ source }) });
  });

  /** Where PixiJS has bound the textures. It warns if one is destroyed while it is in such a group. */
  private readonly bindGroups = new Set<BindGroup>();

  constructor(private readonly batcher: GuestBatcher) {
    // Without this, the browser never restores it.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  }

  paint(list: DrawList, surface: Surface, placement: Placement, target: WebGPUTarget): void {
    const { gl, canvas, batcher, quads } = this;
    const { renderer, blendMode } = target;
    const { width, height } = renderer.renderTarget.viewport;
    if (!shows(placement) || gl.isContextLost()) {
      return;
    }
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const viewport = { x: 0, y: 0, width, height };
    const draw = (gray: number, alpha: number, options: Pick<Pass, "isOpaque" | "useBlend">): void => {
      gl.viewport(0, 0, width, height);
      gl.enable(gl.BLEND);
      gl.clearColor(gray, gray, gray, alpha);
      gl.clear(gl.COLOR_BUFFER_BIT);
      batcher.draw(gl, list, { ...placement, ...options, viewport, isFlipped: false, surface });
    };
    const own = OWN_BLENDS.find((blend) => blend === blendMode);
    const hidesScene = isOpaque(surface, placement);
    const mixesWithScene = own === "normal" ? !hidesScene && hasBlendModes(list) : own !== undefined;
    if (!target.isOpaque || !mixesWithScene) {
      draw(0, 0, { isOpaque: hidesScene, useBlend: (blend) => setBlend(gl, blend) });
      this.layOver(renderer, quads[0], blendMode);
      return;
    }
    // Any run of blends multiplies the scene by one picture, and then adds another: what it draws on black.
    const passFor = (use: typeof setBlend) => ({
      isOpaque: own === "normal",
      useBlend: (blend: Blend) => use(gl, blend === "normal" ? (own ?? blend) : blend),
    });
    draw(1, 1, passFor(setFactorBlend));
    this.layOver(renderer, quads[1], "multiply");
    draw(0, 1, passFor(setBlend));
    this.layOver(renderer, quads[0], "add");
  }

  dispose(): void {
    for (const group of this.bindGroups) {
      group.destroy();
    }
    for (const quad of this.quads) {
      quad.geometry.destroy();
      quad.destroy({ texture: true, textureSource: true });
    }
    this.release();
  }

  private layOver(renderer: WebGPURenderer, quad: Mesh, blendMode: BLEND_MODES): void {
    const { viewport, renderTarget } = renderer.renderTarget;
    quad.texture.source.update();
    quad.groupBlendMode = blendMode;
    quad.groupTransform.a = viewport.width / renderTarget.resolution;
    quad.groupTransform.d = viewport.height / renderTarget.resolution;
    // The canvas has the transform and the colour already.
    const plain = { worldTransformMatrix: Matrix.IDENTITY, worldColor: 0xffffffff, offset: { x: 0, y: 0 } };
    renderer.globalUniforms.push(plain);
    renderer.renderPipes.mesh.execute(quad);
    renderer.globalUniforms.pop();
    this.bindGroups.add(renderer.texture.getTextureBindGroup(quad.texture));
  }
}

/** Leaves out what a blend adds, and keeps what it multiplies by. */
function setFactorBlend(gl: AnyContext, blend: Blend): void {
  gl.blendFuncSeparate(blend === "multiply" ? gl.DST_COLOR : gl.ZERO, keptBy(gl, blend), gl.ZERO, gl.ONE);
}

function hasBlendModes({ pictures }: DrawList): boolean {
  for (let id = 0; id < pictures.size; id++) {
    const { blend } = pictures.at(id);
    if (blend !== "normal" && blend !== "copy") {
      return true;
    }
  }
  return false;
}
