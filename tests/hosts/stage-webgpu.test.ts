import { expect, onTestFinished, test } from "vitest";
import { requireChromium } from "../browser/harness.js";
import { launchChromium, servePage } from "../browser/open-page.js";
import { expectNearlyAlike } from "./support.js";

/** WebGPU on the CPU. */
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];

const executable = requireChromium();

/** Returns a function that evaluates a call of one of the module's exports. */
async function openWithWebGPU(module, skip) {
  const server = await servePage(new URL(module, import.meta.url));
  const browser = await launchChromium(executable, FLAGS);
  onTestFinished(() => browser.close().finally(server.close));
  const page = await browser.newPage();
  await page.goto(server.url);
  skip(!(await page.evaluate("navigator.gpu?.requestAdapter().then(Boolean)")), "this browser has no WebGPU");
  return (text) => page.evaluate(`import("/page.js").then((page) => page.${text})`);
}

test("a skeleton in PixiJS's WebGPU agrees with the software renderer", { timeout: 120_000 }, async ({
  skip,
}) => {
  const call = await openWithWebGPU("./skeleton-page.ts", skip);
  for (const name of ["scenes", "amongOthers"]) expectNearlyAlike(await call(`${name}("pixi on WebGPU", 6)`));
  expectNearlyAlike(await call('scenes("pixi on WebGPU", 6, true)'));
});

test("a CelStage on PixiJS's WebGPU agrees with the software renderer", { timeout: 120_000 }, async ({
  skip,
}) => {
  const call = await openWithWebGPU("./stage-pictures-page.ts", skip);
  const results = [
    ...(await call('pictures("pixi on WebGPU", 4, [])')),
    await call('turned("pixi on WebGPU")'),
  ];
  // A few pixels are too bright, where adding reaches white under a translucent layer.
  expect(results.filter(({ wrong, drawn }) => wrong > drawn / 100 || drawn < 200)).toEqual([]);
  expect(Math.max(...(await call('shapes("pixi on WebGPU", 7)')))).toBeLessThan(0.004);
});
