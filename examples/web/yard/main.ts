import { Mover } from "celwork";
import { load, mount } from "celwork/web";
import { HEIGHT, WIDTH } from "../../yard/layout.js";
import { createYard } from "../../yard/yard.js";
import { find, say } from "../page.js";

/** Pixels a second. */
const PACE = 170;
const GRASS = { x: 24, y: 150, width: WIDTH - 48, height: HEIGHT - 158 };
const KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
};

const [scenery, girl, pinwheel, puppy, hen] = await Promise.all(
  ["scenery", "girl", "pinwheel", "puppy", "hen"].map((name) => load(`../../yard/${name}.cel.json`)),
);
const yard = createYard({ scenery, girl, pinwheel, puppy, hen });
const hero = yard.girl;

// She leaves her round and follows a mover. Its heading becomes hers, and picks one of her four clips.
const feet = new Mover({ x: hero.x, y: hero.y, maxSpeed: PACE, acceleration: 1600, bounds: GRASS });
// The `speed` that is set below paces only the legs.
hero.paces = yard.puppy.paces = "clip";
hero.follow(feet);

const held = new Set<string>();

function steer(): void {
  const isHeld = (codes: string[]): number => Number(codes.some((code) => held.has(code)));
  const across = isHeld(KEYS.right) - isHeld(KEYS.left);
  const down = isHeld(KEYS.down) - isHeld(KEYS.up);
  // `maxSpeed` keeps a diagonal from being faster.
  feet.setVelocity(across * PACE, down * PACE);
}

addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (!isShortcut && Object.values(KEYS).flat().includes(event.code)) {
    event.preventDefault();
    held.add(event.code);
    steer();
  }
});
addEventListener("keyup", ({ code }) => {
  if (held.delete(code)) {
    steer();
  }
});
// A key that is released in another window sends no event here.
addEventListener("blur", () => {
  held.clear();
  steer();
});

const mounted = mount(find("canvas", HTMLCanvasElement), yard.stage);
mounted.on("click", ({ x, y }) => feet.chase({ x, y }, { arrival: 20 }));
mounted.on("frame", ({ time }) => {
  yard.direct(time);
  // Legs keep pace with the ground, and rest when it stands still.
  hero.speed = Math.hypot(feet.vx, feet.vy) / PACE;
  yard.puppy.speed = Math.hypot(yard.chaser.vx, yard.chaser.vy) / PACE;
  say(`${hero.showing.clip} at ${Math.round(hero.x)}, ${Math.round(hero.y)}`);
});
