import { cp, mkdir } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { load, pack, save } from "celwork/node";
import type { Page, Response } from "playwright-core";
import { withBuiltApp } from "./browser/site.js";
import { printHeading, printRow } from "./report.js";
import { loadFigure } from "./skeleton-figure.js";
import { loadData } from "./skeleton-scenes.js";

const pathTo = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

const MOST_BYTES = 30_000;
/** What the apps load. */
const PUBLIC = pathTo("../out/bench/bundle");
/** Words that only the skeleton code has, and that minifying keeps: from its format, and from its kernel. */
const SKELETON_WORDS = /linkedMesh|noScaleOrReflection|applyLayer/;
const MOST_LOOKS = 50;

/** Three different pictures are more than a blank canvas and a still frame can give. */
async function waitUntilPlaying(page: Page): Promise<void> {
  const pictures = new Set<string>();
  for (let look = 0; pictures.size < 3; look++) {
    if (look === MOST_LOOKS) {
      throw new Error("The app does not play its animation");
    }
    pictures.add((await page.locator("canvas").screenshot()).toString("base64"));
  }
}

/** The scripts that the app has fetched by the time it plays, each gzipped alone. Chunks that it never asks for are free. */
function fetchedBy(app: string): Promise<{ bytes: number; hasSkeletons: boolean }> {
  return withBuiltApp({ root: pathTo(`browser/apps/${app}`), publicDir: PUBLIC }, async (page, url) => {
    const responses: Response[] = [];
    page.on("response", (response) => responses.push(response));
    await page.goto(url);
    await waitUntilPlaying(page);
    const scripts = responses.filter((response) => response.url().endsWith(".js"));
    const bodies = await Promise.all(scripts.map((script) => script.body()));
    const bytes = bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
    return { bytes, hasSkeletons: bodies.some((body) => SKELETON_WORDS.test(`${body}`)) };
  });
}

export async function benchBundle(): Promise<void> {
  await mkdir(PUBLIC, { recursive: true });
  for (const file of ["hen.cel.json", "images/hen.png"]) {
    await cp(pathTo(`../examples/yard/${file}`), `${PUBLIC}/${file}`);
  }
  await pack([await load(`${PUBLIC}/hen.cel.json`)], `${PUBLIC}/hen.json`, { format: "pixi" });

  await save(await loadData(await loadFigure()), `${PUBLIC}/body.cel.json`);

  const [plain, withBones] = [await fetchedBy("celwork"), await fetchedBy("skeleton")];
  const [ours, theirs] = [plain.bytes, (await fetchedBy("pixi")).bytes];
  const size = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  printHeading("Scripts fetched, gzipped", "PixiJS");
  printRow({
    name: "Load an animation and play it with WebGL2",
    ours: size(ours),
    peer: size(theirs),
    result: `${(theirs / ours).toFixed(1)}×`,
    target: `≤ ${MOST_BYTES / 1000} kB`,
    met: ours <= MOST_BYTES,
  });
  printRow({
    name: "Skeleton code in that",
    ours: plain.hasSkeletons ? "some" : "none",
    result: "",
    target: "none",
    met: !plain.hasSkeletons && withBones.hasSkeletons,
  });
  printRow({ name: "The same app, with a skeleton", ours: size(withBones.bytes), result: "" });
}
