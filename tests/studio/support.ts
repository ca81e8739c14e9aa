import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { afterAll, afterEach, beforeAll } from "vitest";
import { requireChromium } from "../browser/harness.js";
import { launchChromium } from "../browser/open-page.js";

export const examplePath = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

/**
 * Serves the built studio as a static site. `open()` gives a page of its own, on that or on another URL. A test fails
 * if one of its pages throws.
 */
export function useStudio() {
  const executable = requireChromium();
  const thrown = [];
  const contexts = [];
  const shared = {};
  beforeAll(async () => {
    if (!executable) return;
    const root = fileURLToPath(new URL("../../studio", import.meta.url));
    shared.server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
    shared.browser = await launchChromium(executable);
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
    async open(url = shared.server.resolvedUrls.local[0], viewport = { width: 1280, height: 720 }) {
      const context = await shared.browser.newContext({ viewport });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => thrown.push(error.stack));
      await page.goto(url);
      return page;
    },
  };
}

/** Opens files with the Open button: paths, or `{ name, mimeType, buffer }`. */
export async function openFiles(page, files) {
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("banner").getByRole("button", { name: "Open" }).click();
  await (await choosing).setFiles(files);
}
