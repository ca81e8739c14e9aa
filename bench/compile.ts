// A game's folder of art: the command from a cold start, and a save under the Vite plugin, up to the browser's frame.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import celwork from "celwork/vite";
import { chromium } from "playwright-core";
import { createServer } from "vite";
import { findBrowser } from "./browser/site.js";
import { median, printHeading, printRow } from "./report.js";
import { seededRandom } from "./scenes.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const SOURCES = 500;
const SAVES = 20;
const MOST_MS = 300;
/** The sides and the frame counts of pickups, enemies and heroes, of which a game has ever fewer. */
const SHAPES = [
  [16, 4],
  [16, 6],
  [32, 8],
  [32, 8],
  [32, 12],
  [48, 16],
  [64, 24],
];
const SIDECAR = {
  sidecar: 1,
  boxes: { body: [4, 4, 8, 8] },
  clips: { walk: { frames: { 1: { event: "step" } } } },
};

/** It imports every module, and plays them all. The one that is being edited covers the others. */
const GAME = `
import { load, mount, Player, Stage } from "celwork/runtime";
const stage = new Stage({ width: 64, height: 64 });
const all = Object.values(import.meta.glob("./art/s*.js", { eager: true, import: "default" }));
const players = new Map();
for (const [index, data] of (await Promise.all(all.map(load))).entries()) {
  const player = stage.add(new Player(data));
  player.play("walk");
  player.x = 100 + index;
  players.set(all[index].name, player);
}
const canvas = document.querySelector("canvas");
mount(canvas, stage, { renderer: "canvas" });
globalThis.watchFor = (name, red) => {
  for (const [other, player] of players) player.x = other === name ? 0 : 100;
  globalThis.seen = new Promise((resolve) => {
    const look = () => {
      const [found, , , alpha] = canvas.getContext("2d").getImageData(8, 8, 1, 1).data;
      found === red && alpha === 255 ? resolve(Date.now()) : requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
};
`;

type Pixel = readonly number[];
interface AsepriteWriter {
  asepriteFile(frames: Buffer[][], options: object): Buffer;
  cel(layer: number, pixels: Pixel[], options: object): Buffer;
  layer(name: string): Buffer;
  tags(...tags: object[]): Buffer;
}

/** Two layers of pixel art, in patches from a small palette. The pixel at (8, 8) of each frame has the given red. */
function spriteOf({ asepriteFile, cel, layer, tags }: AsepriteWriter, index: number, red: number): Buffer {
  const random = seededRandom(index + 1 + red * SOURCES);
  const [side, count] = SHAPES[index % SHAPES.length];
  const palette = Array.from({ length: 12 }, () => [...[0, 1, 2].map(() => Math.floor(random() * 256)), 255]);
  const frames = Array.from({ length: count }, () => {
    const reach = side * (0.38 + 0.12 * random());
    let color = palette[0];
    const pixels = Array.from({ length: side * side }, (_, at): Pixel => {
      if (random() < 0.3) color = palette[Math.floor(random() * palette.length)];
      return Math.hypot((at % side) - side / 2, Math.floor(at / side) - side / 2) < reach
        ? color
        : [0, 0, 0, 0];
    });
    return [cel(0, pixels, { size: [side, side] }), cel(1, [[red, 0, 0, 255]], { x: 8, y: 8 })];
  });
  const clips = [
    { name: "idle", from: 0, to: 1 },
    { name: "walk", from: 2, to: count - 1 },
  ];
  frames[0].unshift(layer("body"), layer("mark"), tags(...clips));
  return asepriteFile(frames, { size: [side, side] });
}

