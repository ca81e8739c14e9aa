import { CelworkError } from "../../base/errors.js";
import type { AnyContext, Device } from "./device.js";
import { DATA_SAMPLERS, PAGE_UNITS } from "./layout.js";
import { fragmentShader, type ShaderParts, UNIFORMS, vertexShader } from "./shaders.js";

export type Uniforms = Readonly<Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>>;

/** The one program, with what shapes and scenery add to it. */
export class SpriteProgram {
  readonly uniforms: Uniforms;
  private readonly gl: AnyContext;
  private readonly program: WebGLProgram;

  constructor(device: Device, shapes: ShaderParts) {
    const { gl } = device;
    const program = link(device, shapes);
    this.gl = gl;
    this.program = program;
    this.uniforms = Object.fromEntries(UNIFORMS.map((name) => [name, this.locate(name)])) as Uniforms;
    this.use();
    DATA_SAMPLERS.forEach((name, index) => {
      gl.uniform1i(this.locate(name), PAGE_UNITS + index);
    });
  }

  locate(uniform: string): WebGLUniformLocation | null {
    return this.gl.getUniformLocation(this.program, uniform);
  }

  use(): void {
    this.gl.useProgram(this.program);
  }

  /** A program that is current lives on until another is. */
  dispose(): void {
    this.gl.deleteProgram(this.program);
  }
}

/** A browser offers this where `flat` values from a triangle's last vertex are slow, as on Direct3D and Metal. */
export function provokeFirstVertex(gl: AnyContext): void {
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
}

function link({ gl, dialect }: Device, shapes: ShaderParts): WebGLProgram {
  const program = gl.createProgram();

  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader(dialect, shapes)],
    [gl.FRAGMENT_SHADER, fragmentShader(dialect, shapes)],
  ] as const) {
    const shader = gl.createShader(type);
    if (shader !== null) {
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  }
  gl.bindAttribLocation(program, 0, "vertexId");
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const reason = `WebGL refused the shaders (${gl.getProgramInfoLog(program)}); use CanvasRenderer`;
    gl.deleteProgram(program);
    throw new CelworkError("tool-failed", reason);
  }
  return program;
}
