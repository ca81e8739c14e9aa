/** Renders every example into out/. */
import { mkdir } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { AnimationData, Stage } from "celwork";
import { load, type RenderOptions, render } from "celwork/node";
import { createTable, LOOP } from "./cards/table.js";

interface Example {
  readonly name: string;
  readonly source: AnimationData | Stage;
  /** The instant of the still picture. The animations start there too, so they open on a good frame. */
  readonly poster: number;
  /** The length of one loop, for a stage. Data knows its own. */
  readonly loop?: number;
  readonly beforeFrame?: RenderOptions["beforeFrame"];
}

/** GIF counts time in hundredths of a second, so it keeps this rate exactly. */
const FPS = 25;

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const table = createTable(await load(here("cards/cards.cel.json")), await load(here("cards/felt.cel.json")));

const examples: Example[] = [
  { name: "cards", source: table.stage, poster: 3000, loop: LOOP, beforeFrame: table.direct },
  { name: "effects", source: await load(here("effects/effects.cel.json")), poster: 2520 },
];

await mkdir(here("../out"), { recursive: true });
for (const { name, source, poster, loop, beforeFrame } of examples) {
  const animated = { from: poster, to: loop === undefined ? undefined : poster + loop, fps: FPS };
  for (const [extension, timing] of Object.entries({ png: { at: poster }, gif: animated, webp: animated })) {
    const file = here(`../out/${name}.${extension}`);
    await render(source, file, { ...timing, beforeFrame });
    console.log(file);
  }
}
