import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { rowOf } from "../web/mount-support.js";
import { dotFiles } from "./files.js";

const [RED, BLUE, WHITE] = ["255,0,0", "0,0,255", "255,255,255"];

/** A square of 20 pixels, red or blue, at some x. */
const square = (name, colour, x, more = {}) => ({
  name,
  layers: [
    { origin: [x, 0], frames: [{ image: "dots", rect: [2 * colour, 0, 1, 1] }], scale: { values: [20] } },
  ],
  ...more,
});
const BUTTON = {
  celwork: 2,
  images: { dots: { src: "dots.png", filter: "nearest" } },
  clips: [
    square("rest", 0, 0),
    square("lit", 1, 0),
    square("down", 1, 20),
    square("flash", 0, 20, { duration: 50 }),
  ],
  machines: {
    cycle: {
      start: "flash",
      states: { flash: { clip: "flash" } },
      transitions: [{ from: "flash", to: "flash", at: "end" }],
    },
    button: {
      params: { hover: false, press: false, done: false, ping: "trigger" },
      start: "rest",
      states: {
        rest: { clip: "rest" },
        lit: { clip: "lit" },
        down: { clip: "down" },
        flash: { clip: "flash" },
        done: { clip: "down" },
      },
      transitions: [
        { from: "*", to: "done", when: { done: true } },
        { from: "*", to: "down", when: { press: true } },
        { from: "*", to: "lit", when: { hover: true }, crossfade: 30 },
        { from: ["lit", "down"], to: "rest", when: { hover: false, press: false } },
        { from: "rest", to: "flash", when: { ping: true } },
        { from: "flash", to: "rest", at: "end" },
      ],
    },
  },
};

const browser = useBrowser(new URL("./page.ts", import.meta.url), async () => ({
  ...(await dotFiles()),
  "/button.json": JSON.stringify(BUTTON),
}));
const run = (code) =>
  browser.page.evaluate(`(async () => { const { show, frames } = await import("/page.js"); ${code} })()`);
const element = (attributes) =>
  `<cel-player src="/button.json" style="display: block; width: max-content" ${attributes}></cel-player>`;

async function show(html, early = "") {
  await browser.page.mouse.move(300, 300);
  await run(`show('${html}'); ${early}; window.states = [];
    el.addEventListener("stateenter", ({ detail }) => states.push(detail.state));
    await next("loadeddata"); await frames(3)`);
}
const states = () => run("await frames(6); return states.splice(0)");
const colours = async () => [
  ...(await rowOf(browser.page, 10, 10, 1)),
  ...(await rowOf(browser.page, 30, 10, 1)),
];

test.each(["autoplay", ""])(
  "the mouse hovers and presses an element with %j, which is framed for all its states",
  async (attribute) => {
    const { mouse } = browser.page;
    await show(element(`machine="button" ${attribute}`));
    expect([await states(), await colours(), await run("return el.offsetWidth")]).toEqual([
      ["rest"],
      [RED, WHITE],
      40,
    ]);
    await mouse.move(10, 10);
    expect([await states(), await colours()]).toEqual([["lit"], [BLUE, WHITE]]);
    await mouse.down();
    expect([await states(), await colours()]).toEqual([["down"], [WHITE, BLUE]]);
    await mouse.move(300, 300);
    await mouse.up();
    expect([(await states()).at(-1), await colours()]).toEqual(["rest", [RED, WHITE]]);
  },
);

test("a touch that is over within a frame still counts, and leaves no hover behind", async () => {
  await show(element('machine="button" autoplay'));
  await states();
  const session = await browser.page.context().newCDPSession(browser.page);
  await Promise.all([
    session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 10, y: 10 }] }),
    session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
  ]);
  expect(await states()).toEqual(["lit", "down", "lit", "rest"]);
});

test.each([
  ["alone", element('machine="button" autoplay')],
  ["in a button", `<button>${element('machine="button" autoplay')}</button>`],
])("the keyboard reaches one that is %s, once", async (_, html) => {
  const { keyboard } = browser.page;
  await show(`<input autofocus>${html}<input>`, "window.clicks = 0; document.body.onclick = () => clicks++");
  await run('document.querySelector("input").focus(); states.length = 0');
  await keyboard.press("Tab");
  await keyboard.press("Space");
  await keyboard.press("Tab");
  expect([await states(), await run("return clicks")]).toEqual([["lit", "down", "lit", "rest"], 1]);
});

test("a script gives parameters, also before the file has loaded", async () => {
  await show(element('machine="button" autoplay'), 'el.trigger("ping")');
  await run("await frames(10)");
  expect(await states()).toEqual(["rest", "flash", "rest"]);
  await run('el.pause(); el.set("done", true)');
  expect([await states(), await colours()]).toEqual([["done"], [WHITE, BLUE]]);
  expect(await run("return [el.state, el.ended, el.duration === Infinity]")).toEqual(["done", false, true]);
  await expect(run('el.set("dnoe", true)')).rejects.toThrow('did you mean "done"');
  expect(await run('el.machine = ""; await frames(2); return [el.state, el.offsetWidth]')).toEqual([
    null,
    20,
  ]);
});

test("with reduced motion, states that end are passed at once, and a cycle of them rests", async () => {
  await browser.page.emulateMedia({ reducedMotion: "reduce" });
  try {
    await show(element('machine="button" autoplay'));
    for (const before of [["rest"], []]) {
      await run('el.trigger("ping")');
      expect(await states()).toEqual([...before, "flash", "rest"]);
    }
    await show(element('machine="cycle" autoplay'));
    await states();
    expect([await states(), await run("return [el.state, el.error, el.paused]")]).toEqual([
      [],
      ["flash", null, true],
    ]);
  } finally {
    await browser.page.emulateMedia({ reducedMotion: null });
  }
});

test("an unknown machine is an error, which a right one mends", async () => {
  await show(element(""));
  expect(await run('el.machine = "buton"; return el.error.message')).toMatch('did you mean "button"');
  expect(await run('el.machine = "button"; return [el.error, el.state]')).toEqual([null, "rest"]);
});
