import { fileURLToPath } from "node:url";
import { type Name, TITLES } from "./browser/contestants.js";
import { withBuiltApp } from "./browser/site.js";
import { printHeading, printRace, printRow } from "./report.js";

const APP = fileURLToPath(new URL("browser/race", import.meta.url));
const TARGETS: Partial<Record<Name, number>> = { pixi: 5, phaser: 5 };
/** The share of the sprites' pixels by which two pictures may differ. */
const MOST_WRONG = 0.01;

function isName(name: string): name is Name {
  return Object.hasOwn(TITLES, name);
}

function readNames(list: string): Name[] {
  const names = list.split(",");
  if (!names.every(isName)) {
    throw new Error(`--contestants takes some of ${Object.keys(TITLES).join(",")}`);
  }
  return names;
}

function printResults(count: number, names: readonly Name[], times: readonly number[]): void {
  const results = names.map((name, index) => ({ name, time: times[index] }));
  const ours = results.filter(({ name }) => name.startsWith("celwork"));
  const peers = results.filter((result) => !ours.includes(result));
  const sprites = `${count.toLocaleString("en")} sprites`;
  if (ours.length === 0 || peers.length === 0) {
    printHeading(sprites);
    for (const { name, time } of results) {
      printRow({ name: TITLES[name], ours: "", result: `${time.toFixed(2)} ms` });
    }
    return;
  }
  for (const { name, time } of ours) {
    printHeading(`${sprites}, ${TITLES[name]}`, "peer");
    for (const peer of peers) {
      printRace(TITLES[peer.name], time, peer.time, name === "celwork" ? TARGETS[peer.name] : undefined);
    }
  }
}

/** Both arguments are lists with commas. */
export async function benchBrowser(
  contestants = Object.keys(TITLES).join(","),
  counts = "10000,50000",
): Promise<void> {
  const names = readNames(contestants);
  await withBuiltApp({ root: APP, build: { minify: false } }, async (page, url) => {
    await page.goto(url);
    const wrong = await page.evaluate((names) => window.race.compare(names), names);
    for (const [index, share] of wrong.entries()) {
      if (!(share <= MOST_WRONG)) {
        throw new Error(
          `${names[index]} and ${names[0]} differ in ${(share * 100).toFixed(1)}% of the picture`,
        );
      }
    }
    for (const count of counts.split(",").map(Number)) {
      // A new page, with nothing left on the heap.
      await page.goto(url);
      const times = await page.evaluate((job) => window.race.time(job.names, job.count), { names, count });
      printResults(count, names, times);
    }
  });
}
