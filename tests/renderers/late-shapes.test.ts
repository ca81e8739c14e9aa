import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";

const browser = useBrowser(new URL("./late-shapes-page.ts", import.meta.url));

test("a renderer that has drawn only sprites goes on to draw the first skeleton that is loaded", async () => {
  const { before, after } = await browser.call("drawBoth");
  expect(before[0]).toEqual(before[1]);
  expect(after[0]).toEqual(after[1]);
  expect(after[0]).not.toEqual(before[0]);
});
