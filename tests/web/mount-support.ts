import { readdirSync, readFileSync } from "node:fs";
import sharp from "sharp";
import { expect } from "vitest";

/** The files of the cards example, under /cards. */
export function cardFiles() {
  const folder = new URL("../../examples/cards/", import.meta.url);
  const names = ["cards.cel.json", ...readdirSync(new URL("images", folder)).map((name) => `images/${name}`)];
  return Object.fromEntries(names.map((name) => [`/cards/${name}`, readFileSync(new URL(name, folder))]));
}

/** The colours that the page shows along a row, as "r,g,b". */
export async function rowOf(page, x, y, width) {
  const shot = await page.screenshot({ clip: { x, y, width, height: 1 } });
  const bytes = await sharp(shot).removeAlpha().raw().toBuffer();
  return Array.from({ length: width }, (_, index) => bytes.subarray(index * 3, index * 3 + 3).join());
}

const KINDS = [
  "ResizeObserver",
  "IntersectionObserver",
  "MediaQueryList",
  "HTMLCanvasElement",
  "WebGL2RenderingContext",
  "CanvasRenderingContext2D",
];

/** How many frames the page asks for by itself while the test waits for three. */
export function framesAskedFor(page) {
  return page.evaluate(async () => {
    const request = window.requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = (callback) => {
      asked++;
      return request(callback);
    };
    for (let frame = 0; frame < 3; frame++) await new Promise(request);
    window.requestAnimationFrame = request;
    return asked;
  });
}

/** What is alive after a forced collection, by the browser's own count. */
async function census(page, session) {
  const counts = { frames: await framesAskedFor(page) };
  for (let round = 0; round < 2; round++) await session.send("HeapProfiler.collectGarbage");
  const objectGroup = "census";
  for (const kind of KINDS) {
    const { result } = await session.send("Runtime.evaluate", {
      expression: `${kind}.prototype`,
      objectGroup,
    });
    const { objects } = await session.send("Runtime.queryObjects", {
      prototypeObjectId: result.objectId,
      objectGroup,
    });
    counts[kind] = objects.description;
  }
  await session.send("Runtime.releaseObjectGroup", { objectGroup });
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  return { counts: { ...counts, nodes, jsEventListeners }, usedSize };
}

/** `churn(count)` makes and removes that many, and gives the number that it saw working. */
export async function expectNoLeak(page, churn) {
  const session = await page.context().newCDPSession(page);
  await churn(100);
  const before = await census(page, session);
  expect(await churn(1000)).toBe(1000);
  const after = await census(page, session);
  expect(after.counts).toEqual(before.counts);
  // Compiled code grows a little. One stage that was kept takes several kilobytes.
  expect((after.usedSize - before.usedSize) / 1000).toBeLessThan(600);
  await session.detach();
}
