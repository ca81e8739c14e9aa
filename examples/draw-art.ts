/** Remakes every example's images and models from the scripts in its art/ folder: `npx tsx examples/draw-art.ts`. */
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { formatJson } from "../src/export/celwork/format-json.js";
import { actionSheets } from "./action/art/index.js";
import { packSheet } from "./action/art/sheet.js";
import { type Drawing, element } from "./art/svg.js";
import { cardDrawings } from "./cards/art/index.js";
import { effectDrawings } from "./effects/art/index.js";
import { foxSheet, foxSpec } from "./fox/art/index.js";
import { meadowDrawings } from "./fox/art/meadow.js";
import { knightModels } from "./knight/art/index.js";
import { yardDrawings } from "./yard/art/index.js";

async function writePng({ width, height, body, retouch }: Drawing, file: string): Promise<void> {
  const svg = element("svg", { xmlns: "http://www.w3.org/2000/svg", width, height }, body);
  const pixels = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  retouch?.(pixels);
  await sharp(pixels, { raw: { width, height, channels: 4 } })
    .png({ compressionLevel: 9 })
    .toFile(fileURLToPath(new URL(file, import.meta.url)));
  console.log(`examples/${file}`);
}

const examples = {
  cards: cardDrawings,
  effects: effectDrawings,
  fox: { fox: foxSheet, ...meadowDrawings },
  yard: yardDrawings,
};
for (const [example, drawings] of Object.entries(examples)) {
  for (const [name, drawing] of Object.entries(drawings)) {
    await writePng(drawing, `${example}/images/${name}.png`);
  }
}

// The round trip drops the fields that are undefined.
await writeFile(
  new URL("fox/fox.cel.json", import.meta.url),
  formatJson(JSON.parse(JSON.stringify(foxSpec))),
);
console.log("examples/fox/fox.cel.json");

for (const [name, draw] of Object.entries(actionSheets)) {
  const { image, json } = packSheet(name, draw());
  const { data, width, height } = image;
  // Each has under 256 colours, so a palette loses nothing.
  const png = sharp(data, { raw: { width, height, channels: 4 } }).png({
    palette: true,
    dither: 0,
    effort: 10,
  });
  await png.toFile(fileURLToPath(new URL(`action/images/${name}.png`, import.meta.url)));
  await writeFile(new URL(`action/${name}.cel.json`, import.meta.url), json);
  console.log(`examples/action/${name}.cel.json`);
}

for (const [name, bytes] of Object.entries(await knightModels())) {
  await writeFile(new URL(`knight/${name}`, import.meta.url), bytes);
  console.log(`examples/knight/${name}`);
}
