import { Player } from "celwork";
import { load, mount } from "celwork/web";
import { createMeadow, GROUND_PACE } from "../../fox/meadow.js";
import { PACES } from "../../fox/paces.js";
import { find, say } from "../page.js";

const SCALE = 1.3;
/** Milliseconds. */
const CROSSFADE = 220;

const [look, meadow] = await Promise.all(["fox", "meadow"].map((name) => load(`../../fox/${name}.cel.json`)));
const { stage, ground, floor, add } = createMeadow(meadow, 528);
const fox = stage.add(new Player(look, { x: 400, y: floor, scaleX: SCALE, scaleY: SCALE }));
fox.play("walk");

// Skins combine: a later one covers an earlier one, slot by slot.
const choices = [find("#skin", HTMLSelectElement), find("#hat", HTMLSelectElement)];
function dress(): void {
  fox.skin = choices.map(({ value }) => value).filter((name) => name !== "");
}
for (const choice of choices) choice.addEventListener("change", dress);
dress();

let gait = "walk";
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    if (button.value === "jump") {
      fox.play("jump", { crossfade: 100 });
      fox.queue(gait, { crossfade: CROSSFADE });
    } else {
      gait = button.value;
      fox.play(gait, { crossfade: CROSSFADE });
    }
  });
}

// An aim reads its target at each update. The arm reaches for it, and the hand keeps the blaster on it.
const spark = Object.assign(add("spark"), { x: 760, y: 240 });
fox.addIk({ bone: "far-hand", target: spark, bend: -1 });
fox.addLookAt({ bone: "far-hand", target: spark });
fox.addLookAt({ bone: "head", target: spark, limit: 25, weight: 0.8 });

const eyes = fox.addLayer({ mask: ["head"] });
eyes.play("blink");
const upperBody = fox.addLayer({ mask: ["chest"] });
upperBody.on("end", () => upperBody.fadeOut(150));

let [steps, shots] = [0, 0];
fox.on("event", ({ name }) => {
  if (name === "step") steps++;
});
upperBody.on("event", ({ name }) => {
  const muzzle = fox.socket("muzzle");
  if (name === "fire" && muzzle) {
    const bolt = Object.assign(add("bolt"), { x: muzzle.x, y: muzzle.y, rotation: muzzle.angle });
    bolt.on("end", () => bolt.dispose());
    shots++;
  }
});

function aimAt({ x, y }: { x: number; y: number }): void {
  Object.assign(spark, { x, y });
  fox.scaleX = x < fox.x ? -SCALE : SCALE;
}

const mounted = mount(find("canvas", HTMLCanvasElement), stage);
mounted.on("move", aimAt);
mounted.on("down", (pointer) => {
  aimAt(pointer);
  upperBody.play("shoot", { crossfade: 60 });
});

let [pace, before] = [PACES.walk, 0];
mounted.on("frame", ({ time }) => {
  const { clip } = fox;
  const wanted = clip === "walk" || clip === "run" ? PACES[clip] : 0;
  // The other clips have eyes of their own.
  eyes.weight = wanted > 0 ? 1 : 0;
  // The fox stays put, and the ground goes by at the pace of its feet.
  pace += (wanted - pace) * (1 - Math.exp((3 * (before - time)) / CROSSFADE));
  before = time;
  ground.speed = (pace * fox.scaleX) / GROUND_PACE;
  say(`${clip}, ${steps} steps, ${shots} shots, aiming at ${Math.round(fox.socket("muzzle")?.angle ?? 0)}°`);
});
