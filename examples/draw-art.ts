/** Remakes every example's images and models from the scripts in its art/ folder: `npx tsx examples/draw-art.ts`. */
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { type Drawing, element } from "./art/svg.js";
import { cardDrawings } from "./cards/art/index.js";
import { effectDrawings } from "./effects/art/index.js";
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

const examples = { cards: cardDrawings, effects: effectDrawings, yard: yardDrawings };
for (const [example, drawings] of Object.entries(examples)) {
  for (const [name, drawing] of Object.entries(drawings)) {
    await writePng(drawing, `${example}/images/${name}.png`);
  }
}

for (const [name, bytes] of Object.entries(await knightModels())) {
  await writeFile(new URL(`knight/${name}`, import.meta.url), bytes);
  console.log(`examples/knight/${name}`);
}
