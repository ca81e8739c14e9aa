import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { IN_VIEW, LOADS, type LoadName, type Name, type Targets, TITLES } from "./browser/contestants.js";
import { withBuiltApp } from "./browser/site.js";
import { printHeading, printRace, printRow } from "./report.js";
import { loadFigure, writeFigure } from "./skeleton-figure.js";

const APP = fileURLToPath(new URL("browser/race", import.meta.url));
const PUBLIC = fileURLToPath(new URL("../out/bench/race", import.meta.url));
/** The share of the sprites' pixels by which two pictures may differ. */
const MOST_WRONG = 0.01;
const PICKED_AMONG = 50_000;
const IN_WORLD = 100_000;
const CAMERA_ROWS = [
  ["The game moves those in view", { listens: false, drivesAll: false }],
  ["The same, and all have listeners", { listens: true, drivesAll: false }],
  ["All have listeners, and the game moves all", { listens: true, drivesAll: true }],
] as const;

/** Each is a list with commas, and narrows the run. */
export interface BrowserChoices {
  readonly loads?: string;
  readonly contestants?: string;
  readonly counts?: string;
  /** Not a list: the folder of the skeleton. */
  readonly figure?: string;
}

function choose<Known extends string>(
  option: string,
  list: string | undefined,
  known: readonly Known[],
): Known[] {
  const wanted = list?.split(",") ?? known;
  if (!wanted.every((name) => known.some((each) => each === name))) {
    throw new Error(`--${option} takes some of ${known.join(",")}`);
  }
  return known.filter((name) => wanted.includes(name));
}

/**
 * Celwork alone races all peers, and what runs inside a host only that host's own sprite, or DragonBones. With all of them on one
 * page, each would find the processor's caches far colder than a game does.
 */
function heatsOf(names: readonly Name[]): Name[][] {
  const isHosted = (name: Name): boolean => /^celwork.*-(pixi|phaser)$/.test(name);
  const inHosts = ["pixi", "phaser"].map((host) =>
    names.filter((name) => name === host || name === "dragonbones" || name.endsWith(`-${host}`)),
  );
  const heats = [names.filter((name) => !isHosted(name)), ...inHosts.filter((heat) => heat.some(isHosted))];
  return heats.filter((heat) => heat.some((name) => name.startsWith("celwork")));
}

function printResults(load: LoadName, count: number, names: readonly Name[], times: readonly number[]): void {
  const targets: Targets = LOADS[load].targets;
  const results = names.map((name, index) => ({ name, time: times[index] }));
  const ours = results.filter(({ name }) => name.startsWith("celwork"));
  const peers = results.filter((result) => !ours.includes(result));
  for (const { name, time } of ours) {
    printHeading(`${LOADS[load].title}, ${count.toLocaleString("en")}: ${TITLES[name]}`, "peer");
    for (const peer of peers) {
      printRace(TITLES[peer.name], time, peer.time, targets[name]?.[peer.name]);
    }
    if (peers.length === 0) {
      printRow({ name: "Alone", ours: `${time.toFixed(2)} ms`, result: "" });
    }
  }
}

async function checkPictures(page: Page, load: LoadName, names: readonly Name[]): Promise<void> {
  const wrong = await page.evaluate((job) => window.race.compare(job.load, job.names), { load, names });
  for (const [index, share] of wrong.entries()) {
    if (!(share <= MOST_WRONG)) {
      throw new Error(
        `${load}: ${names[index]} and ${names[0]} differ in ${(share * 100).toFixed(1)}% of the picture`,
      );
    }
  }
}

async function benchCamera(page: Page, url: string): Promise<void> {
  const [all, seen] = [IN_WORLD, IN_VIEW].map((count) => count.toLocaleString("en"));
  printHeading(`A moving camera over ${all}, with ${seen} in view`, "those alone");
  for (const [name, rules] of CAMERA_ROWS) {
    await page.goto(url);
    const [world, view] = await page.evaluate((job) => window.race.camera(job.count, job.rules), {
      count: IN_WORLD,
      rules,
    });
    const [ours, peer] = [world, view].map((time) => `${time.toFixed(2)} ms`);
    printRow({
      name,
      ours,
      peer,
      result: `${(world / view).toFixed(1)}×`,
      target: "≤ 3×",
      met: world <= 3 * view,
    });
  }
}

async function benchMachineGame(page: Page, url: string): Promise<void> {
  printHeading("Game load, 10,000 with a state machine each", "without");
  for (const sorts of [true, false]) {
    await page.goto(url);
    const [without, ...times] = await page.evaluate((sorts) => window.race.machines(10_000, sorts), sorts);
    for (const [index, load] of ["set when the clip is to change", "a new speed on every frame"].entries()) {
      printRow({
        name: `${sorts ? "Sorted" : "Unsorted"}, ${load}`,
        ours: `${times[index].toFixed(2)} ms`,
        peer: `${without.toFixed(2)} ms`,
        result: `${(times[index] / without).toFixed(2)}×`,
        target: "≤ 1.5×",
        met: times[index] <= 1.5 * without,
      });
    }
  }
}

export async function benchBrowser(choices: BrowserChoices): Promise<void> {
  const loads = choose("loads", choices.loads, [
    ...(Object.keys(LOADS) as LoadName[]),
    "camera",
    "pick",
    "machines",
  ] as const);
  const chosen = choose("contestants", choices.contestants, Object.keys(TITLES) as Name[]);
  const figure = await loadFigure(choices.figure);
  writeFigure(figure, PUBLIC);
  await withBuiltApp({ root: APP, publicDir: PUBLIC, build: { minify: false } }, async (page, url) => {
    for (const load of loads.filter((name) => name !== "pick" && name !== "camera" && name !== "machines")) {
      for (const names of heatsOf(LOADS[load].names.filter((name) => chosen.includes(name)))) {
        await page.goto(url);
        await checkPictures(page, load, names);
        if (load.endsWith("skeletons")) console.log(`\nThe skeleton is ${figure.title}.`);
        for (const count of choices.counts?.split(",").map(Number) ?? LOADS[load].counts) {
          // A new page, with nothing left on the heap.
          await page.goto(url);
          const job = { load, names, count };
          printResults(
            load,
            count,
            names,
            await page.evaluate((job) => window.race.time(job.load, job.names, job.count), job),
          );
        }
      }
    }
    if (loads.includes("camera")) {
      await benchCamera(page, url);
    }
    if (loads.includes("machines")) {
      await benchMachineGame(page, url);
    }
    if (loads.includes("pick")) {
      await page.goto(url);
      const times = await page.evaluate((count) => window.race.pick(count), PICKED_AMONG);
      printHeading(`stage.pick among ${PICKED_AMONG.toLocaleString("en")}`);
      for (const [index, name] of ["On a sprite", "On none"].entries()) {
        printRow({
          name,
          ours: `${times[index].toFixed(2)} ms`,
          result: "",
          target: "< 1 ms",
          met: times[index] < 1,
        });
      }
    }
  });
}
