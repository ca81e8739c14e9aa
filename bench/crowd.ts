import { fileURLToPath } from "node:url";
import type { CrowdJob, CrowdLoad } from "./browser/crowd/loads.js";
import { withBuiltApp } from "./browser/site.js";
import { printHeading, printRace } from "./report.js";

const APP = fileURLToPath(new URL("browser/crowd", import.meta.url));
const PUBLIC = fileURLToPath(new URL("../examples/knight", import.meta.url));

/** Each has its name, and the least ratio to the crowd that is posed on the CPU. */
const LOADS: readonly [string, CrowdLoad, number?][] = [
  ["Three clips, all in view", {}, 10],
  ["A game: all move and listen, 3% crossfade", { isGame: true }],
  ["The same with shadows, a tenth in view", { isGame: true, hasShadows: true, isClose: true }],
  ["All blend two clips", { blends: true }],
];

/** The main thread's time for a game's own commands, the update and `renderer.render`. */
export async function benchCrowd(): Promise<void> {
  await withBuiltApp({ root: APP, publicDir: PUBLIC, build: { minify: false } }, async (page, url) => {
    const race = async (job: CrowdJob): Promise<number[]> => {
      await page.goto(url);
      return page.evaluate((job) => window.raceCrowds(job), job);
    };
    printHeading("10,000 knights in a CrowdMesh", "on the CPU");
    for (const [name, load, target] of LOADS) {
      const [ours, theirs] = await race({
        load,
        count: 10_000,
        entrants: ["mesh", "arrays"],
        frames: load.blends ? 40 : 160,
      });
      printRace(name, ours, theirs, target);
    }
    printHeading("1,000 knights in a CrowdMesh", "SkinnedMesh");
    for (const [name, load] of LOADS.slice(0, 2)) {
      const [ours, theirs] = await race({ load, count: 1000, entrants: ["mesh", "three"], frames: 40 });
      printRace(name, ours, theirs);
    }
  });
}
