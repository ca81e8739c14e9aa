import { describe, expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { expectNoLeak, framesAskedFor, rowOf } from "../web/mount-support.js";
import { dotFiles } from "./files.js";

const browser = useBrowser(new URL("./page.ts", import.meta.url), dotFiles);
const [RED, BLUE] = ["255,0,0", "0,0,255"];
const player = (attributes = "") => `<cel-player src="/dots.json" ${attributes}></cel-player>`;
const run = (code) => browser.page.evaluate(`(async () => { ${code} })()`);

/** Runs code in the very task that fills the page. It has `el`, `log`, `next(type)` and `frames(count)`. */
const withPage = (html, code) =>
  run(`const { show, frames } = await import("/page.js"); show(${JSON.stringify(html)}); ${code}`);

describe("as a media element", () => {
  test("it loads, plays to the end, and plays again", async () => {
    const state = "[el.readyState, el.paused, el.ended, el.currentTime, el.duration]";
    const seen = await withPage(
      player("autoplay"),
      `const first = ${state}; await next("ended"); const last = ${state};
      await el.play(); return [first, last, ${state}, log]`,
    );
    expect(seen).toEqual([
      [0, true, false, 0, NaN],
      [4, true, true, 0.2, 0.2],
      [4, false, false, 0, 0.2],
      ["loadstart", "loadeddata", "play", "playing", "clipevent begin", "pause", "ended", "play", "playing"],
    ]);
  });

  test.each([1, -1])("loop repeats a clip with its events at speed %d", async (speed) => {
    const log = await withPage(
      player(`autoplay loop speed=${speed}`),
      "for (let pass = 0; pass < 3; pass++) await next('clipevent'); return log",
    );
    expect(log.slice(-4)).toEqual(["playing", ...Array(3).fill("clipevent begin")]);
  });

  test("an endless clip's time goes round its loop, after any intro", async () => {
    const { times, duration, ended } = await withPage(
      player("autoplay clip=intro speed=7"),
      `const times = []; while (times.length < 20) { await next("timeupdate"); times.push(el.currentTime); }
      return { times: times.slice(3), duration: el.duration, ended: el.ended }`,
    );
    expect([duration, ended]).toEqual([0.5, false]);
    expect(times.filter((time) => time < 0.1 || time > 0.5)).toEqual([]);
  });

  test("a paused one asks for no frames, and still shows a seek", async () => {
    await withPage(
      player("clip=slide style=display:block;width:20px"),
      "await next('loadeddata'); await frames(5)",
    );
    expect(await framesAskedFor(browser.page)).toBe(0);
    expect(await run("el.currentTime = 99; await next('seeked'); return [el.currentTime, el.ended]")).toEqual(
      [60, true],
    );
    await browser.call("frames");
    expect(await rowOf(browser.page, 15, 1, 4)).toEqual(["255,255,255", RED, RED, BLUE]);
  });

  test("properties and attributes mirror each other", async () => {
    const seen = await withPage(
      player("speed=fast"),
      `const speed = el.speed; el.playbackRate = 2; el.loop = true; el.clip = "blink"; el.setAttribute("autoplay", "");
      let code; try { el.speed = NaN; } catch (error) { code = error.code; }
      return [speed, el.autoplay, code, el.outerHTML]`,
    );
    expect(seen).toEqual([1, true, "invalid-argument", player('speed="2" loop="" clip="blink" autoplay=""')]);
  });

  test("properties that were set before the upgrade count", async () => {
    const seen = await withPage(
      "",
      `el = new Document().createElementNS("http://www.w3.org/1999/xhtml", "cel-player");
      Object.assign(el, { src: "/dots.json", clip: "blink", playbackRate: 3, currentTime: 0.25 });
      const wasPlain = !el.play; document.body.append(el); await next("loadeddata");
      return [wasPlain, el.duration, el.speed, el.currentTime]`,
    );
    expect(seen).toEqual([true, 0.4, 3, 0.25]);
  });

  test("a new src in mid-load wins, and pause or a new src interrupts play()", async () => {
    const seen = await withPage(
      player(),
      `await next("loadstart"); const codes = [el.play().catch(({ code }) => code)]; el.pause();
      codes.push(el.play().catch(({ code }) => code)); el.src = "/sized.json";
      await next("loadeddata"); await frames(); return [await Promise.all(codes), el.offsetWidth, log]`,
    );
    expect(seen).toEqual([["aborted", "aborted"], 80, ["loadstart", "emptied", "loadstart", "loadeddata"]]);
  });

  test("a new clip plays on after one that ended, and not after a pause", async () => {
    const seen = await withPage(
      player("autoplay"),
      `await next("ended"); el.clip = "blink"; const first = [el.paused, el.duration];
      el.pause(); el.clip = "once"; return [first, [el.paused, el.duration]]`,
    );
    expect(seen).toEqual([
      [false, 0.4],
      [true, 0.2],
    ]);
  });
});

describe("on the page", () => {
  test.each([
    ["", [80, 40]],
    ["width: 200px", [200, 100]],
    ["height: 10px", [20, 10]],
    ["width: 30px; height: 90px", [30, 90]],
    ["max-width: 40px; padding: 5px", [40, 20]],
    ["display: block", [1280, 640]],
  ])("its size comes from the data and the CSS '%s'", async (css, size) => {
    const seen = await withPage(
      `<style>cel-player { ${css} }</style><cel-player src="/sized.json"></cel-player>`,
      `await next("loadeddata"); await frames(); const { width, height } = el.shadowRoot.firstChild.getBoundingClientRect();
      return [width, height]`,
    );
    expect(seen).toEqual(size);
  });

  test.each(["canvas", "webgl"])("pixel art stays crisp with %s", async (renderer) => {
    const kind = await withPage(
      player("style=width:200px"),
      `await next("loadeddata"); el.renderer = "${renderer}"; await frames(5);
      return el.shadowRoot.firstChild.getContext("2d") ? "canvas" : "webgl"`,
    );
    expect(kind).toBe(renderer);
    expect(await rowOf(browser.page, 98, 50, 4)).toEqual([RED, RED, BLUE, BLUE]);
  });

  test("reduced motion holds autoplay back for as long as it is preferred, but not play()", async () => {
    const prefer = async (reducedMotion) => {
      await browser.page.emulateMedia({ reducedMotion });
      await browser.call("frames");
    };
    const paused = () => run("return el.paused");
    await prefer("reduce");
    await withPage(player("autoplay clip=blink"), "await next('loadeddata')");
    expect(await paused()).toBe(true);
    await prefer("no-preference");
    expect(await paused()).toBe(false);
    await prefer("reduce");
    expect(await paused()).toBe(true);
    await run("await el.play()");
    expect(await paused()).toBe(false);
    await prefer("no-preference");
  });

  test("a screen reader finds a labelled image, and a failure's text", async () => {
    await withPage(
      player("alt='Two dots'") + player() + player("clip=nope"),
      "await Promise.all([next('loadeddata'), next('error', document.body.lastChild)])",
    );
    const session = await browser.page.context().newCDPSession(browser.page);
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    const named = (role) => nodes.filter((node) => node.role.value === role).map((node) => node.name.value);
    expect(named("image")).toEqual(["Two dots"]);
    expect(named("StaticText")).toEqual([expect.stringContaining('there is no clip "nope"')]);
  });

  test("a move keeps it playing, and a removal frees it until it is back", async () => {
    const seen = await withPage(
      `${player("autoplay clip=blink")}<div></div>`,
      `await next("playing"); const canvas = el.shadowRoot.firstChild; log.length = 0;
      document.querySelector("div").append(el); await frames();
      const moved = [el.paused, el.shadowRoot.firstChild === canvas, log.length];
      el.remove(); await frames(); const removed = [el.paused, el.readyState, el.shadowRoot.firstChild];
      document.body.append(el); await next("playing"); return [moved, removed]`,
    );
    expect(seen).toEqual([
      [false, true, 0],
      [true, 0, null],
    ]);
  });

  test("a thousand elements leak nothing", async () => {
    await withPage("", "");
    await expectNoLeak(browser.page, (count) => browser.call("churn", count));
  }, 120_000);
});

describe("failures", () => {
  test("a file's words are shown as text", async () => {
    const seen = await withPage(
      '<cel-player src="/marked-up.json"></cel-player>',
      "await next('error'); return [el.shadowRoot.textContent, el.shadowRoot.querySelector('img')]",
    );
    expect(seen).toEqual([expect.stringContaining("<img src=x>"), null]);
  });

  test("an unknown clip is mended by a known one", async () => {
    const seen = await withPage(
      player("autoplay clip=blink"),
      `await next("playing"); el.clip = "blank"; const failed = [el.error.code, el.paused];
      el.clip = "blink"; return [failed, [el.error, el.paused]]`,
    );
    expect(seen).toEqual([
      ["unknown-name", true],
      [null, false],
    ]);
  });

  // Last, since the browser logs the 404, which fails any later `call`.
  test("one that fails shows why, stops no other, and can be retried", async () => {
    const seen = await withPage(
      `<cel-player src="/late.json" autoplay></cel-player>${player("clip=blink")}`,
      `const other = el.nextSibling; const [code] = await Promise.all([el.play().catch(({ code }) => code), other.play()]);
      await frames(); return [code, el.shadowRoot.textContent, el.offsetHeight > 0, el.paused, other.currentTime > 0]`,
    );
    expect(seen).toEqual(["file-not-found", expect.stringMatching(/late\.json.*404/), true, true, true]);
    const body = (await dotFiles())["/sized.json"];
    await browser.page.route("**/late.json", (route) => route.fulfill({ body }));
    const retry =
      "el.load(); await next('playing'); return [el.error, el.shadowRoot.textContent, el.offsetWidth]";
    expect(await run(retry)).toEqual([null, "", 80]);
  });
});
