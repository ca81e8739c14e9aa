import { Player, Stage } from "celwork";
import { load, WebGLRenderer } from "celwork/web";

const renderer = new WebGLRenderer(document.body.appendChild(document.createElement("canvas")));
const stage = new Stage({ width: 80, height: 72, background: "#ffffff" });
stage.add(new Player(await load("hen.cel.json"), { x: 40, y: 64 })).play("peck");

requestAnimationFrame(function frame(time) {
  stage.update(time);
  stage.draw(renderer);
  requestAnimationFrame(frame);
});
