import { fileURLToPath } from "node:url";
import type { AnimationSpec, LayerSpec } from "celwork";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { withBuiltApp } from "./browser/site.js";
import { median, printHeading, printRow } from "./report.js";

const STUDIO = fileURLToPath(new URL("../studio", import.meta.url));
const LAYERS = 100;
const [SIDE, CELLS] = [32, 16];
const [WARM_UP_STEPS, STEPS] = [10, 100];
const MOST_MS = 16;

/** Each layer flips through frames of its own lengths while it turns and fades. */
async function makeFile(framesPerLayer: number): Promise<Buffer> {
  const raw = { width: SIDE * CELLS, height: SIDE, channels: 4 } as const;
  const pixels = Uint8Array.from({ length: raw.width * SIDE * 4 }, (_, at) =>
    at % 4 === 3 ? 255 : ((at >> 7) % CELLS) * (15 + (at % 4) * 40),
  );
  const png = await sharp(pixels, { raw }).png().toBuffer();
  const layers = Array.from({ length: LAYERS }, (_, layer): LayerSpec => {
    const frames = Array.from({ length: framesPerLayer }, (_, frame): LayerSpec["frames"][number] => ({
      image: "sheet",
      rect: [((layer + frame) % CELLS) * SIDE, 0, SIDE, SIDE],
      duration: 60 + ((layer + frame) % 5) * 20,
    }));
    return {
      name: `layer ${layer}`,
      origin: [(layer % 10) * 48, Math.floor(layer / 10) * 48],
      frames,
      fade: { values: [1, 0.5, 1], duration: 500 },
      rotate: { values: [0, 360], center: [16, 16], duration: 1000 },
    };
  });
  const images = { sheet: `data:image/png;base64,${png.toString("base64")}` };
  const spec: AnimationSpec = { celwork: 1, images, clips: [{ name: "busy", layers }] };
  return Buffer.from(JSON.stringify(spec));
}

async function open(page: Page, url: string, buffer: Buffer): Promise<void> {
  await page.goto(url);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("banner").getByRole("button", { name: "Open" }).click();
  await (await choosing).setFiles({ name: "busy.cel.json", mimeType: "application/json", buffer });
  // With a layer selected, the viewport has handles to move and the inspector has fields to show.
  const timeline = page.getByRole("region", { name: "Timeline" });
  await timeline
    .getByRole("button", { name: `layer ${LAYERS - 1}`, exact: true })
    .click({ timeout: 120_000 });
}

/**
 * Drags along the ruler, and gives the main thread's milliseconds for each step, up to the end of the next frame.
 * That is all of its work: script, and also style, layout and paint.
 */
async function scrub(page: Page): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyTime = async (): Promise<number> => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  const ruler = page.getByRole("slider", { name: "Playhead" });
  const view = await page.getByRole("application", { name: "Layers and frames" }).boundingBox();
  const [left, top] = [(view?.x ?? 0) + 240, (view?.y ?? 0) + 10];
  await page.mouse.move(left, top);
  await page.mouse.down();
  const times: number[] = [];
  const places = new Set<string | null>();
  for (let step = 1; step <= WARM_UP_STEPS + STEPS; step++) {
    const before = await busyTime();
    await page.mouse.move(left + step * 9, top);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    times.push((await busyTime()) - before);
    places.add(await ruler.getAttribute("aria-valuenow"));
  }
  await page.mouse.up();
  await session.detach();
  if (places.size < times.length) {
    throw new Error(`The playhead moved on only ${places.size} of ${times.length} steps`);
  }
  return times.slice(WARM_UP_STEPS);
}

function printScrub(name: string, times: readonly number[]): void {
  const slow = times.toSorted((first, second) => first - second)[Math.floor(times.length * 0.95)];
  printRow({
    name,
    ours: `${median(times).toFixed(1)} ms`,
    peer: `${slow.toFixed(1)} ms`,
    result: "",
    target: `< ${MOST_MS} ms`,
    met: slow < MOST_MS,
  });
}

export async function benchStudio(): Promise<void> {
  await withBuiltApp({ root: STUDIO, worker: { format: "es" } }, async (page, url) => {
    await page.setViewportSize({ width: 1920, height: 1080 });
    printHeading(`A step of scrubbing ${LAYERS} layers in the studio`, "95th of 100");
    await open(page, url, await makeFile(10));
    printScrub("1,000 frames in all", await scrub(page));
    await open(page, url, await makeFile(1000));
    printScrub("1,000 frames in each", await scrub(page));
    for (let clicks = 0; clicks < 7; clicks++) {
      await page.getByRole("button", { name: "Zoom the timeline in" }).press("Enter");
    }
    await page.getByRole("button", { name: "Go to the start" }).click();
    printScrub("1,000 frames in each, zoomed in to thumbnails", await scrub(page));
  });
}
