import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import * as files from "./importer-files.js";
import { runProbe } from "./probe.js";
import { printHeading, printRow } from "./report.js";

/** The bytes are those of the largest real file of that kind in the corpus. */
const KINDS: readonly [name: string, extension: string, bytes: number, write: files.Writer][] = [
  [".aseprite", "aseprite", 525_000, files.writeAseprite],
  ["GIF", "gif", 16_000, files.writeAnimated],
  ["APNG", "apng", 9_300, files.writeAnimated],
  ["WebP", "webp", 31_000, files.writeAnimated],
  ["BMP", "bmp", 66_000, files.writeBmp],
  ["JSON atlas", "json", 8_300, files.writeJsonAtlas],
  ["Sparrow XML", "xml", 11_500, files.writeSparrow],
  ["Cocos plist", "plist", 36_000, files.writePlist],
  ["libGDX", "atlas", 1_500, files.writeLibgdx],
];
const GROWTH = 10;
/** Half as much again as the file grows, for noise. Work that grew with the square would give 100. */
const MOST_RATIO = 15;
const TINY_COUNT = 16;

interface Cost {
  readonly milliseconds: number;
  /** The peak of the whole process, and how much of that the file added. */
  readonly megabytes: number;
  readonly added: number;
}

export async function benchImporters(): Promise<void> {
  printHeading("Loading a file, and one ten times as large", "ten times");
  const folder = await mkdtemp(path.join(tmpdir(), "celwork-bench-"));
  try {
    for (const [name, extension, bytes, write] of KINDS) {
      const tiny = path.join(folder, `tiny.${extension}`);
      await write(tiny, TINY_COUNT);
      const count = Math.round((TINY_COUNT * bytes) / (await stat(tiny)).size);
      const measure = async (times: number): Promise<Cost & { kilobytes: string }> => {
        const file = path.join(folder, `${times}.${extension}`);
        await write(file, count * times);
        const kilobytes = ((await stat(file)).size / 1000).toFixed(1);
        return { kilobytes, ...(await runProbe<Cost>("import-cost", [tiny, file])) };
      };
      const [small, large] = [await measure(1), await measure(GROWTH)];
      printGrowth(
        `${name}, ${small.kilobytes} and ${large.kilobytes} kB: time`,
        small.milliseconds,
        large.milliseconds,
        "ms",
      );
      const added = `the file adds ${small.added.toFixed(0)} and ${large.added.toFixed(0)} MB`;
      printGrowth(`  peak memory (${added})`, small.megabytes, large.megabytes, "MB");
    }
  } finally {
    await rm(folder, { recursive: true });
  }
}

function printGrowth(name: string, small: number, large: number, unit: string): void {
  printRow({
    name,
    ours: `${small.toFixed(1)} ${unit}`,
    peer: `${large.toFixed(1)} ${unit}`,
    result: `${(large / small).toFixed(1)}×`,
    target: `≤ ${MOST_RATIO}×`,
    met: large / small <= MOST_RATIO,
  });
}
