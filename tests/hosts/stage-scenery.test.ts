import { expect, test } from "vitest";
import { expectNearlyAlike, useBrowserWith } from "./support.js";

const browser = useBrowserWith("newest", new URL("./stage-scenery-page.ts", import.meta.url), () => ({}));

test.each(["pixi", "pixi on WebGL1", "phaser"])(
  "a CelStage in %s leaves scenery to the shader",
  async (host) => {
    const found = await browser.call("playScenery", host);
    expectNearlyAlike([found]);
    expect(found.onCpu).toBeLessThan(0.2);
  },
);
