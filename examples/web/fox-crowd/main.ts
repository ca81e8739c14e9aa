import { load, mount } from "celwork/web";
import { createCrowd } from "../../fox/crowd.js";
import { find, frameCounter, say } from "../page.js";

const stage = createCrowd(await load("../../fox/fox.cel.json"));
const foxes = stage.players;

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    for (const fox of foxes) {
      fox.play(button.value, { crossfade: 250 });
      fox.speed = 0.8 + Math.random() * 0.4;
    }
  });
}

const mounted = mount(find("canvas", HTMLCanvasElement), stage);
let [started, work, frames] = [0, 0, 0];
const countFrame = frameCounter((rate) => {
  const each = (work / frames).toFixed(1);
  say(`${foxes.length.toLocaleString("en")} skeletons at ${rate} fps, ${each} ms to update and draw`);
  [work, frames] = [0, 0];
});
mounted.on("frame", () => {
  started = performance.now();
});
mounted.on("draw", () => {
  work += performance.now() - started;
  frames++;
  countFrame();
});
