import { describe, expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { cardFiles, expectNoLeak, rowOf } from "./mount-support.js";

const browser = useBrowser(new URL("./mount-page.ts", import.meta.url), cardFiles);
const call = (...args) => browser.call(...args);
const run = (code) => browser.page.evaluate(`{ ${code}; undefined }`);
const heard = async () => (await call("takeLog")).map(({ what }) => what);
const [RED, BLUE] = ["255,0,0", "0,0,255"];

async function setUp(css, types) {
  await browser.page.mouse.move(900, 700);
  await call("setUp", css);
  await call("listen", types);
}

async function withRatio(work) {
  const session = await browser.page.context().newCDPSession(browser.page);
  const setRatio = (deviceScaleFactor) =>
    session.send("Emulation.setDeviceMetricsOverride", {
      width: 1280,
      height: 720,
      deviceScaleFactor,
      mobile: false,
    });
  try {
    await work(setRatio);
  } finally {
    await setRatio(1);
  }
}

describe("size", () => {
  test.each([
    ["", [200, 100], [400, 200]],
    ["width: 300px", [300, 150], [600, 300]],
    ["height: 50px", [100, 50], [200, 100]],
    ["max-width: 100px", [100, 50], [200, 100]],
    ["box-sizing: border-box; padding: 10px; width: 120px", [120, 70], [200, 100]],
    ["width: 100px; aspect-ratio: 1; object-fit: contain", [100, 100], [200, 100]],
  ])("with the CSS '%s', pixels follow a change of ratio and the layout stays", (style, css, pixels) =>
    withRatio(async (setRatio) => {
      await call("setUp", style);
      await setRatio(2);
      expect(await call("sizes")).toEqual({ css, pixels, stage: [200, 100] });
    }),
  );

  test("resize gives the stage the canvas's size, and does not grow a canvas that has none", () =>
    withRatio(async (setRatio) => {
      await setRatio(2);
      await call("setUp", "", { resize: true });
      expect(await call("sizes")).toEqual({ css: [200, 100], pixels: [400, 200], stage: [200, 100] });
      await run("scene.canvas.style.width = '90px'; scene.canvas.style.height = '70px'");
      expect(await call("sizes")).toEqual({ css: [90, 70], pixels: [180, 140], stage: [90, 70] });
    }));
});

describe("the loop", () => {
  test.each(["webgl", "canvas"])("draws with %s, in a page and in a worker", async (renderer) => {
    await call("setUp", "width: 400px", { renderer });
    expect(await browser.page.evaluate("scene.mounted.renderer.kind")).toBe(renderer);
    expect(await rowOf(browser.page, 39, 100, 2)).toEqual([BLUE, RED]);
    expect((await call("inWorker", renderer)).map(String)).toEqual([`${RED},255`, `${BLUE},255`]);
  });

  test("falls back to Canvas2D unless WebGL was asked for, and refuses bad options", async () => {
    expect(await call("fallBack", {})).toBe("canvas");
    expect(await call("fallBack", { renderer: "webgl" })).toBe("tool-failed");
    for (const options of [{ renderer: "svg" }, { resize: 1 }, { onError: 1 }, { size: 1 }]) {
      expect(await call("fallBack", options)).toBe("invalid-argument");
    }
  });

  test("paints only what changes in sight, while the clock runs on", async () => {
    await call("setUp");
    expect(await call("activity")).toEqual({ painted: false, ticked: true });
    await run("scene.left.play('slide')");
    for (const [css, painted] of [
      ["", true],
      ["margin-top: 5000px", false],
      ["display: none", false],
      ["", true],
    ]) {
      await run(`document.body.style.cssText = "margin: 0; ${css}"`);
      expect(await call("activity"), css).toEqual({ painted, ticked: true });
    }
  });

  test("a stall counts as a quarter of a second", async () => {
    await call("setUp");
    await run("scene.mounted.on('frame', ({ delta }) => scene.log.push(delta))");
    await run(`
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => request((stamp) => callback(stamp + 60_000))`);
    expect(Math.max(...(await call("takeLog")))).toBe(250);
  });

  test("listeners that throw are reported, and the frame is still drawn with its damage", async () => {
    await call("setUp");
    await run(`
      const fail = (message) => { throw new Error(message); };
      scene.left.on("event", () => fail("player"));
      const off = scene.mounted.on("frame", () => { off(); scene.left.play("slide"); scene.right.x = 170; fail("frame"); });
      scene.mounted.on("draw", ({ damage }) => scene.log.push(damage.contains(175, 50)))`);
    expect((await call("takeLog")).slice(0, 2)).toEqual([true, false]);
    expect(await browser.page.evaluate("scene.errors")).toEqual(["frame", "player"]);
    expect(await rowOf(browser.page, 175, 50, 1)).toEqual([RED]);
  });

  test("dispose stops it and restores the canvas, and a new mount goes on from there", async () => {
    await setUp("", ["down"]);
    expect(await call("remount")).toEqual({ style: "", stood: true, goesOn: true });
    await expect.poll(() => rowOf(browser.page, 19, 50, 2), { timeout: 10_000 }).toEqual([BLUE, RED]);
  });

  test("a thousand mounts leak nothing, and cost a live one nothing", async () => {
    await call("setUp");
    await expectNoLeak(browser.page, (count) => call("churn", count));
    expect(await rowOf(browser.page, 19, 50, 2)).toEqual([BLUE, RED]);
  }, 120_000);
});

describe("pointers", () => {
  test("a click hits a card and misses its clear corner", async () => {
    await setUp("width: 600px", ["down", "click"]);
    const { x, y } = await call("addCard");
    await browser.page.mouse.click(x * 2 + 3, y * 2 + 3);
    expect(await heard()).toEqual(["down nothing"]);
    await browser.page.mouse.click(x * 2 + 20, y * 2 + 20);
    expect(await heard()).toEqual(["down card", "click card"]);
  });

  test.each([
    ["width: 400px; height: 300px; margin: 9px; border: 7px solid; padding: 11px 13px", 29 + 60, 27 + 135],
    ["box-sizing: border-box; width: 420px; border: 4px solid; padding: 6px", 10 + 60, 10 + 90],
    [
      "padding: 5px; transform-origin: 0 0; transform: translate(400px) rotate(90deg) scale(2)",
      400 - 100,
      70,
    ],
    ["width: 400px; height: 400px; object-fit: contain", 60, 100 + 90],
    ["zoom: 2; padding: 5px", 70, 100],
  ])("finds the stage's point under '%s'", async (css, pageX, pageY) => {
    await setUp(css, ["click"]);
    await browser.page.mouse.click(pageX, pageY);
    expect(await call("takeLog")).toEqual([
      { what: "click left", x: expect.closeTo(30), y: expect.closeTo(45) },
    ]);
  });

  test("a drag is no click, even if it comes back, but a shaky hand is", async () => {
    const { mouse } = browser.page;
    await setUp("", ["up", "click"]);
    for (const reach of [12, 3]) {
      await mouse.move(24, 50);
      await mouse.down();
      await mouse.move(24 + reach, 50);
      await mouse.move(25, 50);
      await mouse.up();
    }
    expect(await heard()).toEqual(["up left", "up left", "click left"]);
  });

  test("pointers pass through what is not pickable, or fainter than hitThreshold", async () => {
    await call("setUp", "", { hitThreshold: 0.5 });
    await call("listen", ["leave", "click"]);
    await run("scene.left.alpha = 0.4; scene.right.alpha = 0.6");
    await browser.page.mouse.click(30, 50);
    await browser.page.mouse.click(130, 50);
    expect(await heard()).toEqual(["click right"]);
    await run("scene.right.pickable = false");
    expect(await heard()).toEqual(["leave right"]);
    await expect(call("setUp", "", { hitThreshold: 2 })).rejects.toThrow("hitThreshold");
  });

  test("a click needs the main button, and one player", async () => {
    const { mouse } = browser.page;
    await setUp("", ["up", "click"]);
    await mouse.click(30, 50, { button: "middle" });
    await mouse.down();
    await mouse.move(130, 50);
    await mouse.up();
    expect(await heard()).toEqual(["up left", "up right"]);
  });

  test("enter and leave follow players that move under a still pointer", async () => {
    await setUp("", ["enter", "leave"]);
    await browser.page.mouse.move(30, 50);
    expect(await heard()).toEqual(["enter left"]);
    await run("scene.left.x = 120; scene.right.x = 20");
    expect(await heard()).toEqual(["leave left", "enter right"]);
    await run("scene.right.dispose()");
    expect(await heard()).toEqual(["leave right"]);
    await browser.page.mouse.move(130, 50);
    await browser.page.mouse.move(500, 50);
    expect(await heard()).toEqual(["enter left", "leave left"]);
  });

  test("a drag is reported outside the canvas", async () => {
    const { mouse } = browser.page;
    await setUp("", ["move", "up"]);
    await mouse.move(30, 50);
    await mouse.down();
    await mouse.move(500, 300);
    await mouse.up();
    await mouse.move(510, 300);
    const outside = ["move nothing", "up nothing"].map((what) => ({ what, x: 500, y: 300 }));
    expect((await call("takeLog")).slice(1)).toEqual(outside);
  });

  test("fingers tap, drag without scrolling, and are cancelled", async () => {
    await setUp("margin-bottom: 3000px", ["enter", "leave", "down", "up", "click"]);
    const session = await browser.page.context().newCDPSession(browser.page);
    await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await call("frames");
    await touch("touchStart", { x: 30, y: 50 });
    await touch("touchEnd");
    expect(await heard()).toEqual(["enter left", "down left", "up left", "click left", "leave left"]);
    await touch("touchStart", { x: 80, y: 90 });
    await touch("touchMove", { x: 80, y: 10 });
    await touch("touchEnd");
    expect((await call("takeLog")).at(-1)).toEqual({ what: "up nothing", x: 80, y: 10 });
    await touch("touchStart", { x: 130, y: 50 });
    await touch("touchCancel");
    const log = await call("takeLog");
    expect(log.slice(2)).toEqual(["leave right", "up nothing"].map((what) => ({ what, x: 130, y: 50 })));
  });
});
