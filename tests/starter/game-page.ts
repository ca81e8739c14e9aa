import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import sharp from "sharp";

/** Milliseconds. */
const PATIENCE = 60_000;

/** A game of `celwork init` in a browser, seen only as its player sees it. Any error that the page reports fails the test. */
export class GamePage {
  loads = 0;
  complaints = [];

  static async open(browser, url, policy = undefined) {
    const game = new GamePage(await browser.newPage({ viewport: { width: 768, height: 540 } }));
    if (policy !== undefined) {
      await game.page.route(url, async (route) => {
        const response = await route.fetch();
        await route.fulfill({
          response,
          headers: { ...response.headers(), "content-security-policy": policy },
        });
      });
    }
    const response = await game.page.goto(url);
    assert.equal(response.headers()["content-security-policy"], policy);
    return game;
  }

  constructor(page) {
    this.page = page;
    this.keyboard = page.keyboard;
    page.on("request", (request) => request.isNavigationRequest() && this.loads++);
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.complaints.push(message.text()));
  }

  async waitFor(what, isThere) {
    for (const start = Date.now(); !(await isThere()); await setTimeout(50)) {
      assert.deepEqual(this.complaints, []);
      assert(Date.now() - start < PATIENCE, `The game never showed ${what}`);
    }
  }

  /** The mean x of the pixels of a colour, or undefined if there are too few for a cloak. */
  async find(colour) {
    const shot = await this.page.screenshot();
    const { data, info } = await sharp(shot).removeAlpha().raw().toBuffer({ resolveWithObject: true });
    const wanted = Number.parseInt(colour.slice(1), 16);
    let [count, sum] = [0, 0];
    for (let pixel = 0; pixel < info.width * info.height; pixel++) {
      if (data.readUIntBE(3 * pixel, 3) === wanted) [count, sum] = [count + 1, sum + (pixel % info.width)];
    }
    return count > 200 ? { x: sum / count } : undefined;
  }

  /** Strikes the slime beside the hero, and gives the milliseconds from the key to the hit. */
  async strike() {
    await this.page.evaluate(`{
      addEventListener("keydown", () => (window.pressedAt = performance.now()), { capture: true });
      const noteHit = () => (window.delay ??= performance.now() - window.pressedAt);
      new MutationObserver(noteHit).observe(document.querySelector("output"), { childList: true });
    }`);
    await this.keyboard.press("Space");
    await this.waitFor("one hit", async () => (await this.page.textContent("output")) === "1");
    return this.page.evaluate("window.delay");
  }

  async close() {
    assert.deepEqual(this.complaints, []);
    await this.page.close();
  }
}
