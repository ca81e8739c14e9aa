/** An angle in degrees, and room for its sine and cosine. */
export interface Turn {
  angle: number;
  sin: number;
  cos: number;
}

export const RADIANS_PER_DEGREE = Math.PI / 180;

/**
 * Sets `sin` and `cos` from `angle`. Several times faster than `Math.sin` and `Math.cos`, the same in every
 * JavaScript engine, exact at right angles, and within 1e-12 elsewhere.
 */
export function solveTurn(turn: Turn): void {
  const quarters = Math.floor(turn.angle * (1 / 90) + 0.5);
  const x = (turn.angle - quarters * 90) * RADIANS_PER_DEGREE;
  const x2 = x * x;
  const x4 = x2 * x2;
  // Taylor series, which converge quickly within ±45°, in halves that the processor can work on at once.
  const sinTail = 1 / 362_880 - x2 * (1 / 39_916_800) + x4 * (1 / 6_227_020_800);
  const cosTail = 1 / 40_320 - x2 * (1 / 3_628_800) + x4 * (1 / 479_001_600);
  const sin = x * (1 - x2 * (1 / 6) + x4 * (1 / 120 - x2 * (1 / 5040) + x4 * sinTail));
  const cos = 1 - x2 * 0.5 + x4 * (1 / 24 - x2 * (1 / 720) + x4 * cosTail);
  // Arithmetic in place of branches: in a crowd, the quarter is as good as random.
  const odd = quarters & 1;
  const sign = 1 - (quarters & 2);
  turn.sin = sign * (sin * (1 - odd) + cos * odd);
  turn.cos = sign * (cos * (1 - odd) - sin * odd);
}

export function turnOf(angle: number): Turn {
  const turn = { angle, sin: 0, cos: 0 };
  solveTurn(turn);
  return turn;
}
