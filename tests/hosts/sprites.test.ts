import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { load, save } from "celwork/node";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { filesOf, RELEASES, useBrowserWith } from "./support.js";

/** Of 255, in any channel of any pixel. */
const TOLERANCE = 4;
/** A 2D canvas filters more coarsely. */
const CANVAS_TOLERANCE = 8;
const SIDE = 256;

const near = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, expect.closeTo(value, 3)]));

function expectAlike(results) {
  expect(results.filter(({ wrong, drawn }) => wrong > 0 || drawn < 200)).toEqual([]);
}

describe.each([...RELEASES, "Phaser 4.0"])("with the %s hosts", (release) => {
  const browser = useBrowserWith(release, new URL("./sprite-page.ts", import.meta.url), () =>
    filesOf(async (folder) => {
      const cards = await load(new URL("../../examples/cards/cards.cel.json", import.meta.url));
      await save(cards, path.join(folder, "cards.celz"));
    }),
  );

  const hosts = RELEASES.includes(release) ? ["pixi", "phaser"] : ["phaser"];
  // PixiJS 8.6 has no canvas renderer.
  const canvases = release === "newest" ? ["pixi on a canvas", "phaser on a canvas"] : ["phaser on a canvas"];

  describe.each([...hosts, ...canvases])("pictures in %s", (host) => {
    test("agree with the software renderer", async () => {
      expectAlike(await browser.call("scenes", host, host.endsWith("canvas") ? CANVAS_TOLERANCE : TOLERANCE));
    });

    test("follow edits and a change of data", async () => {
      expectAlike(await browser.call("changes", host, TOLERANCE));
    });

    test("are nested, flipped, tinted, faded, sorted, masked and measured by the host", async () => {
      const { picture, bounds, size } = await browser.call("treatment", host, TOLERANCE);
      expectAlike([picture]);
      expect({ ...bounds }).toEqual(near([74, -10, 60, 80]));
      expect(size).toEqual([80, 90]);
    });
  });

  describe.each(hosts)("a CelSprite in %s", (host) => {
    test("gives a socket's place, and leads an attached object there", async () => {
      const { states, code } = await browser.call("sockets", host);
      const turn = (2 * Math.PI) / 3;
      expect(states[0].socket).toEqual(near({ x: 92, y: 70, angle: 120, rotation: turn }));
      expect(states[0].sword).toEqual({
        ...near({ x: 79, y: 60, rotation: turn, scaleX: 6, scaleY: 2 }),
        visible: true,
      });
      expect(states[1].sword).toMatchObject(near({ x: 71, y: 80, rotation: Math.PI / 2 }));
      expect([states[2].socket, states[2].sword.visible]).toEqual([undefined, false]);
      expect(states[3].sword).toMatchObject({
        ...near({ x: 71, y: 0, rotation: -Math.PI / 2, scaleY: -2 }),
        visible: true,
      });
      expect(states[4].sword).toEqual(states[3].sword);
      expect(code).toBe("unknown-name");
    });

    test("takes attached siblings along when its depth changes", async () => {
      expect(await browser.call("depths", host)).toEqual({ depths: [100, 99, 2], isOverWall: true });
    });

    test("shows each frame, command and edit of a loop as soon as a stage does", async () => {
      expect(await browser.call("lags", host)).toEqual([]);
    });

    test("keeps the host's time, speed and pause, and a given player goes on from its own time", async () => {
      expect(await browser.call("clock", host)).toEqual({ times: [30, 90, 90, 100], given: [60, 100] });
    });

    test("lets the host go on when a listener throws, destroys it or disposes its player", async () => {
      const { reported, ...rest } = await browser.call("listeners", host);
      expect(new Set(reported)).toEqual(new Set(["the game's own"]));
      expect(rest).toEqual({ shown: [true, false, false, true], times: [210, 210] });
    });

    test("shares one texture, one upload and one draw call among 60 images", async () => {
      const { first, withAdded, top } = await browser.call("batching", host);
      expect(first).toMatchObject({ createTexture: 1, draws: 1 });
      expect(first.texImage2D).toBeLessThanOrEqual(2);
      expect([withAdded, top]).toEqual([3, [1, 2, 3]]);
    });

    test("frees its texture with the last of a thousand, and leaves nothing behind", async () => {
      if (!(await browser.page.evaluate("globalThis.collectGarbage !== undefined"))) {
        await browser.page.exposeFunction("collectGarbage", () => browser.page.requestGC());
      }
      expect(await browser.call("leaks", host)).toEqual({
        textures: [1, 0, -1],
        listeners: 0,
        alive: 0,
        afterSwaps: 2,
      });
    });

    test.each([
      ["upright", { x: 120, y: 124 }, 1],
      ["turned, flipped and zoomed", { x: 56, y: 60, angle: 20, scaleX: 0.35, scaleY: 0.4, flip: true }, 2],
    ])("is hit by a real pointer just where a card is drawn: %s", async (_, place, zoom) => {
      const alphas = (await browser.call("showCard", host, place, zoom)).split(",").map(Number);
      const isHit = async (x, y) => {
        const before = await browser.call("presses");
        await browser.page.mouse.click(x, y);
        return (await browser.call("presses")) > before;
      };
      try {
        expect(await isHit(128, 128)).toBe(true);
        for (const threshold of [0, 0.9]) {
          await browser.call("setThreshold", threshold);
          // The rounded corner at the top: the first pixel that counts, and the one before it.
          const first = alphas.findIndex((alpha, at) => alpha > threshold * 255 && at >= SIDE * 14);
          const [x, y] = [first % SIDE, Math.floor(first / SIDE)];
          expect([await isHit(x - 1, y), await isHit(x, y)]).toEqual([false, true]);
        }
      } finally {
        await browser.call("closeTable");
      }
    });

    test("is drawn again after a lost context", async () => {
      expectAlike(await browser.call("contextLoss", host, TOLERANCE));
    });

    test("refuses what it cannot show or attach", async () => {
      expect(await browser.call("refusals", host)).toEqual([
        expect.stringMatching(/^invalid-argument: what a CelSprite shows must be the data .* or a Player/),
        expect.stringMatching(/^invalid-argument: this player is on a stage/),
        expect.stringMatching(/^invalid-argument: .*use player\.attach/),
      ]);
    });
  });

  test.runIf(hosts.includes("pixi"))(
    "in PixiJS it takes a container's options, plays on running tickers and goes with its application",
    async () => {
      expect(await browser.call("pixiDefaults")).toEqual({ x: 3, scaleX: 2, left: 1 });
    },
  );
});

test("each host is an optional peer, which only its own entry point imports", async () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const { exports, peerDependenciesMeta } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  const found = [];
  for (const [entry, target] of Object.entries(exports).filter(([entry]) => !entry.endsWith(".json"))) {
    const file = target.default ?? target;
    const options = { absWorkingDir: root, entryPoints: [file], packages: "external", platform: "node" };
    const { metafile } = await build({
      ...options,
      bundle: true,
      format: "esm",
      write: false,
      metafile: true,
    });
    const imports = Object.values(metafile.inputs).flatMap((input) => input.imports.map((used) => used.path));
    found.push(
      ...["pixi.js", "phaser"].filter((host) => imports.includes(host)).map((host) => [entry, host]),
    );
  }
  expect(Object.fromEntries(found)).toEqual({ "./pixi": "pixi.js", "./phaser": "phaser" });
  expect(found).toHaveLength(2);
  expect(peerDependenciesMeta).toMatchObject({ "pixi.js": { optional: true }, phaser: { optional: true } });
});
