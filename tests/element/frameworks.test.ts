import { describe, expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { squareArt } from "../support/compiled-art.js";
import { expectNoLeak } from "../web/mount-support.js";
import { dotFiles } from "./files.js";

const browser = useBrowser(new URL("./frameworks-page.ts", import.meta.url), dotFiles);

describe.each(["react", "preact", "vue"])("in %s", (framework) => {
  /** The code has `render(props)`, which gives the element, and `next(element, type)`. It fails if the page logs an error. */
  async function run(code) {
    const result = await browser.page.evaluate(`(async () => {
      const { start, next, frames, linked } = await import("/page.js");
      const render = start("${framework}");
      ${code}
    })()`);
    await browser.call("frames");
    return result;
  }

  test("a prop that is taken away gives the default again", async () => {
    const seen = await run(`
      const read = (el) => [el.clip, el.alt, el.autoplay, el.loop, el.speed, el.renderer];
      const all = { clip: "blink", alt: "Dots", autoplay: true, loop: true, speed: 2, renderer: "webgl" };
      const none = Object.fromEntries(Object.keys(all).map((name) => [name, undefined]));
      return [all, {}, all, none, { autoplay: false, loop: false, speed: 0 }].map((props) => read(render(props)))`);
    const [all, none] = [
      ["blink", "Dots", true, true, 2, "webgl"],
      ["", "", false, false, 1, "canvas"],
    ];
    expect(seen).toEqual([all, none, all, none, ["", "", false, false, 0, "canvas"]]);
  });

  test("it loads once however often it is rendered, and the latest listeners hear it", async () => {
    const log = await run(`
      const log = [];
      const props = (round) => ({
        src: "/dots.json", autoplay: true,
        onloadstart: () => log.push("loadstart"),
        onclipevent: ({ detail }) => log.push(detail.name + round),
        onended: () => log.push("ended" + round),
      });
      const el = render(props(1));
      await next(el, "clipevent");
      render(props(2));
      await next(el, "ended");
      await frames();
      return log`);
    expect(log).toEqual(["loadstart", "begin1", "ended2"]);
  });

  test("art goes in as a property, is loaded once, and gives way to src when it is gone", async () => {
    const seen = await run(`
      const art = linked(${JSON.stringify(await squareArt(6, [[255, 0, 0]]))});
      let loads = 0;
      const props = { src: "/sized.json", onloadstart: () => loads++ };
      const el = render({ ...props, art });
      await next(el, "loadeddata");
      const first = [render({ ...props, art }).offsetWidth, el.hasAttribute("art"), loads];
      await next(render(props), "loadeddata");
      return [first, [el.offsetWidth, el.art, loads]]`);
    expect(seen).toEqual([
      [6, false, 1],
      [80, null, 2],
    ]);
  });

  test("a clip and a source that change together are no error, in either order", async () => {
    const errors = await run(`
      let errors = 0;
      const onerror = () => errors++;
      await next(render({ clip: "blink", src: "/dots.json", onerror }), "loadeddata");
      await next(render({ clip: "all", src: "/dots.gif", onerror }), "loadeddata");
      await next(render({ src: "/dots.json", clip: "blink", onerror }), "loadeddata");
      return errors`);
    expect(errors).toBe(0);
  });
});

test("a thousand mounts in React's strict mode play once each, report nothing and leak nothing", async () => {
  await expectNoLeak(browser.page, (count) => browser.call("churn", count));
}, 180_000);
