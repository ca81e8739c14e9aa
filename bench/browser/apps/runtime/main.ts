import { load, mount, Player, Stage } from "celwork/runtime";
import art from "compiled-art";

const stage = new Stage({ width: 200, height: 200, background: "#ffffff" });
const player = stage.add(new Player(await load(art), { x: 100, y: 190 }));
// The skeleton is about 900 pixels tall.
player.scaleX = player.scaleY = Math.min(60 / player.bounds.height, 1);
player.play(undefined, { repeat: Infinity });
mount(document.body.appendChild(document.createElement("canvas")), stage);
