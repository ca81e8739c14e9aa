import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { KINDS } from "../support/scenery.js";

const browser = useBrowser(new URL("./scenery-page.ts", import.meta.url));

/** Where a pixel's centre lies on an edge, single floats may decide otherwise. One wrong sprite has about 60 pixels. */
const MOST_WRONG = 4;
const WEBGL1 = "a host's WebGL1";

/** `onCpu` is the greatest share of the items that the shader may have left to the CPU. */
async function expectAgreement(onCpu, ...call) {
  const found = await browser.call(...call);
  expect(found.wrong).toBeLessThanOrEqual(MOST_WRONG);
  expect(found.onCpu).toBeLessThanOrEqual(onCpu);
  return found;
}

test.each(Object.keys(KINDS))("the shader plays %s as the CPU does", (name) =>
  expectAgreement(0.02, "playKind", name, "webgl"),
);

test("plays backwards", () => expectAgreement(0, "playBackwards"));

test.each([0, 1.8e12])("keeps time for hours, from a clock at %d", (start) =>
  expectAgreement(0.02, "playForHours", start),
);

test.each([
  ["on WebGL2", {}, "webgl"],
  ["on WebGL1", { blends: ["normal", "add"] }, WEBGL1],
  ["with all blends", { blends: ["normal", "add", "screen", "copy", "multiply"] }, "webgl"],
  ["on a clear stage", { blends: ["normal", "add"], background: "transparent" }, "webgl"],
  ["on whole pixels", { filter: "nearest" }, "webgl", true],
])("keeps the order among sprites that move, in groups and under a camera, %s", (_, ...settings) =>
  expectAgreement(0.1, "playWorld", ...settings),
);

test("keeps its order among meshes", () => expectAgreement(0.15, "playAmongMeshes"));

test("follows whatever a game does to it", () => expectAgreement(0.25, "playGame"));

test("is painted again after a lost context", () => expectAgreement(0.15, "loseContext"));

test("uploads next to nothing for a frame, also when a sprite leaves, and takes one draw call", async () => {
  const { texels, draws } = await expectAgreement(0.001, "countUploads");
  expect(Math.max(...texels)).toBeLessThan(20);
  expect(draws).toBe(1);
});

test("is right where the GPU cannot take it", async () => {
  await expectAgreement(0.05, "overflowPages");
  await expectAgreement(
    1,
    "playWorld",
    { blends: ["normal", "multiply"], background: "transparent" },
    "webgl",
  );
});
