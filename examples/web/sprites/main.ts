import { Player, Stage } from "celwork";
import { load, mount } from "celwork/web";
import { find, frameCounter, say } from "../page.js";

/** As in stars.cel.json: how many pixels from its player each clip circles, and the milliseconds for a round. */
const ORBITS = { core: 900, flower: 3600, moon: 7000 };
const YEAR = 60_000;
const ARMS = 3;

const look = await load("stars.cel.json");
const stage = new Stage({ width: 960, height: 528, background: "#0d1024" });
const stars: Player[] = [];

function clipFor(radius: number): keyof typeof ORBITS {
  if (radius < 60) return "core";
  return radius < 240 ? "flower" : "moon";
}

/** All of the players stand in the middle. A scale picks the orbit, and a start time the place on it. */
function addStar(): Player {
  const radius = 520 * Math.random();
  const clip = clipFor(radius * (0.6 + Math.random()));
  const stray = (Math.random() - Math.random()) * Math.random() * (clip === "core" ? 1 : 0.25);
  const turns = Math.floor(Math.random() * ARMS) / ARMS - radius / 640 + stray;
  const star = new Player(look, {
    x: stage.width / 2,
    y: stage.height / 2,
    rotation: -12,
    scaleX: radius / ORBITS[clip],
    scaleY: (0.55 * radius) / ORBITS[clip],
  });
  // Whole rounds keep its place, and put its frames and its fade out of step with those of its neighbours.
  const age = 2 + Math.floor(Math.random() * 100);
  star.play(clip, { startTime: -(age + turns) * YEAR });
  return stage.add(star);
}

const slider = find("input", HTMLInputElement);
function matchSlider(): void {
  for (const star of stars.splice(slider.valueAsNumber)) {
    star.dispose();
  }
  while (stars.length < slider.valueAsNumber) {
    stars.push(addStar());
  }
}
slider.addEventListener("input", matchSlider);
matchSlider();

const mounted = mount(find("canvas", HTMLCanvasElement), stage);
let started = 0;
const countFrame = frameCounter((rate) => {
  const work = (performance.now() - started).toFixed(1);
  say(`${stars.length.toLocaleString("en")} sprites at ${rate} fps, ${work} ms to update and draw`);
});
mounted.on("frame", () => {
  started = performance.now();
});
mounted.on("draw", countFrame);