/** Every fifth source has a sidecar. The package is copied in, as an install does, so that Vite bundles it. */
function makeProject(root: string, writer: AsepriteWriter): void {
  for (const folder of ["art", "src"]) fs.mkdirSync(join(root, folder));
  for (let index = 0; index < SOURCES; index++) {
    const file = join(root, "art", `s${index}.aseprite`);
    fs.writeFileSync(file, spriteOf(writer, index, 0));
    if (index % 5 === 0) fs.writeFileSync(`${file}.cel.json`, JSON.stringify(SIDECAR));
  }
  const home = join(root, "node_modules", "celwork");
  for (const name of ["package.json", "dist"])
    fs.cpSync(join(PACKAGE, name), join(home, name), { recursive: true });
  fs.symlinkSync(join(PACKAGE, "node_modules"), join(home, "node_modules"), "junction");
  fs.writeFileSync(join(root, "src", "main.js"), GAME);
  const page =
    '<canvas style="width: 64px; height: 64px"></canvas><script type="module" src="/src/main.js"></script>';
  fs.writeFileSync(join(root, "index.html"), page);
}

/** The milliseconds of the whole command, with the start of Node. */
function timeCommand(root: string, expected: string): number {
  const args = ["node_modules/celwork/dist/cli/main.js", "--no-addins", "compile", "art", "-o", "src/art"];
  const start = performance.now();
  const said = execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  if (!said.includes(expected)) throw new Error(`Expected "${expected}", and the command said: ${said}`);
  return performance.now() - start;
}

/** The milliseconds from the start of each save to the first frame that has its pixel. Each saves another source. */
async function timeSaves(root: string, writer: AsepriteWriter, executablePath: string): Promise<number[]> {
  const server = await createServer({
    ...{ root, configFile: false, logLevel: "error", plugins: [celwork()] },
    server: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({ executablePath });
  try {
    await server.listen();
    const page = await browser.newPage();
    let loads = 0;
    page.on("load", () => loads++).on("pageerror", (error) => console.error(error));
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.waitForFunction("globalThis.watchFor");
    const times: number[] = [];
    for (let save = 1; save <= SAVES; save++) {
      const index = (save * 83) % SOURCES;
      const bytes = spriteOf(writer, index, save);
      await page.evaluate(`watchFor("s${index}", ${save})`);
      await sleep(250);
      const start = Date.now();
      fs.writeFileSync(join(root, "art", `s${index}.aseprite`), bytes);
      const seen = await Promise.race([
        page.evaluate<number>("seen"),
        sleep(10_000, Infinity, { ref: false }),
      ]);
      times.push(seen - start);
    }
    if (loads !== 1) throw new Error("The page was reloaded");
    return times;
  } finally {
    await browser.close();
    await server.close();
  }
}

export async function benchCompile(): Promise<void> {
  const executablePath = await findBrowser();
  if (executablePath === undefined) {
    throw new Error("This section needs Chromium or Chrome. Install one, or set CHROME_PATH.");
  }
  const writer: AsepriteWriter = await import(
    new URL("../tests/support/aseprite-writer.js", import.meta.url).href
  );
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "celwork-bench-")));
  const ms = (time: number): string => `${time.toFixed(0)} ms`;
  try {
    makeProject(root, writer);
    printHeading(`The asset pipeline, with ${SOURCES} sources`, "first run");
    const first = timeCommand(root, `${SOURCES} compiled`);
    const again = median([1, 2, 3].map(() => timeCommand(root, ": 0 compiled")));
    const share = `${((100 * again) / first).toFixed(1)}%`;
    const name = "celwork compile, with nothing changed";
    printRow({
      name,
      ours: ms(again),
      peer: ms(first),
      result: share,
      target: "< 10%",
      met: again < first / 10,
    });

    const times = await timeSaves(root, writer, executablePath);
    const [usual, slowest] = [median(times), Math.max(...times)];
    const target = `< ${MOST_MS} ms`;
    printRow({
      name: "from a save to the new picture, median",
      ours: ms(usual),
      result: "",
      target,
      met: usual < MOST_MS,
    });
    printRow({ name: `the slowest of ${SAVES} saves`, ours: ms(slowest), result: "" });
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
