import { Player, Stage } from "celwork";
import { load, mount } from "celwork/web";
import { frames } from "./page.js";

export { frames, show } from "./page.js";

/** Shows the skeleton ten times enlarged, from 30, 10 to 70, 90. `window.picked` says which presses hit it. */
export async function mountBones() {
  document.body.innerHTML = '<canvas style="display: block"></canvas>';
  const stage = new Stage({ width: 100, height: 100 });
  const player = stage.add(new Player(await load("/bones.json"), { x: 330, y: 520, scaleX: 10, scaleY: 10 }));
  player.skin = "long feet";
  window.picked = [];
  mount(document.querySelector("canvas"), stage).on("down", (pointer) =>
    window.picked.push(pointer.player === player),
  );
  await frames(3);
}
