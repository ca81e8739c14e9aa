// What docs/reference/browser.md says that a content security policy must allow.
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { dotFiles } from "../element/files.js";
import { useBrowser } from "./harness.js";

const PLAYING =
  "default-src 'none'; connect-src 'self'; require-trusted-types-for 'script'; script-src 'self'";
const WITH_WASM = "default-src 'none'; connect-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const POLICIES = [PLAYING, WITH_WASM, `${WITH_WASM}; worker-src blob:`];

const browser = useBrowser(new URL("./policy-page.ts", import.meta.url), async () => {
  const files = await dotFiles();
  const png = files["/dots.png"];
  const pageWith = (policy) =>
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><body>`;
  return {
    ...files,
    ...Object.fromEntries(POLICIES.map((policy, index) => [`/${index}.html`, pageWith(policy)])),
    "/dots.jpg": await sharp(png).jpeg().toBuffer(),
    "/dots.webp": await sharp(png).webp().toBuffer(),
    "/inline.json": files["/dots.json"].replace(
      "dots.png",
      `data:image/png;base64,${png.toString("base64")}`,
    ),
    "/knight.glb": readFileSync(new URL("../../examples/knight/knight.glb", import.meta.url)),
  };
});

async function tryUnder(policy, uses) {
  const { page } = browser;
  await page.goto(new URL(`/${POLICIES.indexOf(policy)}.html`, page.url()).href);
  return page.evaluate(`import("/page.js").then(({ tryUses }) => tryUses(${JSON.stringify(uses)}))`);
}

const CLEAN = { failures: {}, broken: [] };

test("loading, both renderers and the element need only the page's own scripts and files", async () => {
  expect(await tryUnder(PLAYING, ["webgl", "canvas", "images", "element"])).toEqual(CLEAN);
});

test("what runs WebAssembly needs 'wasm-unsafe-eval', and says so", async () => {
  const { failures } = await tryUnder(PLAYING, ["software"]);
  expect(failures.software).toMatch(/WebAssembly.*Content Security/is);
  expect(await tryUnder(WITH_WASM, ["software", "render", "pack"])).toEqual(CLEAN);
});

test("baking uses workers from blobs, and does without them if it must", async () => {
  expect(await tryUnder(POLICIES[2], ["bake"])).toEqual(CLEAN);
  expect(await tryUnder(WITH_WASM, ["bake"])).toEqual({ failures: {}, broken: ["worker-src"] });
});
