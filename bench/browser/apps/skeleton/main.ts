import { Player, Stage } from "celwork";
import { load, WebGLRenderer } from "celwork/web";

const renderer = new WebGLRenderer(document.body.appendChild(document.createElement("canvas")));
const stage = new Stage({ width: 200, height: 220, background: "#ffffff" });
stage
  .add(new Player(await load("body.cel.json"), { x: 120, y: 200, scaleX: 0.125, scaleY: 0.125 }))
  .play("idle", { repeat: Infinity });

requestAnimationFrame(function frame(time) {
  stage.update(time);
  stage.draw(renderer);
  requestAnimationFrame(frame);
});
