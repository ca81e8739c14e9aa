import { fileURLToPath } from "node:url";
import type { AnimationSpec, LayerSpec } from "celwork";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { withBuiltApp } from "./browser/site.js";
import { median, printHeading, printRow } from "./report.js";
import { CLIPS, makeCharacter } from "./studio-character.js";

type Place = readonly [x: number, y: number];

const STUDIO = fileURLToPath(new URL("../studio", import.meta.url));
const LAYERS = 100;
const [SIDE, CELLS] = [32, 16];
const [WARM_UP_STEPS, STEPS] = [10, 100];
const MOST_MS = 16;

/** A row of coloured cells, as a data URL. */
async function makeSheet(): Promise<string> {
  const raw = { width: SIDE * CELLS, height: SIDE, channels: 4 } as const;
  const pixels = Uint8Array.from({ length: raw.width * SIDE * 4 }, (_, at) =>
    at % 4 === 3 ? 255 : ((at >> 7) % CELLS) * (15 + (at % 4) * 40),
  );
  return `data:image/png;base64,${(await sharp(pixels, { raw }).png().toBuffer()).toString("base64")}`;
}

/** Each layer flips through frames of its own lengths while it turns and fades. */
function makeLayers(sheet: string, framesPerLayer: number): AnimationSpec {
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
  return { celwork: 1, images: { sheet }, clips: [{ name: "busy", layers }] };
}

async function open(page: Page, url: string, spec: AnimationSpec): Promise<void> {
  const buffer = Buffer.from(JSON.stringify(spec));
  await page.goto(url);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("banner").getByRole("button", { name: "Open" }).click();
  await (await choosing).setFiles({ name: "busy.cel.json", mimeType: "application/json", buffer });
  // With a part selected, the viewport has handles to move and the inspector has fields to show.
  const part = spec.skeleton
    ? page.getByRole("treeitem", { name: "limb 0.1", exact: true })
    : page
        .getByRole("region", { name: "Timeline" })
        .getByRole("button", { name: `layer ${LAYERS - 1}`, exact: true });
  await part.click({ timeout: 120_000 });
}

/**
 * Drags through some places, and gives the main thread's milliseconds for each step, up to the end of the next frame.
 * That is all of its work: script, and also style, layout and paint. `shown` must differ after each step.
 */
async function timeDrag(
  page: Page,
  placeAt: (step: number) => Place,
  shown: () => Promise<string | null>,
): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyTime = async (): Promise<number> => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  await page.mouse.move(...placeAt(0));
  await page.mouse.down();
  const times: number[] = [];
  const states = new Set<string | null>();
  for (let step = 1; step <= WARM_UP_STEPS + STEPS; step++) {
    const before = await busyTime();
    await page.mouse.move(...placeAt(step));
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    times.push((await busyTime()) - before);
    states.add(await shown());
  }
  await page.mouse.up();
  await session.detach();
  if (states.size < times.length) {
    throw new Error(`The drag had an effect on only ${states.size} of ${times.length} steps`);
  }
  return times.slice(WARM_UP_STEPS);
}

/** Drags along the ruler. */
async function scrub(page: Page): Promise<number[]> {
  const ruler = page.getByRole("slider", { name: "Playhead" });
  const [pane, box] = [
    await page.getByRole("region", { name: "Timeline" }).boundingBox(),
    await ruler.boundingBox(),
  ];
  const [left, top] = [(pane?.x ?? 0) + 300, (box?.y ?? 0) + 10];
  return timeDrag(
    page,
    (step) => [left + step * 9, top],
    () => ruler.getAttribute("aria-valuenow"),
  );
}

/** Where the joint and the tip of a bone of the first limb are on the page. */
async function boneOnPage(page: Page, joint: number): Promise<Place[]> {
  const view = await page.locator(".view > canvas").boundingBox();
  const lines = (await page.locator(".bone-grips").getAttribute("d"))?.split("M") ?? [];
  return lines[joint + 2].split("L").map((point): Place => {
    const [x, y] = point.split(",").map(Number);
    return [x + (view?.x ?? 0), y + (view?.y ?? 0)];
  });
}

/** Takes a bone by its middle, and swings it about its joint. */
async function dragBone(page: Page, joint: number): Promise<number[]> {
  const [[x, y], [tipX, tipY]] = await boneOnPage(page, joint);
  const placeAt = (step: number): Place => {
    const angle = Math.atan2(tipY - y, tipX - x) + step / 25;
    const reach = step === 0 ? Math.hypot(tipX - x, tipY - y) * 0.65 : 150;
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  };
  return timeDrag(page, placeAt, () => page.locator(".bone.chosen").getAttribute("d"));
}

function printSteps(name: string, times: readonly number[]): void {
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

async function benchLayers(page: Page, url: string, sheet: string): Promise<void> {
  printHeading(`A step of scrubbing ${LAYERS} layers in the studio`, "95th of 100");
  await open(page, url, makeLayers(sheet, 10));
  printSteps("1,000 frames in all", await scrub(page));
  await open(page, url, makeLayers(sheet, 1000));
  printSteps("1,000 frames in each", await scrub(page));
  for (let clicks = 0; clicks < 7; clicks++) {
    await page.getByRole("button", { name: "Zoom the timeline in" }).press("Enter");
  }
  await page.getByRole("button", { name: "Go to the start" }).click();
  printSteps("1,000 frames in each, zoomed in to thumbnails", await scrub(page));
}

async function benchSkeleton(page: Page, url: string, sheet: string): Promise<void> {
  printHeading(`A step of a drag, with 100 bones, 33 meshes and ${CLIPS} clips of 5,000 keys`, "95th of 100");
  await open(page, url, makeCharacter(sheet));
  await page.getByRole("button", { name: "Go to the start" }).click();
  printSteps("scrubbing the dope sheet", await scrub(page));
  printSteps("a bone, with auto-key", await dragBone(page, 3));
  await page.keyboard.press("Control+Z");
  // The skeleton's origin leaves the view, so the stage works out its reach after each edit.
  await page.mouse.move(...(await boneOnPage(page, 7))[0]);
  for (let notches = 0; notches < 6; notches++) {
    await page.mouse.wheel(0, -100);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  }
  printSteps("a bone, with auto-key, zoomed in", await dragBone(page, 7));
  await page.getByRole("radio", { name: "Set up" }).click();
  await page.getByRole("button", { name: "Fit in view" }).click();
  printSteps("a bone of the set-up pose", await dragBone(page, 3));
}

export async function benchStudio(): Promise<void> {
  await withBuiltApp({ root: STUDIO, worker: { format: "es" } }, async (page, url) => {
    await page.setViewportSize({ width: 1920, height: 1080 });
    const sheet = await makeSheet();
    await benchLayers(page, url, sheet);
    await benchSkeleton(page, url, sheet);
  });
}
