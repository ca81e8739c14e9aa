import sharp from "sharp";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { SEATS, WIDTH } from "../examples/cards/layout.js";
import { heightAt } from "../examples/web/controller/hills.js";
import config from "../examples/web/vite.config.js";
import { useBrowser } from "./browser/harness.js";

const PAGES = [
  "fox",
  "fox-crowd",
  "action",
  "action-pixi",
  "cards",
  "yard",
  "sprites",
  "crowd",
  "controller",
  "element",
  "react",
  "pixi",
  "phaser",
];
const PATIENCE = { timeout: 20_000 };

const inExamples = (file) => new URL(`../examples/web/${file}`, import.meta.url);
const browser = useBrowser(inExamples("page.ts"));
const complaints = [];
let server: ViteDevServer;

/** Runs in the page. Without a GPU, these take seconds for a frame, so they get none once they have reported. */
function stopHeavyPagesEarly() {
  if (/crowd|sprites/.test(location.pathname)) {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) =>
      setTimeout(() => document.querySelector("output").value || request(draw), 500);
  }
}

beforeAll(async () => {
  // Merged with a config file, `watch: null` is dropped, and a build would then reload the page under a test.
  server = await createServer({
    ...config,
    configFile: false,
    logLevel: "error",
    server: { ...config.server, port: 0, watch: null },
  });
  expect(server.config.server.watch).toBeNull();
  await server.listen();
  await browser.page?.addInitScript(stopHeavyPagesEarly);
  browser.page?.on("pageerror", (error) => complaints.push(error.message));
  browser.page?.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
}, 60_000);
afterEach(() => expect(complaints.splice(0)).toEqual([]));
afterAll(() => server?.close());

const status = () => browser.page.textContent("output");

async function open(name) {
  await browser.page.goto(`${server.resolvedUrls.local[0]}web/${name}/`);
  await expect.poll(status, PATIENCE).not.toBe("");
}

/** From the stage's pixels to the page's. */
async function onPage(x, y, width = WIDTH) {
  const box = await browser.page.locator("canvas").boundingBox();
  return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
}

/** Nothing on the table is as pale as a card's face, in all three channels. */
async function showsFaceAt(x, y) {
  const pixel = await browser.page.$eval(
    "canvas",
    (canvas, [across, down]) => [
      ...canvas.getContext("2d").getImageData(across * canvas.width, down * canvas.width, 1, 1).data,
    ],
    [x / WIDTH, y / WIDTH],
  );
  return pixel.every((channel) => channel > 200);
}

test("the server's root leads to an index of every page, with its picture", async () => {
  const { page } = browser;
  await page.goto(server.resolvedUrls.local[0]);
  const links = await page.$$eval("a:has(img)", (all) =>
    all.map((link) => [link.pathname, link.querySelector("img").naturalWidth > 0]),
  );
  expect(links).toEqual(PAGES.map((name) => [`/web/${name}/`, true]));
});

test.for(PAGES)("the page %s draws a picture", async (name) => {
  const { page } = browser;
  await open(name);
  const contrast = async () => {
    const picture = await page.screenshot({ clip: await page.locator(".stage").boundingBox() });
    return (await sharp(picture).stats()).channels[0].stdev;
  };
  await expect.poll(contrast, PATIENCE).toBeGreaterThan(15);
});

test("cards are turned, lifted, dragged and dealt with a mouse", async () => {
  const { page } = browser;
  const { x, y } = SEATS[2];
  await open("cards");
  await page.check("input");
  // The damage is outlined while the deal lasts, and the outline fades once the table is still.
  // It also fades while a busy machine draws nothing, so it is read just after a frame.
  const outline = () =>
    page.$eval("path", async (path) => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return [path.hasAttribute("d"), getComputedStyle(path).opacity];
    });
  await page.click("button");
  await expect.poll(outline, PATIENCE).toEqual([true, "0"]);

  await page.mouse.click(...(await onPage(x, y)));
  await expect.poll(status, PATIENCE).toMatch(/: \? \? \w+[♣♦♥♠] \? \?$/);
  const turned = await status();

  // Just above the card, which reaches this only while it is lifted.
  await expect.poll(() => showsFaceAt(x, y - 86), PATIENCE).toBe(true);
  await page.mouse.move(...(await onPage(x, 300)));
  await expect.poll(() => showsFaceAt(x, y - 86), PATIENCE).toBe(false);

  await page.mouse.move(...(await onPage(x, y)));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(x + 150, y + 190)), { steps: 4 });
  await page.mouse.up();
  await expect.poll(outline, PATIENCE).toEqual([true, "0"]);
  expect([await showsFaceAt(x - 53, y), await showsFaceAt(x + 150 - 53, y + 190)]).toEqual([false, true]);
  expect(await status()).toBe(turned);

  await page.mouse.click(...(await onPage(92, 392)));
  await expect.poll(status, PATIENCE).toMatch(/: \? \? \? \? \?$/);
});

test("the hero walks by the keys, faces her way, and stops at the fence", async () => {
  const { keyboard } = browser.page;
  await open("yard");
  expect(await status()).toMatch(/at 400, 345$/);

  await keyboard.down("ArrowUp");
  await expect.poll(status, PATIENCE).toBe("walk-north at 400, 150");
  await keyboard.up("ArrowUp");
  await keyboard.down("a");
  await expect.poll(status, PATIENCE).toBe("walk-west at 24, 150");
  await keyboard.up("a");
});

