import { expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { bytesOf, SHEET } from "../loading/support.js";
import { block, psdFile } from "../support/psd-writer.js";
import { ATLAS, armatureOf, fileOf } from "./files.js";

const browser = useBrowser(new URL("./page.ts", import.meta.url), () => ({
  "/hero_ske.json": bytesOf(fileOf(armatureOf([{ name: "plain" }]))),
  "/hero_tex.json": bytesOf(ATLAS),
  "/sheet.png": SHEET,
  "/parts.psd": psdFile([block("hat", [1, 2, 3, 4], [255, 0, 0, 255])]),
}));

test.each([
  ["hero_ske.json", { name: "body", attachment: "plain", vertices: [-5, -3, 5, -3, 5, 3, -5, 3] }],
  ["parts.psd", { name: "hat", attachment: "hat", vertices: [1, 2, 4, 2, 4, 6, 1, 6] }],
])("a page loads %s, and asks for nothing that is not there", async (file, slot) => {
  expect(await browser.call("slotsOf", file)).toEqual([slot]);
});
