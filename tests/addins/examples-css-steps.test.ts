import { readFileSync } from "node:fs";
import { AnimationData, Player, Stage } from "celwork";
import { save } from "celwork/node";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { image } from "../support/data.js";
import { differences, pictureOf } from "../support/pictures.js";
import { useCommandLine } from "./examples-support.js";

const SIDE = 8;
const SCALE = 2;
const BOX = 24;

const frame = (cell, duration = 100) => ({ image: "sheet", rect: [cell * SIDE, 0, SIDE, SIDE], duration });
const even = [0, 1, 2].map((cell) => frame(cell));
const uneven = [frame(0, 50), frame(1, 250), frame(2, 30), frame(3, 120)];
const once = { repeat: 1 };
/** By the class that each should get, after the prefix. */
const CLIPS = {
  even: { layers: [{ frames: even }] },
  uneven: { layers: [{ frames: uneven }] },
  bounces: { layers: [{ frames: uneven, playlist: { direction: "alternate" } }] },
  once: { layers: [{ frames: even, playlist: once }] },
  twice: { layers: [{ frames: uneven, playlist: { repeat: 2 } }] },
  vanishes: { layers: [{ frames: even, playlist: once, onStop: "hide" }] },
  again: { next: "again", layers: [{ frames: even, playlist: once }] },
  opens: { layers: [{ frames: even }, { frames: [frame(3)], origin: [4, 0], duration: 150 }] },
  "opens-opening": { layers: [{ frames: even.toReversed() }] },
  // Too long for one row of the sheet.
  long: { layers: [{ frames: Array.from({ length: 250 }, (_, index) => frame(index % 3, 4)) }] },
  still: { layers: [{ frames: [frame(3)] }] },
  empty: { layers: [] },
  "a-b": { name: "a b", layers: [{ frames: uneven.toReversed() }] },
  "a-b-2": { name: "a-b", layers: [{ frames: uneven }] },
  '"}*{display:none}/*\\é🙂': { layers: [{ frames: even }] },
};
const clips = Object.entries(CLIPS).map(([name, clip]) => ({ name, ...clip }));
const sheet = image(4 * SIDE, SIDE, (x, y) => [x * 8, y * 30, 99, x % SIDE === y ? 0 : 255]);
const images = { sheet: { src: "sheet.png", filter: "nearest" } };
const data = new AnimationData({ celwork: 1, anchor: [-1, -2], images, clips }, { "sheet.png": sheet });

const { at, celwork, register } = useCommandLine();
let converted = {};
const browser = useBrowser(new URL("./examples-page.ts", import.meta.url), async () => {
  await save(data, at("in.celz"));
  await register("css-steps");
  converted = await celwork(
    "convert",
    "in.celz",
    "-o",
    "my #1.css",
    "--set",
    "prefix=1s",
    "--set",
    `scale=${SCALE}`,
  );
  return { "/my%20%231.steps.png": readFileSync(at("my #1.steps.png")) };
});

/** One element for each clip, placed by its anchor. */
async function showClips() {
  const { page } = browser;
  const rules = `div { position: absolute; top: 0; translate: calc(-1 * var(--anchor-x)) calc(-1 * var(--anchor-y)) }`;
  await page.setContent(`<style>${rules}</style>`);
  await page.addStyleTag({ content: readFileSync(at("my #1.css"), "utf8") });
  await page.evaluate(
    async ([names, step]) => {
      for (const [index, name] of names.entries()) {
        const element = Object.assign(document.createElement("div"), { className: `1s-${name}` });
        element.style.left = `${index * step}px`;
        document.body.append(element);
      }
      window.playing = document.getAnimations();
      for (const animation of window.playing) animation.pause();
      await Object.assign(new Image(), { src: "my%20%231.steps.png" }).decode();
    },
    [Object.keys(CLIPS), BOX * 2],
  );
}

/** The clips whose pixels in the page differ from those of a player at `timeOf(clip)`. */
async function wrongClips(timeOf) {
  const size = { width: clips.length * BOX * 2, height: BOX };
  const shot = await browser.page.screenshot({ clip: { x: 0, y: 0, ...size } });
  const pixels = new Uint8ClampedArray(await sharp(shot).ensureAlpha().raw().toBuffer());
  const stage = new Stage({ ...size, background: "#fff" });
  for (const [index, { name }] of clips.entries()) {
    const player = stage.add(new Player(data, { x: index * BOX * 2, scaleX: SCALE, scaleY: SCALE }));
    player.play(name, { startTime: -timeOf(name) });
  }
  stage.update(0);
  const wrong = differences({ ...size, data: pixels }, pictureOf(stage));
  return [...new Set(wrong.map(([x]) => clips[Math.floor(x / (BOX * 2))].name))];
}

test("convert writes pixel art, and says which class it had to rename", async () => {
  expect(converted).toMatchObject({ code: 0, stderr: expect.stringContaining('"a-b" gets "1s-a-b-2"') });
  await showClips();
  const style = await browser.page
    .locator("div")
    .first()
    .evaluate((element) => {
      const { imageRendering, animationTimingFunction } = getComputedStyle(element);
      return [imageRendering, animationTimingFunction];
    });
  expect(style).toEqual(["pixelated", "steps(3)"]);
});

test("each class shows what a player shows, on both sides of its steps", async () => {
  await showClips();
  for (const time of [0, 49, 50, 99, 100, 150, 299, 300, 329, 330, 450, 899, 900, 950, 10_075]) {
    await browser.page.evaluate((now) => {
      for (const animation of window.playing) animation.currentTime = now;
    }, time);
    expect([time, await wrongClips(() => time)]).toEqual([time, []]);
  }
});

test("with reduced motion, a loop rests on its first frame, and any other clip at its end", async () => {
  await browser.page.emulateMedia({ reducedMotion: "reduce" });
  await showClips();
  expect(await browser.page.evaluate("window.playing.length")).toBe(0);
  const restsAt = { once: 9000, twice: 9000, vanishes: 9000, opens: 300 };
  expect(await wrongClips((name) => restsAt[name] ?? 0)).toEqual([]);
});
