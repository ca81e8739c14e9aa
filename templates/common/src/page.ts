/** The canvas, the keyboard and the score. */

export const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const score = document.querySelector("output") as HTMLOutputElement;

const held = new Set<string>();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());

/** Where the arrow keys point: a vector of length 1, or else zero. */
export function direction(): { x: number; y: number } {
  const x = Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft"));
  const y = Number(held.has("ArrowDown")) - Number(held.has("ArrowUp"));
  const length = Math.hypot(x, y) || 1;
  return { x: x / length, y: y / length };
}

export function onSpace(listener: () => void): void {
  addEventListener("keydown", ({ code, repeat }) => code === "Space" && !repeat && listener());
}

export function countHit(): void {
  score.value = String(Number(score.value) + 1);
}
