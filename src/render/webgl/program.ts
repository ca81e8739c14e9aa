import { CelworkError } from "../../base/errors.js";
import { DATA_SAMPLERS, FRAGMENT_SHADER, PAGE_UNITS, VERTEX_SHADER } from "./shaders.js";

/** Makes the one program current, and gives the place of its `view`: width, height, resolution, and 0 to add by alpha. */
export function useSpriteProgram(gl: WebGL2RenderingContext): WebGLUniformLocation | null {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type);
    if (shader !== null) {
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const reason = `WebGL2 refused the shaders (${gl.getProgramInfoLog(program)}); use CanvasRenderer`;
    throw new CelworkError("tool-failed", reason);
  }
  gl.useProgram(program);
  gl.uniform1iv(gl.getUniformLocation(program, "pages"), [...Array(PAGE_UNITS).keys()]);
  DATA_SAMPLERS.forEach((name, index) => {
    gl.uniform1i(gl.getUniformLocation(program, name), PAGE_UNITS + index);
  });
  const view = gl.getUniformLocation(program, "view");
  // It lives on for as long as it is current.
  gl.deleteProgram(program);
  return view;
}
