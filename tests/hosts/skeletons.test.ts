import { describe, expect, test } from "vitest";
import { expectNearlyAlike, useBrowserWith } from "./support.js";

const HOSTS = {
  newest: ["pixi", "pixi on WebGL1", "pixi on a canvas", "phaser with hard edges", "phaser on a canvas"],
  oldest: ["pixi", "phaser with hard edges", "phaser on a canvas"],
  "Phaser 4.0": ["phaser with hard edges"],
};

describe.each(Object.keys(HOSTS))("with the %s hosts", (release) => {
  const browser = useBrowserWith(release, new URL("./skeleton-page.ts", import.meta.url), () => ({}));

  describe.each(HOSTS[release])("a skeleton in %s", (host) => {
    // A canvas filters the pattern of a mesh more coarsely.
    const tolerance = host.endsWith("canvas") ? 24 : 6;

    test.each(["CelSprite", "CelStage"])("agrees with the software renderer in a %s", async (kind) => {
      expectNearlyAlike(await browser.call("scenes", host, tolerance, kind === "CelStage"));
    });

    test.skipIf(host.endsWith("canvas"))("may be larger than a batch", async () => {
      expectNearlyAlike(await browser.call("largeMesh", host, tolerance));
    });

    test("is sorted, tinted, hidden and masked among other objects", async () => {
      expectNearlyAlike(await browser.call("amongOthers", host, tolerance));
    });

    test("shows skins, swaps, layers, attached players and other data", async () => {
      expectNearlyAlike(await browser.call("commands", host, tolerance));
    });

    test("aims in the space of the sprite's x and y, in the frame in which the game moves it", async () => {
      const results = await browser.call("aims", host, tolerance);
      expectNearlyAlike(results);
      expect(Math.max(...results.map(({ miss }) => miss))).toBeLessThan(0.01);
    });

    test("is hit where it draws, and its bounds hold that", async () => {
      const { hits, disagreements, margins } = await browser.call("measures", host);
      expect(hits).toBeGreaterThan(50);
      expect(disagreements).toBe(0);
      // PixiJS turns the rectangle of the sprite's own space.
      const most = host.startsWith("pixi") ? 40 : 3;
      expect(margins.filter((margin) => !(margin > -0.5 && margin < most))).toEqual([]);
    });

    test("reuses its pages for its skins, and frees them", async () => {
      expect(await browser.call("pages", host)).toEqual([3, 3, 0]);
    });
  });
});
