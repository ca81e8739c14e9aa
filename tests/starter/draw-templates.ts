/** Remakes the art in templates/: `npx tsx tests/starter/draw-templates.ts`, after a build. */
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { load, updateSidecar } from "celwork/node";
import sharp from "sharp";
import { ground } from "../../examples/action/art/ground.js";
import { propClips } from "../../examples/action/art/props.js";
import { PROPS } from "../../examples/action/layout.js";
import { HEIGHT, WIDTH } from "../../templates/common/src/level.js";
import { heroFile, rasterise, slimeFile } from "./art.js";

/** A part of the action game's map where nothing stands in the way. */
const CORNER = [540, 56];

const [map, props] = [ground(), propClips()];
for (const { clip, x, y } of PROPS.toSorted((one, other) => one.y - other.y)) {
  if (y < CORNER[1] + HEIGHT)
    map.draw(props.find(({ name }) => name === clip).layers[0].frames[0].picture, x, y);
}
const raw = { width: WIDTH, height: HEIGHT, channels: 4 };
const png = sharp(rasterise(map.pixels, CORNER, [WIDTH, HEIGHT]), { raw }).png({ palette: true, dither: 0 });
const files = {
  "ground.png": await png.toBuffer(),
  "hero.aseprite": heroFile(),
  "slime.aseprite": slimeFile(),
};
for (const [name, bytes] of Object.entries(files)) {
  const file = fileURLToPath(new URL(`../../templates/common/art/${name}`, import.meta.url));
  writeFileSync(file, bytes);
  await updateSidecar(await load(file));
}
