import { describe, expect, test } from "vitest";
import { RELEASES, useBrowserWith } from "./support.js";

describe.each(RELEASES)("with the %s hosts", (release) => {
  const browser = useBrowserWith(release, new URL("./features-page.ts", import.meta.url), () => ({}));
  const faultsOf = async (...call) =>
    (await browser.call(...call)).filter(({ wrong, drawn }) => wrong > 0 || drawn < 200);

  describe.each(["pixi", "phaser"])("a CelSprite in %s", (host) => {
    test("takes the host's features as the host's own image does", async () => {
      expect(await faultsOf("features", host)).toEqual([]);
    });

    test("takes them with a skeleton too, but for those of whole rectangles", async () => {
      const names = (await faultsOf("features", host, true)).map(({ name }) => name);
      expect(names.filter((name) => !["a tint for each corner", "whole pixels"].includes(name))).toEqual([]);
    });

    test("shows commands that come after the tick in the same frame", async () => {
      expect(await faultsOf("lateChanges", host)).toEqual([]);
    });
  });
});
