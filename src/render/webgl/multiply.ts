import { FRINGE, makeFootprint } from "../../draw/footprint.js";
import { fillBox } from "./pass.js";
import type { Multiply } from "./sprite-batcher.js";

/**
 * What multiplies a pixel that is not opaque is no single blend function. But it is one for that pixel seen over white,
 * so white is put behind the items' box, and is taken away afterwards.
 */
export const multiplyOnClear: Multiply = (gl, uniforms, pass, list, first, end, draw) => {
  const footprint = makeFootprint();
  const box = { left: pass.viewport.width, top: pass.viewport.height, right: 0, bottom: 0 };
  for (let index = first; index < end; index++) {
    if (footprint.measure(list, index)) {
      box.left = Math.max(Math.min(box.left, footprint.left - FRINGE), 0);
      box.top = Math.max(Math.min(box.top, footprint.top - FRINGE), 0);
      box.right = Math.min(Math.max(box.right, footprint.right + FRINGE), pass.viewport.width);
      box.bottom = Math.min(Math.max(box.bottom, footprint.bottom + FRINGE), pass.viewport.height);
    }
  }
  const fillWhite = (equation: number): void => {
    gl.blendEquationSeparate(equation, gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.ONE_MINUS_DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE);
    fillBox(gl, uniforms, pass, box, [1, 1, 1, 1]);
    gl.blendEquation(gl.FUNC_ADD);
  };
  if (box.left < box.right && box.top < box.bottom) {
    fillWhite(gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    draw();
    fillWhite(gl.FUNC_REVERSE_SUBTRACT);
  }
};
