import type { DrawList } from "../../draw/draw-list.js";
import type { Affine } from "../../draw/polygon.js";
import type { Surface } from "../../draw/renderer.js";

import type { AnyContext, VertexArrays } from "./device.js";
import { GuestDevice } from "./guest-device.js";
import { boxOfSurface, fillBox, type Pass, premultiplied } from "./pass.js";
import { SpriteBatcher } from "./sprite-batcher.js";
import { WebGL1Device } from "./webgl1-device.js";

/** What is kept for one context, until that is lost. */
interface Visit {
  batcher: SpriteBatcher | undefined;
  readonly device: GuestDevice;
  /** Changes to the first vertex for `flat` values, as `provokeFirstVertex` does, or back to the host's choice. */
  readonly provokeFirst: (isOn: boolean) => void;
  readonly listening: AbortController;
}

/**
 * Draws in a context that belongs to a host engine. Hosts remember what they have bound, so it puts all that back.
 * It asks only for what a browser can answer without waiting for the GPU, which leaves the blend to the caller.
 */
export class GuestBatcher {
  private readonly visits = new Map<AnyContext, Visit>();

  draw(gl: AnyContext, list: DrawList, pass: Pass): void {
    if (gl.isContextLost()) {
      return;
    }
    const visit = this.visits.get(gl) ?? this.begin(gl);
    const restore = saveState(gl, visit.device.arrays);
    try {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      visit.provokeFirst(true);
      visit.batcher ??= new SurfaceBatcher(visit.device);
      visit.batcher.draw(list, pass);
    } finally {
      visit.device.restore();
      restore();
      visit.provokeFirst(false);
    }
  }

  dispose(): void {
    for (const [gl, { batcher, device }] of this.visits) {
      batcher?.dispose();
      device.dispose();
      this.end(gl);
    }
  }

  private begin(gl: AnyContext): Visit {
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    const convention = provoking && gl.getParameter(provoking.PROVOKING_VERTEX_WEBGL);
    const visit = {
      batcher: undefined,
      device: "texStorage2D" in gl ? new GuestDevice(gl) : new WebGL1Device(gl),
      provokeFirst: (isOn: boolean) =>
        provoking?.provokingVertexWEBGL(isOn ? provoking.FIRST_VERTEX_CONVENTION_WEBGL : convention),
      listening: new AbortController(),
    };
    gl.canvas.addEventListener("webglcontextlost", () => this.end(gl), { signal: visit.listening.signal });
    this.visits.set(gl, visit);
    return visit;
  }

  private end(gl: AnyContext): void {
    this.visits.get(gl)?.listening.abort();
    this.visits.delete(gl);
  }
}

/** Draws the background of a pass's surface, and keeps the items within that. */
class SurfaceBatcher extends SpriteBatcher {
  protected override drawBackground(pass: Pass): void {
    const { surface, view, viewport, color } = pass;
    const { gl } = this.device;
    const { uniforms } = this.program;
    if (surface === undefined) {
      return;
    }
    const background = premultiplied(surface.background, color);
    gl.uniformMatrix3fv(uniforms.toBounds, false, toUnitSquare(view, surface));
    if (background[3] > 0) {
      gl.uniform1iv(uniforms.pages, this.batch.pageUnits);
      pass.useBlend("normal");
      fillBox(gl, uniforms, pass, boxOfSurface(surface, view, viewport), background);
    }
  }
}

/** The inverse of a view, scaled so that the surface becomes the unit square. */
function toUnitSquare({ a, b, c, d, e, f }: Affine, { width, height }: Surface): number[] {
  const across = 1 / ((a * d - b * c) * width);
  const down = 1 / ((a * d - b * c) * height);
  return [
    d * across,
    -b * down,
    0,
    -c * across,
    a * down,
    0,
    (c * f - d * e) * across,
    (b * e - a * f) * down,
    1,
  ];
}

/** Returns the function that restores it. */
function saveState(gl: AnyContext, arrays: VertexArrays): () => void {
  const program: WebGLProgram | null = gl.getParameter(gl.CURRENT_PROGRAM);
  const array = gl.getParameter(arrays.VERTEX_ARRAY_BINDING);
  const buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
  const flips = gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL);
  const premultiplies = gl.getParameter(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL);
  const activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE);
  return () => {
    gl.activeTexture(activeUnit);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flips);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    arrays.bindVertexArray(array);
    gl.useProgram(program);
  };
}
