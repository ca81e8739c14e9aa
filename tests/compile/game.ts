import { afterAll, beforeAll, onTestFailed, onTestFinished } from "vitest";
import { requireChromium } from "../browser/harness.js";
import { launchChromium } from "../browser/open-page.js";

/** A game that shows `hero` all over its canvas. `colour()` gives what it shows now. */
export const gameShowing = (imports = 'import hero from "./art/hero.js";', more = "") => `
import { CanvasRenderer, load, Player, Stage } from "celwork/runtime";
${imports}
const stage = new Stage({ width: 8, height: 8 });
const canvas = document.querySelector("canvas");
const renderer = new CanvasRenderer(canvas);
load(hero).then((data) => {
  const player = stage.add(new Player(data));
  const colour = (time = 0) => {
    stage.update(time);
    stage.draw(renderer);
    return [...canvas.getContext("2d").getImageData(4, 4, 1, 1).data];
  };
  Object.assign(globalThis, { player, stage, colour });
  ${more}
});
`;

export const html = (script = "/src/main.js", head = "") =>
  `<!doctype html><link rel="icon" href="/icon">${head}<canvas width="8" height="8"></canvas><script type="module" src="${script}"></script>`;

/** Gives a function that opens a URL in one Chromium for the whole file. */
export function useTabs() {
  const executable = requireChromium();
  let browser: Awaited<ReturnType<typeof launchChromium>> | undefined;
  beforeAll(async () => {
    browser = executable && (await launchChromium(executable));
  }, 60_000);
  afterAll(() => browser?.close(), 60_000);
  return async (url) => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const tab = { page, loads: 0, errors: [], requests: [] };
    onTestFailed(() => console.error("The page reported:", tab.errors));
    page.on("load", () => tab.loads++);
    page.on("request", (request) => tab.requests.push(request.url()));
    page.on("pageerror", (error) => tab.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.location().url.endsWith("/icon"))
        tab.errors.push(message.text());
    });
    await page.goto(url);
    const evaluate = (code) => page.evaluate(code).catch(() => undefined);
    return Object.assign(tab, {
      colour: (time = 0) => evaluate(`globalThis.colour?.(${time})`),
      overlay: () =>
        evaluate(
          'document.querySelector("vite-error-overlay")?.shadowRoot.querySelector(".message").textContent ?? null',
        ),
    });
  };
}