test.for(["action", "action-pixi"])(
  "on the page %s, the hero walks, fights and pauses by the keys",
  { timeout: 120_000 },
  async (name) => {
    const { page } = browser;
    const brightness = async () => {
      const picture = await page.screenshot({ clip: await page.locator(".stage").boundingBox() });
      return (await sharp(picture).stats()).channels[1].mean;
    };
    await open(name);
    await page.keyboard.down("ArrowLeft");
    await expect.poll(status, PATIENCE).toMatch(/walk-west at [1-6]\d\d, 400$/);
    await page.keyboard.up("ArrowLeft");

    // She turns about and strikes, until a slime has died. Space also starts again, if she falls first.
    const turns = ["w", "d", "s", "a"];
    const strike = async () => {
      turns.push(turns.shift());
      await page.keyboard.press(turns[0]);
      await page.keyboard.press("Space");
      return status();
    };
    await expect.poll(strike, { timeout: 60_000 }).toMatch(/health [1-5], score [1-9]/);

    const pause = async () => {
      await page.keyboard.press((await status()).includes("game-over") ? "Space" : "Escape");
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return status();
    };
    await expect.poll(pause, PATIENCE).toMatch(/menu: continue$/);
    await page.keyboard.press("ArrowDown");
    await expect.poll(status, PATIENCE).toMatch(/menu: restart$/);
    const dimmed = await brightness();
    await page.keyboard.press("Enter");
    await expect.poll(status, PATIENCE).toMatch(/^health 5, score 0, idle-\w+ at 720, 400$/);
    expect(await brightness()).toBeGreaterThan(1.4 * dimmed);
  },
);

test("the fox aims at the pointer, shoots while it runs, and changes skins", async () => {
  const { page } = browser;
  await open("fox");
  const angle = async () => Number(/(-?\d+)°/.exec(await status())[1]);
  await page.mouse.move(...(await onPage(700, 30, 960)));
  await expect.poll(async () => Math.abs((await angle()) + 48), PATIENCE).toBeLessThan(3);
  await page.click("button[value=run]");
  await page.mouse.click(...(await onPage(20, 340, 960)));
  await expect.poll(status, PATIENCE).toMatch(/^run, [1-9]\d* steps, 1 shots/);
  await expect.poll(async () => Math.abs(await angle()), PATIENCE).toBeGreaterThan(170);

  const orangePixels = async () => {
    const picture = await page.screenshot({ clip: await page.locator(".stage").boundingBox() });
    const bytes = await sharp(picture).removeAlpha().raw().toBuffer();
    return bytes.filter((red, at) => at % 3 === 0 && red === 0xf9 && bytes[at + 1] === 0x8b).length;
  };
  expect(await orangePixels()).toBeGreaterThan(2000);
  await page.selectOption("#skin", "arctic");
  await expect.poll(orangePixels, PATIENCE).toBeLessThan(20);
});

test("in React's strict mode the fox loads once for each mount, and follows the state", async () => {
  const { page } = browser;
  const loads = [];
  page.on("request", (request) => request.url().endsWith("fox.cel.json") && loads.push(request));
  const steps = async () => Number.parseInt(await status(), 10);
  const read = (name) => page.$eval("cel-player", (player, name) => player[name], name);
  await open("react");
  await expect.poll(steps, PATIENCE).toBeGreaterThan(1);
  await page.getByLabel("Clip").selectOption("run");
  await page.click("button");
  await expect.poll(() => read("paused"), PATIENCE).toBe(true);
  expect([await read("clip"), await read("duration"), loads.length]).toEqual(["run", 0.48, 1]);

  const first = await page.$("cel-player");
  await page.click("button");
  await page.uncheck("input");
  expect(await first.evaluate((old) => [old.readyState, old.shadowRoot.childElementCount])).toEqual([0, 0]);
  const before = await steps();
  await page.check("input");
  await expect.poll(steps, PATIENCE).toBeGreaterThan(before + 1);
  expect(loads.length).toBeLessThanOrEqual(2);
});

test("the knight walks, runs and strikes by the keys, with his feet on the hills", {
  timeout: 180_000,
}, async () => {
  const { page } = browser;
  const patience = { timeout: 40_000 };
  const numbers = async () => (await status()).match(/-?[\d.]+/g).map(Number);
  // An ankle stands 0.11 from the ground, which on the steepest slope is 0.15 straight up.
  const ankleError = async () =>
    Math.max(...(await numbers()).slice(3).map((height) => Math.abs(height - 0.13)));
  await open("controller");
  expect(await status()).toMatch(/^idle at 0.0, 0.0, 0.0;/);
  expect(await ankleError()).toBeLessThan(0.035);
  await page.uncheck("input[name=feet]");
  await expect.poll(ankleError, patience).toBeGreaterThan(0.05);
  await page.check("input[name=feet]");

  await page.keyboard.down("ArrowRight");
  await expect.poll(status, patience).toMatch(/^march at [1-9]/);
  await page.keyboard.down("Shift");
  await expect.poll(status, patience).toMatch(/^run/);
  await page.keyboard.up("Shift");
  await page.keyboard.up("ArrowRight");
  await page.keyboard.down("w");
  await expect.poll(async () => (await numbers())[2], patience).toBeLessThan(-1);
  await page.keyboard.up("w");
  await expect.poll(status, patience).toMatch(/^idle/);
  await expect.poll(ankleError, patience).toBeLessThan(0.035);
  const [x, y, z] = await numbers();
  expect(Math.abs(y - heightAt(x, z))).toBeLessThan(0.12);

  await page.keyboard.press("Space");
  await expect.poll(status, { ...patience, interval: 10 }).toMatch(/^attack/);
  await expect.poll(status, patience).toMatch(/^idle/);
});
