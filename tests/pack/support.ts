import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Player, Stage } from "celwork";
import { load, pack } from "celwork/node";
import { SoftwareRenderer } from "celwork/software";
import sharp from "sharp";
import { onTestFinished } from "vitest";

export const FORMATS = ["pixi", "phaser", "aseprite", "actions", "celwork"];

export function folder() {
  const made = mkdtempSync(path.join(tmpdir(), "celwork-pack-"));
  onTestFinished(() => rmSync(made, { recursive: true, force: true }));
  return made;
}

export const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

export async function readPng(file) {
  const { data, info } = await sharp(readFileSync(file))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
}

/** Packs and loads again. An action sheet gets the pivot that its warning names. */
export async function repack(data, format, options = {}) {
  const file = path.join(folder(), format === "actions" ? "atlas.xml" : "atlas.json");
  const { files, warnings } = await pack(data, file, { format, ...options });
  const loaded = await load(file);
  const center = /centerX="(.*)" centerY="(.*)"/.exec(warnings.join("\n"));
  if (center) {
    loaded.anchor = [Number(center[1]), Number(center[2])];
  }
  return { file, files, warnings, loaded };
}

/** A function from a time to the pixels of a clip, played with its anchor in the middle of the stage. */
export function viewer(data, clip, { side = 64, background = undefined, scale = 1 } = {}) {
  const stage = new Stage({ width: side, height: side, background });
  const player = stage.add(new Player(data, { x: side / 2, y: side / 2, scaleX: scale, scaleY: scale }));
  const renderer = new SoftwareRenderer();
  player.play(clip, { startTime: 0 });
  return (time) => {
    stage.update(time);
    stage.draw(renderer);
    return renderer.toImage().data;
  };
}

/** The largest difference in any channel, with colours weighted by their alpha. */
export function difference(first, second) {
  let most = 0;
  for (let at = 0; at < first.length; at++) {
    const weighted = (data) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
    most =
      first[at] === second[at] && at % 4 < 3
        ? most
        : Math.max(most, Math.abs(weighted(first) - weighted(second)));
  }
  return most;
}
