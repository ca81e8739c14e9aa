/** Bakes the knight, and renders every example into out/. */
import { mkdir } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { AnimationData, Stage } from "celwork";
import { bake, load, loadRig, type RenderOptions, render } from "celwork/node";
import { createBot } from "./action/bot.js";
import { createGame } from "./action/game.js";
import { createTable, LOOP } from "./cards/table.js";
import { createCrowd } from "./fox/crowd.js";
import { createLineUp, LOOP as FOX_LOOP } from "./fox/line-up.js";
import { createParade, LOOP as PARADE_LOOP } from "./knight/parade.js";
import { createYard, LOOP as YARD_LOOP } from "./yard/yard.js";

interface Example {
  readonly name: string;
  readonly source: AnimationData | Stage;
  /** The instant of the still picture. The animations start there too, so they open on a good frame. */
  readonly poster: number;
  /** The length of one loop, for a stage. Data knows its own. */
  readonly loop?: number;
  readonly scale?: number;
  readonly beforeFrame?: RenderOptions["beforeFrame"];
}

/** GIF counts time in hundredths of a second, so it keeps this rate exactly. */
const FPS = 25;

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const table = createTable(await load(here("cards/cards.cel.json")), await load(here("cards/felt.cel.json")));

const yardLook = (name: string): Promise<AnimationData> => load(here(`yard/${name}.cel.json`));
const yard = createYard({
  scenery: await yardLook("scenery"),
  girl: await yardLook("girl"),
  pinwheel: await yardLook("pinwheel"),
  puppy: await yardLook("puppy"),
  hen: await yardLook("hen"),
});

const knight = await loadRig(here("knight/knight.glb"));
const armed = { attach: { "handslot.r": await loadRig(here("knight/sword.glb")) }, sockets: ["handslot.r"] };
const [smoothFile, pixelFile] = [here("../out/knight/smooth.cel.json"), here("../out/knight/pixel.cel.json")];
await bake(knight, smoothFile, { ...armed, pixelsPerUnit: 60, outline: 1 });
await bake(knight, pixelFile, { ...armed, pixelsPerUnit: 30, look: "pixel" });
console.log(`${smoothFile}\n${pixelFile}`);
const parade = createParade([
  { look: await load(smoothFile), clip: "walk", zoom: 1 },
  { look: await load(pixelFile), clip: "attack", zoom: 2 },
]);

const [ground, props, hero, slime, effects, hud] = await Promise.all(
  ["ground", "props", "hero", "slime", "effects", "hud"].map((name) => load(here(`action/${name}.cel.json`))),
);
const game = createGame({ ground, props, hero, slime, effects, hud });
const bot = createBot(game);
let botTime = 0;
function playGame(until: number): void {
  for (; botTime <= until; botTime += 160) {
    game.stage.update(botTime);
    bot(true);
  }
}

const [fox, meadow] = await Promise.all(["fox", "meadow"].map((name) => load(here(`fox/${name}.cel.json`))));
const lineUp = createLineUp(fox, meadow);

const examples: Example[] = [
  {
    name: "fox",
    source: lineUp.stage,
    poster: FOX_LOOP + 400,
    loop: FOX_LOOP,
    scale: 0.75,
    beforeFrame: lineUp.direct,
  },
  { name: "fox-crowd", source: createCrowd(fox), poster: 2400, loop: 800, scale: 0.5 },
  { name: "action", source: game.stage, poster: 8980, loop: 3000, scale: 0.5, beforeFrame: playGame },
  { name: "knight", source: parade, poster: 440, loop: PARADE_LOOP },
  { name: "cards", source: table.stage, poster: 3000, loop: LOOP, beforeFrame: table.direct },
  { name: "effects", source: await load(here("effects/effects.cel.json")), poster: 2520 },
  {
    name: "yard",
    source: yard.stage,
    poster: 2 * YARD_LOOP + 1920,
    loop: YARD_LOOP,
    scale: 0.8,
    beforeFrame: yard.direct,
  },
];

await mkdir(here("../out"), { recursive: true });
for (const { name, source, poster, loop, scale, beforeFrame } of examples) {
  // Movers never go back in time, so each animation of a stage takes a loop of its own.
  const lap = (index: number): RenderOptions => {
    const from = poster + index * (loop ?? 0);
    return { from, to: loop === undefined ? undefined : from + loop, fps: FPS };
  };
  for (const [extension, timing] of Object.entries({ png: { at: poster }, gif: lap(0), webp: lap(1) })) {
    const file = here(`../out/${name}.${extension}`);
    await render(source, file, { ...timing, scale, beforeFrame });
    console.log(file);
  }
}
console.log('\nNext, "npm run dev" serves the live examples, and "npx celwork studio" opens the editor.');
