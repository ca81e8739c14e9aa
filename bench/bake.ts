import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { type BakeOptions, bake, load, loadRig } from "celwork/node";
import type { RigData } from "celwork/rig";
import { build } from "esbuild";
import { compareSheet } from "./bake-compare.js";
import type { SheetJob } from "./bake-page.js";
import { findBrowser } from "./browser/site.js";
import { median, printHeading, printRace, printRow } from "./report.js";

const pathTo = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

/** The first that exists is used. The targets are set for the first. */
const MODELS = [
  { file: pathTo("../../shared/corpus/gltf/KayKit-Adventurers/Knight.glb"), clip: "Walking_A" },
  { file: pathTo("../examples/knight/knight.glb"), clip: "walk" },
];
const CLI = pathTo("../dist/cli/main.js");
/** Inside the project, so that the peer finds its packages. */
const FOLDER = pathTo("../out/bench-bake");
const inFolder = (name: string): string => path.join(FOLDER, name);

const [DIRECTIONS, FRAMES, SIDE] = [8, 12, 128];
const SHEET_FLAGS = ["--directions", `${DIRECTIONS}`, "--size", `${SIDE}x${SIDE}`];
const ROUNDS = 7;
const OPTION_ROUNDS = 3;
const LEAST_OVERLAP = 0.97;

/** Runs Node, and gives the milliseconds until it has ended and the number on its last line. */
async function runNode(args: readonly string[]): Promise<{ time: number; figure: number }> {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return { time: performance.now() - start, figure: Number(stdout.trim().split("\n").at(-1)) };
}

/** Outside the timers, so that no contestant pays for a compiler. */
async function buildPrograms(): Promise<void> {
  const common = { bundle: true, format: "esm", outdir: FOLDER } as const;
  await build({ ...common, entryPoints: [pathTo("bake-page.ts")], minify: true });
  const entryPoints = [pathTo("bake-peer.ts"), pathTo("bake-memory.ts")];
  await build({ ...common, entryPoints, platform: "node", packages: "external" });
}

/** The peer is handed the camera that Celwork has to work out. */
async function peerJob(rig: RigData, clip: string): Promise<SheetJob> {
  const options = { clips: [clip], frames: FRAMES, directions: DIRECTIONS, size: [SIDE, SIDE] } as const;
  const { size, anchor, pivot, pixelsPerUnit } = await bake(rig, inFolder("camera.cel.json"), options);
  return {
    model: "/model.glb",
    clip,
    times: Array.from({ length: FRAMES }, (_, index) => (index * rig.clip(clip).duration) / FRAMES),
    headings: Array.from({ length: DIRECTIONS }, (_, index) => (index * 360) / DIRECTIONS),
    ...{ size, anchor, pivot, pixelsPerUnit },
    ...{ pitch: 30, light: [-35, 40], intensity: 0.8, ambient: 0.35 },
  };
}

async function raceProcesses(browser: string, file: string, job: SheetJob, target?: number): Promise<void> {
  const [atlas, sheet] = [inFolder("ours.cel.json"), inFolder("theirs.png")];
  const ours = [CLI, "bake", file, "--clip", job.clip, "--frames", `${FRAMES}`, ...SHEET_FLAGS, "-o", atlas];
  const theirs = [
    inFolder("bake-peer.js"),
    browser,
    inFolder("bake-page.js"),
    file,
    JSON.stringify(job),
    sheet,
  ];
  const rounds: { ours: number; theirs: number; inPage: number }[] = [];
  // The first round fills the system's file cache, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    const [own, peer] = [await runNode(ours), await runNode(theirs)];
    rounds.push({ ours: own.time, theirs: peer.time, inPage: peer.figure });
  }
  const { overlap } = await compareSheet(await load(atlas), job, await readFile(sheet));
  if (!(overlap >= LEAST_OVERLAP)) {
    throw new Error(`Baking: the two results differ; their silhouettes overlap by ${overlap}`);
  }
  const timeOf = (part: keyof (typeof rounds)[0]): number =>
    median(rounds.slice(1).map((round) => round[part]));
  const name = `${DIRECTIONS} headings × ${FRAMES} frames at ${SIDE}×${SIDE}, whole process`;
  printRace(name, timeOf("ours"), timeOf("theirs"), target);
  printRace("The same, against a page that is open already", timeOf("ours"), timeOf("inPage"));
  printRow({ name: "Overlap of the silhouettes", ours: "", result: `${(overlap * 100).toFixed(1)}%` });
}

