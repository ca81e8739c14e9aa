import { AnimationData } from "celwork";
import { toBytes } from "celwork/formats";
import { expect, test } from "vitest";
import { failureOf, loadJson, specWith } from "../loading/support.js";
import { asepriteFile, tags } from "../support/aseprite-writer.js";
import { times } from "./limits/limit.js";

// Each of these is within the limits on bytes, and a larger one of its kind would fill the heap.
test.each([
  ["4,000,000 values", () => `{"clips":[${"0,".repeat(4_000_000)}0]}`],
  ["4,000,000 values", () => specWith({ layer: { frames: `[${"0,".repeat(4_000_000)}0]` } })],
  ["1,000,000 elements", () => `<a>${"<b/>".repeat(1_000_000)}</a>`],
  ["1,000,000 lines", () => `sheet.png\nsize:64,32\na\nbounds:0,0,1,1\n${"\n".repeat(1_000_000)}b\n`],
  [
    "1,000,000 frames",
    () =>
      asepriteFile([
        [tags(...times(1000, () => ({ name: "t", from: 0, to: 999 })))],
        ...times(999, () => []),
      ]),
  ],
])("a file with over %s is refused", async (limit, make) => {
  const error = await failureOf(loadJson(make()));
  expect(error).toMatchObject({ code: "limit-exceeded", message: expect.stringContaining(limit) });
});

test("data with too many values to load again is not saved", async () => {
  const data = new AnimationData({ celwork: 1, clips: [], extensions: { list: ",".repeat(4_000_000) } });
  expect((await failureOf(toBytes(data))).message).toMatch(/4,000,000 values, and could not be loaded again/);
});
