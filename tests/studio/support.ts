import { fileURLToPath } from "node:url";
import { load } from "celwork/node";
import sharp from "sharp";
import { preview } from "vite";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { requireChromium } from "../browser/harness.js";
import { launchChromium } from "../browser/open-page.js";
import { image } from "../support/data.js";

/** A software GPU is a slow way to paint a page. WebGL still runs on it. */
const PLAIN_PAINTING = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

export const examplePath = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

/**
 * Serves the built studio as a static site. `open()` gives a page of its own, on that or on another URL. It is closed after
 * the test, unless it `isKept`. A test fails if one of its pages throws.
 */
export function useStudio() {
  const executable = requireChromium();
  vi.setConfig({ testTimeout: 180_000 });
  const thrown = [];
  const contexts = [];
  const shared = {};
  beforeAll(async () => {
    if (!executable) return;
    const root = fileURLToPath(new URL("../../studio", import.meta.url));
    shared.server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
    shared.browser = await launchChromium(executable, PLAIN_PAINTING);
  }, 60_000);
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    if (thrown.length > 0) throw new Error(`the page threw: ${thrown.splice(0).join("\n")}`);
  });
  afterAll(async () => {
    await shared.browser?.close();
    await shared.server?.close();
  }, 60_000);
  return {
    async open(
      url = shared.server.resolvedUrls.local[0],
      viewport = { width: 1280, height: 720 },
      { isKept } = {},
    ) {
      // The gallery then stands still, which leaves the processor to the test.
      const context = await shared.browser.newContext({ viewport, reducedMotion: "reduce" });
      if (!isKept) contexts.push(context);
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
      context.on("weberror", (failure) => thrown.push(failure.error().stack));
      return openTab(context, url);
    },
  };
}

/** A further tab of one browser, which shares its storage. */
export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const PATIENT = { timeout: 20_000 };
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const answer = (page, name) => press(page.getByRole("dialog"), name);
export const titled = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const told = (page, text) => page.getByRole("status").getByText(text).waitFor();

export async function type(within, label, text) {
  const field = within.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

/** Opens files with the Open button: paths, or `{ name, mimeType, buffer }`. */
export async function openFiles(page, files) {
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("banner").getByRole("button", { name: "Open" }).click();
  await (await choosing).setFiles(files);
}

const named = new WeakSet();

/** The whole animation as a static site saves it. The first time is a Save as, since imported art would give a sidecar. */
export async function saved(page) {
  const downloading = page.waitForEvent("download");
  await page.keyboard.press(named.has(page) ? "Control+S" : "Control+Shift+S");
  if (!named.has(page)) {
    named.add(page);
    await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  }
  return (await load(await (await downloading).path())).toJSON();
}

export async function dragBy(page, locator, across, down) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 4 });
  await page.mouse.up();
}

export const pngOf = ({ width, height, data }) =>
  sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();

export const SQUARES_KEY = "#fa00fa";

/** Three squares by two in cells of 16 pixels, the last one missing. */
export const SQUARES = image(48, 32, (x, y) => {
  const isInside = x % 16 > 2 && x % 16 < 13 && y % 16 > 2 && y % 16 < 13 && !(x >= 32 && y >= 16);
  return isInside ? [40 * Math.floor(x / 16), 200, 100 * Math.floor(y / 16), 255] : [250, 0, 250, 255];
});