async function measureAllClips(file: string, clips: number, hasTarget: boolean): Promise<void> {
  const probe = ["--import", pathToFileURL(inFolder("bake-memory.js")).href];
  const { time, figure: megabytes } = await runNode([
    ...probe,
    CLI,
    "bake",
    file,
    ...SHEET_FLAGS,
    "-o",
    inFolder("all.cel.json"),
  ]);

  printRow({
    name: `All ${clips} clips: time and peak memory`,
    ours: `${(time / 1000).toFixed(1)} s`,
    result: `${megabytes.toFixed(0)} MB`,
    target: hasTarget ? "< 1000 MB" : undefined,
    met: !hasTarget || megabytes < 1000,
  });
}

/** What each look and layer costs, next to the same sheet without it. The variants take turns. */
async function measureOptions(rig: RigData, clip: string): Promise<void> {
  const sword = await loadRig(pathTo("../examples/knight/sword.glb"));
  const [right, left] = ["handslot.r", "handslot.l"].map((socket) => ({ attach: { [socket]: sword } }));
  const variants: [name: string, options: BakeOptions, base: number][] = [
    ["The smooth look, in this process", {}, 0],
    ["The pixel look, against that", { look: "pixel" }, 0],
    ["The smooth look in 32 colours, against that", { colors: 32 }, 0],
    ["Pixels with a blob shadow, against none", { look: "pixel", shadow: "blob" }, 1],
    ["Pixels with a cast shadow, against none", { look: "pixel", shadow: "cast" }, 1],
    ["Pixels with two pieces of equipment, against none", { look: "pixel", equipment: { right, left } }, 1],
  ];
  const sheet = { clips: [clip], frames: FRAMES, directions: DIRECTIONS, size: [SIDE, SIDE] } as const;
  const times = variants.map((): number[] => []);
  for (let round = 0; round <= OPTION_ROUNDS; round++) {
    for (const [index, [, options]] of variants.entries()) {
      const start = performance.now();
      await bake(rig, inFolder("options.cel.json"), { ...sheet, ...options });
      times[index].push(performance.now() - start);
    }
  }
  const medians = times.map((own) => median(own.slice(1)));
  for (const [index, [name, , base]] of variants.entries()) {
    const result = index === base ? "" : `${(medians[index] / medians[base]).toFixed(2)}× the time`;
    printRow({ name, ours: `${medians[index].toFixed(0)} ms`, result });
  }
}

export async function benchBake(): Promise<void> {
  const model = MODELS.find(({ file }) => existsSync(file)) ?? MODELS[1];
  const hasTargets = model === MODELS[0];
  const rig = await loadRig(model.file);
  printHeading(`Baking ${path.basename(model.file)}`, "three.js");
  await mkdir(FOLDER, { recursive: true });
  try {
    await buildPrograms();
    const browser = await findBrowser();
    if (browser === undefined) {
      console.log("  No race: three.js needs Chromium. Install it, or set CHROME_PATH.");
    } else {
      await raceProcesses(browser, model.file, await peerJob(rig, model.clip), hasTargets ? 5 : undefined);
    }
    await measureOptions(rig, model.clip);
    await measureAllClips(model.file, rig.clips.length, hasTargets);
  } finally {
    await rm(FOLDER, { recursive: true, force: true });
  }
}
