import { beforeAll, expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { squareArt } from "../support/compiled-art.js";
import { expectNoLeak, framesAskedFor, rowOf } from "../web/mount-support.js";
import { dotFiles } from "./files.js";

const browser = useBrowser(new URL("./art-page.ts", import.meta.url), dotFiles);
const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const arts = {};
beforeAll(async () => {
  arts.small = await squareArt(8, [RED, GREEN]);
  arts.large = await squareArt(16, [RED, BLUE, GREEN]);
  arts.renamed = await squareArt(8, [RED], "shine");
});

const run = (code) =>
  browser.page.evaluate(`(async () => {
    const { show, frames, linked, load, loadFile, replaceArt } = await import("/page.js");
    ${code}
  })()`);
/** The code has `el`, `log`, `next(type)`, and new copies of the art in `arts`. */
const withElement = (attributes, code) =>
  run(`window.arts = ${JSON.stringify(arts)};
    for (const name in arts) arts[name] = linked(arts[name]);
    show('<cel-player style="position: absolute" ${attributes}></cel-player>'); ${code}`);
const colour = async () => (await rowOf(browser.page, 4, 4, 1))[0];

test.each(["arts.small", "await load(arts.small)"])(
  "with %s, a paused element follows a hot swap at its time, and asks for no frames",
  async (art) => {
    await withElement(
      "clip=glow",
      `el.art = ${art}; el.currentTime = 1.5; await next("loadeddata"); await frames(3)`,
    );
    expect(await colour()).toBe(GREEN.join());
    const seen = await run(`replaceArt(arts.small, arts.large); await next("durationchange"); await frames(5);
      return [el.duration, el.currentTime, el.offsetWidth, el.paused, log]`);
    expect(seen).toEqual([3, 1.5, 16, true, ["loadstart", "loadeddata"]]);
    expect([await colour(), await framesAskedFor(browser.page)]).toEqual([BLUE.join(), 0]);
  },
);

test("a swap that loses its clip is an error, and one that brings it back plays on", async () => {
  const seen = await withElement(
    "clip=glow autoplay",
    `el.art = arts.small; await next("playing");
    replaceArt(arts.small, arts.renamed); await next("error");
    const { message } = el.error;
    replaceArt(arts.renamed, arts.large); await next("playing");
    return [message, el.error, el.duration]`,
  );
  expect(seen).toEqual([expect.stringMatching(/^square.*"glow"/), null, 3]);
});

test("data that it is given outlives it, and shows its edits and its disposal", async () => {
  const seen = await withElement(
    "",
    `const data = await loadFile("/dots.json");
    el.art = data; await next("loadeddata");
    el.remove(); await next("emptied");
    document.body.append(el); await next("loadeddata");
    data.clips.get("once").set("duration", 700); await next("durationchange");
    const { duration } = el;
    data.dispose(); await next("error");
    return [duration, el.error.code]`,
  );
  expect(seen).toEqual([0.7, "disposed"]);
});

test("art wins over src, a later one over an earlier, and anything else is an error", async () => {
  const seen = await withElement(
    "src=/absent.json",
    `el.art = arts.small; await next("loadstart");
    el.art = arts.large; await el.play();
    el.src = "/sized.json"; await frames(2);
    const first = [el.offsetWidth, el.paused];
    el.art = "hero.js"; await next("error");
    return [first, el.error.message]`,
  );
  expect(seen).toEqual([[16, false], expect.stringContaining("celwork compile")]);
});

test("elements that shared some art leak nothing", async () => {
  await withElement("", "window.shared = await load(arts.small)");
  await expectNoLeak(browser.page, (count) =>
    run(`let played = 0;
      for (; played < ${count}; played += 50) {
        document.body.innerHTML = "<cel-player></cel-player>".repeat(50);
        const all = [...document.body.children];
        await Promise.all(all.map((each, at) => Object.assign(each, { art: at % 2 ? shared : arts.small }).play()));
      }
      show(""); await frames(); window.log = [];
      return played`),
  );
});
