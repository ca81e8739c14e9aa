import { join } from "node:path";
import { test } from "vitest";
import { character } from "../skeleton/character.js";
import { dataOf } from "../support/data.js";
import { expectWrongLines } from "../support/type-errors.js";
import { compileAll } from "./support.js";

const PROGRAM = `
import type { AnimationData } from "celwork";
import { Group, load, mount, type NamesOf, Player, Stage, StateMachine } from "celwork/runtime";
import bones from "./bones.js";
import hero from "./hero.js";

const stage = new Stage({ width: 9, height: 9 });
const data = await load(hero);
const player = stage.add(new Player(data, { x: 1 }));
const figure = new Group().add(new Player(await load(bones), { skin: "fancy" }));
mount(document.createElement("canvas"), stage);

player.play("walk", { next: "walk_left" });
player.play();
player.play("wlak"); // wrong
player.play("walk", { next: "idel" }); // wrong
player.queue("wlak"); // wrong
player.blend({ walk: 1, idle: 2 });
player.blend({ wlak: 1 }); // wrong
player.isPlaying("wlak"); // wrong
player.clip === "wlak"; // wrong
player.addLayer().play("idle");
player.addLayer().play("wlak"); // wrong
stage.spawn(data, "idle").play("walk");
stage.spawn(data, "wlak"); // wrong
player.on("event", ({ name }) => name === "step" || name === "shout");
player.on("event", ({ name }) => name === "stpe"); // wrong
figure.on("event", ({ name }) => name === "hello");
player.socket("hand"), player.socket("body/hand"), figure.socket("tip"), figure.socket("head");
player.socket("hnad"); // wrong
player.attach(figure, "hand");
player.attach(figure, "tip"); // wrong
player.box("hit"), figure.box("hurt");
player.box("hurt"); // wrong
player.override("body", null), player.override(0, null), figure.override("hat", { attachment: "hat", from: data });
player.override("bdoy", null); // wrong
figure.skin = ["default", "fancy"];
figure.skin = "fnacy"; // wrong
new Player(await load(bones), { skin: "fnacy" }); // wrong
player.skin = "fancy"; // wrong
data.clips; // wrong

const typed = new Stage<NamesOf<typeof hero | typeof bones>>({ width: 9, height: 9 });
typed.onOverlap("hit", "hurt", ({ a }) => a === player);
typed.onOverlap("hit", "hrut", () => {}); // wrong
mount(document.createElement("canvas"), typed);

let kept: Player<NamesOf<typeof hero>> = player;
kept = figure; // wrong
const all: Player[] = [player, figure];
all[0].play(String(1));
new StateMachine(player, "main");
declare const editable: AnimationData;
new Player(editable).animation.clips.add({ name: "more", layers: [] });
player.animation = editable;
`;

test("a wrong name of a clip, an event, a socket, a box, a layer or a skin is a type error", async () => {
  const frames = [{ image: "sheet", event: "step", sockets: { hand: [1, 1] }, boxes: { hit: [0, 0, 1, 1] } }];
  const hero = dataOf({
    clips: [
      { name: "idle", layers: [{ name: "body", frames }], events: [{ at: 0, name: "shout" }] },
      { name: "walk_left", aliases: ["walk"], layers: [] },
    ],
  });
  const file = join(await compileAll({ hero, bones: character() }), "game.ts");
  expectWrongLines(file, PROGRAM);
});
