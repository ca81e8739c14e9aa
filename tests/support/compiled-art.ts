import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { compile } from "celwork/node";
import * as runtime from "celwork/runtime";
import { build } from "esbuild";
import { asepriteFile, cel, layer, slice, tags } from "./aseprite-writer.js";

/**
 * Compiled art that can be sent to a page as JSON, where `linked` makes it whole. Its clip "glow" has a square of each colour in turn, for a second
 * each, with the box "body" around it.
 */
export async function squareArt(side, colours, clip = "glow") {
  const frames = colours.map((rgb) => [
    cel(0, Array(side * side).fill([...rgb, 255]), { size: [side, side] }),
  ]);
  const body = slice("body", { box: [0, 0, side, side] });
  frames[0].unshift(layer("body"), tags({ name: clip, from: 0, to: colours.length - 1 }), body);
  const folder = mkdtempSync(path.join(tmpdir(), "celwork-art-"));
  const [source, output] = ["art", "out"].map((name) => path.join(folder, name));
  try {
    mkdirSync(source);
    const file = asepriteFile(frames, { size: [side, side], durations: colours.map(() => 1000) });
    writeFileSync(path.join(source, "square.aseprite"), file);
    await compile(source, output);
    const entryPoints = [path.join(output, "square.js")];
    const { outputFiles } = await build({
      entryPoints,
      bundle: true,
      format: "cjs",
      packages: "external",
      write: false,
    });
    const module = {};
    const featureNames = Object.fromEntries(Object.keys(runtime).map((name) => [name, name]));
    new Function("module", "require", outputFiles[0].text)(module, () => featureNames);
    return module.exports.default;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
