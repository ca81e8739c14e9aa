import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { rowOf } from "../web/mount-support.js";
import { dotFiles } from "./files.js";

const [RED, BLUE, WHITE] = ["255,0,0", "0,0,255", "255,255,255"];
const inPackage = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The dots, 4×2, which slide from x = -30 to -24. One skin mirrors them, and another adds a mesh below them. */
const BONES = {
  celwork: 2,
  images: { dots: { src: "dots.png", filter: "nearest" } },
  skeleton: {
    bones: [{ name: "root", x: -28, y: -50 }],
    slots: ["body", "feet"].map((name) => ({ name, bone: "root", attachment: name })),
    skins: [
      { name: "default", attachments: { body: { body: { type: "picture", image: "dots" } } } },
      { name: "turned", attachments: { body: { body: { type: "picture", image: "dots", scaleX: -1 } } } },
      {
        name: "long feet",
        attachments: {
          feet: {
            feet: {
              type: "mesh",
              image: "dots",
              vertices: [-2, 1, 2, 1, 2, 7, -2, 7],
              uvs: [0, 0, 1, 0, 1, 1, 0, 1],
              triangles: [0, 1, 2, 0, 2, 3],
            },
          },
        },
      },
    ],
  },
  clips: [
    {
      name: "slide",
      layers: [],
      timeline: {
        duration: 60_000,
        repeat: 1,
        bones: {
          root: {
            x: [
              { at: 0, value: 0 },
              { at: 60_000, value: 6 },
            ],
          },
        },
      },
    },
  ],
};

const browser = useBrowser(new URL("./skeleton-page.ts", import.meta.url), async () => ({
  ...(await dotFiles()),
  "/bones.json": JSON.stringify(BONES),
}));
const run = (code) => browser.page.evaluate(`(async () => { ${code} })()`);
const show = (attributes) =>
  run(`const { show, frames } = await import("/page.js");
    show('<cel-player src="/bones.json" style="display: block; width: max-content" ${attributes}></cel-player>');
    await next("loadeddata"); await frames(3); return [el.offsetWidth, el.offsetHeight]`);
const change = (code) =>
  run(
    `${code}; await (await import("/page.js")).frames(3); return [el.offsetHeight, el.currentTime, el.error?.message]`,
  );

test.each(["canvas", "webgl"])("a skeleton with no size is framed by its clip, on %s", async (renderer) => {
  expect(await show(`renderer=${renderer}`)).toEqual([10, 2]);
  expect(await rowOf(browser.page, 0, 0, 5)).toEqual([RED, RED, BLUE, BLUE, WHITE]);
  await change("el.currentTime = 60");
  expect(await rowOf(browser.page, 5, 1, 5)).toEqual([WHITE, RED, RED, BLUE, BLUE]);
});

test("a change of skin keeps the time, and frames what shows then", async () => {
  await show('skin="turned"');
  expect(await rowOf(browser.page, 0, 0, 4)).toEqual([BLUE, BLUE, RED, RED]);
  expect(await change("el.currentTime = 30; el.skin = 'turned, long feet'")).toEqual([8, 30, undefined]);
  expect(await rowOf(browser.page, 3, 0, 4)).toEqual([BLUE, BLUE, RED, RED]);
  expect(await rowOf(browser.page, 3, 7, 4)).toEqual([RED, RED, BLUE, BLUE]);
  expect(await change("el.removeAttribute('skin')")).toEqual([2, 30, undefined]);
});

test("a skin that does not exist is an error, which a right one mends", async () => {
  await show("");
  expect((await change("el.skin = 'turnd'"))[2]).toMatch(/turnd.*turned/);
  expect(await change("el.skin = 'turned'")).toEqual([2, 0, undefined]);
});

test("the pointers of a mounted stage pick a skeleton's pictures and meshes", async () => {
  await browser.call("mountBones");
  for (const [x, y] of [
    [50, 20],
    [50, 70],
    [50, 95],
    [80, 50],
  ])
    await browser.page.mouse.click(x, y);
  expect(await run("return picked")).toEqual([true, true, false, false]);
});

test("the script for a tag plays a skeleton", async () => {
  const { page } = browser;
  const script = JSON.parse(readFileSync(inPackage("package.json"), "utf8")).unpkg.slice(1);
  await page.route("**/dist/**", (route) =>
    route.fulfill({ path: inPackage(new URL(route.request().url()).pathname.slice(1)) }),
  );
  const body = `<!doctype html><body style="margin: 0"><script type="module" src="${script}"></script>
    <cel-player src="/bones.json" skin="long feet" style="display: block; width: 10px"></cel-player>`;
  await page.route("**/plain.html", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(new URL("/plain.html", page.url()).href);
  await page.locator("cel-player").evaluate((player) => player.play().then(() => player.pause()));
  await expect.poll(() => rowOf(page, 0, 7, 5)).toEqual([RED, RED, BLUE, BLUE, WHITE]);
});
