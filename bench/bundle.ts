import { cp, mkdir } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { load, pack, save } from "celwork/node";
import type { Page, Response } from "playwright-core";
import type { InlineConfig } from "vite";
import { withBuiltApp } from "./browser/site.js";
import { printHeading, printRow } from "./report.js";
import { configOf, gzippedSize, isCode, kilobytes, RUNTIME_APPS } from "./runtime-apps.js";
import { loadFigure } from "./skeleton-figure.js";
import { loadData } from "./skeleton-scenes.js";

const pathTo = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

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
function fetchedBy(app: InlineConfig): Promise<{ bytes: number; hasSkeletons: boolean }> {
  return withBuiltApp(app, async (page, url) => {
    const responses: Response[] = [];
    page.on("response", (response) => responses.push(response));
    await page.goto(url);
    await waitUntilPlaying(page);
    const scripts = responses.filter((response) => isCode(response.url()));
    const bodies = await Promise.all(scripts.map((script) => script.body()));
    return {
      bytes: gzippedSize(bodies),
      hasSkeletons: bodies.some((body) => SKELETON_WORDS.test(`${body}`)),
    };
  });
}

export async function benchBundle(): Promise<void> {
  await mkdir(PUBLIC, { recursive: true });
  for (const file of ["hen.cel.json", "images/hen.png"]) {
    await cp(pathTo(`../examples/yard/${file}`), `${PUBLIC}/${file}`);
  }
  await pack([await load(`${PUBLIC}/hen.cel.json`)], `${PUBLIC}/hen.json`, { format: "pixi" });

  await save(await loadData(await loadFigure()), `${PUBLIC}/body.cel.json`);

  const fileApp = (app: string): InlineConfig => ({ root: pathTo(`browser/apps/${app}`), publicDir: PUBLIC });
  const [plain, withBones] = [await fetchedBy(fileApp("celwork")), await fetchedBy(fileApp("skeleton"))];
  const theirs = (await fetchedBy(fileApp("pixi"))).bytes;
  const beside = (bytes: number) => ({ peer: kilobytes(theirs), result: `${(theirs / bytes).toFixed(1)}×` });
  printHeading("Scripts fetched, gzipped", "PixiJS");
  for (const app of RUNTIME_APPS) {
    const { name, target } = app;
    const { bytes } = await fetchedBy(await configOf(app));
    printRow({
      name: `celwork/runtime, on compiled art: ${name}`,
      ours: kilobytes(bytes),
      ...(name === "sprites" ? beside(bytes) : { result: "" }),
      ...(target !== undefined && { target: `≤ ${target / 1000} kB`, met: bytes <= target }),
    });
  }
  printRow({
    name: "celwork/web, loading a file of sprites",
    ours: kilobytes(plain.bytes),
    ...beside(plain.bytes),
  });
  printRow({
    name: "Skeleton code in that",
    ours: plain.hasSkeletons ? "some" : "none",
    result: "",
    target: "none",
    met: !plain.hasSkeletons && withBones.hasSkeletons,
  });
  printRow({ name: "The same app, with a skeleton", ours: kilobytes(withBones.bytes), result: "" });
}
