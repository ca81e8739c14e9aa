/** The keyboard. None of it concerns Celwork. */
import { type Camera, type Object3D, Quaternion, Vector3 } from "three";

/** Units a second. */
const [WALK, RUN] = [0.9, 2.4];
/** Radians a second. */
const TURN = 9;
const UP = new Vector3(0, 1, 0);

const held = new Set<string>();
const isHeld = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey || event.altKey)) {
    held.add(event.code);
    if (/^(Arrow|Space)/.test(event.code) && event.target === document.body) event.preventDefault();
  }
});
addEventListener("keyup", ({ code }) => held.delete(code));
// A key that is released in another window sends no event here.
addEventListener("blur", () => held.clear());

export function onStrike(strike: () => void): void {
  addEventListener("keydown", ({ code, repeat }) => code === "Space" && !repeat && strike());
}

/** Turns the hero to the keys' direction, as the camera sees it. Returns the speed that they ask for. */
export function steer(hero: Object3D, camera: Camera, seconds: number): number {
  const right = isHeld("ArrowRight", "KeyD") - isHeld("ArrowLeft", "KeyA");
  const back = isHeld("ArrowDown", "KeyS") - isHeld("ArrowUp", "KeyW");
  if (right === 0 && back === 0) {
    return 0;
  }
  const { x, z } = camera.position.clone().sub(hero.position);
  const heading = new Quaternion().setFromAxisAngle(UP, Math.atan2(x, z) + Math.atan2(right, back));
  hero.quaternion.rotateTowards(heading, TURN * seconds);
  return isHeld("ShiftLeft", "ShiftRight") ? RUN : WALK;
}
