import { expect, test } from "vitest";
import { useBrowserWith } from "./support.js";

const browser = useBrowserWith("newest", new URL("./machine-page.ts", import.meta.url), () => ({}));

test.each(["pixi", "phaser with hard edges"])(
  "a state machine runs on a CelSprite's player in %s",
  async (host) => {
    expect(await browser.call("entered", host)).toEqual(["a@0", "b@20", "a@65"]);
  },
);
