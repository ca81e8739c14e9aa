import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BLENDS, sprites } from "../support/pictures.js";
import { useRenderers } from "./support.js";

const { run } = useRenderers();

const BACKGROUNDS = ["#4080c0", "#c0804060", "transparent"];

/** The table in docs/reference/renderers.md: levels of 255 in a premultiplied channel, and the slack in pixels. */
const TOLERANCES = {
  webgl: { whole: 3, upright: 3, trimmed: 3, small: 3, turned: 3, stretched: 40, slack: 1 / 128 },
  canvas: { whole: 3, upright: 3, trimmed: 8, small: 192, turned: 56, stretched: 128, slack: 1 / 16 },
  "canvas on the CPU": {
    whole: 3,
    upright: 28,
    trimmed: 28,
    small: 192,
    turned: 56,
    stretched: 128,
    slack: 1 / 16,
  },
};

const isTurned = ({ turn, placement: { rotation = 0 } }) => turn % 90 !== 0 || rotation % 90 !== 0;
const isSmall = ({ placement: { scaleX = 1, scaleY = 1 } }, limit = 0.5) =>
  Math.min(Math.abs(scaleX), Math.abs(scaleY)) < limit;
const isUnscaled = ({ turn, placement: { scaleX = 1, scaleY = 1 } }) =>
  turn === 0 && Math.abs(scaleX) === 1 && Math.abs(scaleY) === 1;

describe.each(Object.keys(TOLERANCES))("%s agrees with the software renderer", (kind) => {
  const { whole, upright, trimmed, small, turned, stretched, slack } = TOLERANCES[kind];

  test("on every blend mode and background, with fades, tints, keys and flips", async () => {
    const cases = BLENDS.flatMap((blend) => BACKGROUNDS.map((background) => ({ blend, background })));
    const found = await run(
      ({ disagreement, playerOf, rendererOf, stageOf }, [kind, cases]) => {
        const renderer = rendererOf(kind);
        const plain = { rect: [0, 0, 48, 24], smooth: true, fade: 1, tint: [255, 255, 255], turn: 0 };
        const looks = [
          { placement: { x: 0, y: 0 } },
          { placement: { x: 48, y: 30, scaleX: -1 }, fade: 0.4 },
          { placement: { x: 50, y: 24, scaleY: -1 }, tint: [250, 120, 30], keyed: true },
          { placement: { x: 80, y: 26, rotation: 90 }, tint: [9, 200, 255], fade: 0.7, smooth: false },
        ];
        const errors = cases.map(({ blend, background }) => {
          const below = playerOf({ ...plain, seed: 9, blend: "normal", placement: { x: 30, y: 14 } });
          const above = looks.map((look, seed) => playerOf({ ...plain, seed, blend, ...look }));
          const stage = stageOf([below, ...above], { width: 100, height: 76, background });
          stage.update(0);
          return { blend, background, error: disagreement(stage, renderer) };
        });
        renderer.dispose();
        return errors;
      },
      [kind, cases],
    );
    expect(found.filter(({ error }) => error > whole)).toEqual([]);
  });

  test.each([
    ["playlist", { frames: [0, 9, 20].map((x) => ({ image: "sheet", rect: [x, 1, 20, 16] })) }, whole],
    ["fade", { fade: { values: [0, 1], duration: 300 } }, whole],
    ["cells", { cells: { width: 12, height: 12, duration: 300 } }, whole],
    ["path", { path: { svg: "M0 0Q20 -9 7 12", duration: 300 } }, upright],
    ["rotate", { rotate: { values: [0, 360], center: [24, 12], duration: 300 } }, turned],
    ["scale", { scale: { values: [0.5, [2.3, -1.4]], times: [0.2, 0.2], duration: 300 } }, upright],
  ])("on the channel %s, as it plays", async (_, layer, tolerance) => {
    const { error, pictures } = await run(
      ({ disagreement, noise, read, rendererOf, spriteOf, stageOf }, [kind, layer]) => {
        const renderer = rendererOf(kind);
        const player = spriteOf(noise(48, 24, 3), { x: 3, y: 12 }, layer);
        const stage = stageOf([player], { background: "#203040" });
        player.play("a", { startTime: 0 });
        const seen = new Set();
        let error = 0;
        for (let time = 0; time < 300; time += 23) {
          stage.update(time);
          error = Math.max(error, disagreement(stage, renderer));
          seen.add(read(renderer).data.join());
        }
        renderer.dispose();
        return { error, pictures: seen.size };
      },
      [kind, layer],
    );
    expect(pictures).toBeGreaterThan(1);
    expect(error).toBeLessThanOrEqual(tolerance);
  });

  test("on trimmed and rotated sprites of an atlas", async () => {
    const error = await run(({ dataOf, disagreement, noise, Player, rendererOf, stageOf }, kind) => {
      const renderer = rendererOf(kind);
      let error = 0;
      for (const rotated of [undefined, "cw", "ccw"]) {
        for (const look of [{}, { blend: "copy" }, { cells: { width: 4, height: 20 } }]) {
          const part = { image: "sheet", rect: [5, 3, 14, 9], rotated, trim: [5, 3], size: [24, 20] };
          const clips = [{ name: "a", layers: [{ frames: [{ sprite: "part" }], ...look }] }];
          const data = dataOf({ sprites: { part }, clips }, noise(48, 24, 5));
          const places = [{}, { x: 52.3, y: 1.6, scaleX: -1.3 }, { x: 2.4, y: 21, scaleX: 2, scaleY: 0.9 }];
          const stage = stageOf(places.map((place) => new Player(data, place)));
          stage.update(0);
          error = Math.max(error, disagreement(stage, renderer));
        }
      }
      renderer.dispose();
      return error;
    }, kind);
    expect(error).toBeLessThanOrEqual(trimmed);
  });

  const worstOf = (scenes) =>
    run(
      ({ disagreement, playerOf, rendererOf, stageOf }, [kind, scenes]) => {
        const renderer = rendererOf(kind);
        const errors = scenes.map(({ members, background, slack }) => {
          const stage = stageOf(members.map(playerOf), { background });
          stage.update(0);
          return disagreement(stage, renderer, slack);
        });
        renderer.dispose();
        return Math.max(...errors);
      },
      [kind, scenes],
    );

  test.each([
    ["upright", (sprite) => !isTurned(sprite) && !isSmall(sprite), upright],
    ["small", (sprite) => !isTurned(sprite) && isSmall(sprite), small],
    ["turned and stretched", (sprite) => isTurned(sprite) && sprite.smooth, stretched],
    ["turned, nearest", (sprite) => isTurned(sprite) && !sprite.smooth && !isSmall(sprite, 0.75), whole],
  ])("on random sprites: %s", async (_, isWanted, tolerance) => {
    const scenes = fc.sample(sprites.filter(isWanted)).map((sprite, index) => ({
      members: [sprite],
      background: BACKGROUNDS[index % 3],
      slack: sprite.smooth || (isUnscaled(sprite) && !isTurned(sprite)) ? 0 : slack,
    }));
    const error = await worstOf(scenes);
    expect(error).toBeLessThanOrEqual(tolerance);
  });

  test("on random scenes, whose rounding adds up", async () => {
    const isExact = (sprite) => !isTurned(sprite) && (sprite.smooth ? !isSmall(sprite) : isUnscaled(sprite));
    const members = fc.array(sprites.filter(isExact), { minLength: 12, maxLength: 12 });
    const scenes = fc.sample(fc.record({ members, background: fc.constantFrom(...BACKGROUNDS) }), 30);
    const error = await worstOf(scenes);
    expect(error).toBeLessThanOrEqual(upright + 2);
  });

  test("on nearest pictures that are scaled and flipped, with pixel centres between their texels", async () => {
    const look = {
      seed: 1,
      rect: [0, 0, 7, 5],
      blend: "normal",
      smooth: false,
      fade: 1,
      tint: [255, 255, 255],
      turn: 0,
    };
    const scenes = [2, -2, 3, -3].flatMap((scale) =>
      [0, 90].map((rotation) => ({
        members: [{ ...look, placement: { x: 25.5, y: 24.5, scaleX: scale, scaleY: scale, rotation } }],
        slack: 0,
      })),
    );
    expect(await worstOf(scenes)).toBeLessThanOrEqual(whole);
  });

  test("at another resolution", async () => {
    const error = await run(({ drawn, noise, reference, rendererOf, spriteOf, stageOf, worst }, kind) => {
      const renderer = rendererOf(kind);
      const stageAt = (scale) => {
        const player = spriteOf(noise(30, 20, 2), {
          x: 3.2 * scale,
          y: 5 * scale,
          scaleX: scale,
          scaleY: scale,
        });
        const stage = stageOf([player], { width: 40 * scale, height: 32 * scale });
        stage.update(0);
        return stage;
      };
      const stage = stageAt(1);
      const errors = [0.5, 2, 1.25, 0.75].map((resolution) => {
        renderer.resolution = resolution;
        return worst(drawn(stage, renderer), reference(stageAt(resolution)));
      });
      renderer.dispose();
      return Math.max(...errors);
    }, kind);
    expect(error).toBeLessThanOrEqual(upright);
  });

  test("in never reading a neighbouring cell", async () => {
    const seen = await run(({ drawn, image, random, rendererOf, spriteOf, stageOf }, kind) => {
      const renderer = rendererOf(kind);
      const isMiddle = (at) => at >= 8 && at < 16;
      const sheet = image(24, 24, (x, y) =>
        isMiddle(x) && isMiddle(y) ? [0, 255, 0, 255] : [255, 0, 0, 255],
      );
      const player = spriteOf(sheet, {}, { cells: { width: 8, height: 8 } });
      const stage = stageOf([player]);
      const next = random(1);
      const seen = { red: 0, green: 0 };
      // The neighbours are drawn first, to lie beside it in any texture of the renderer's own.
      for (const cell of [0, 1, 4, 5]) {
        player.override(0, { cell });
        stage.update(0);
        stage.draw(renderer);
      }
      player.override(0, { cell: 4 });
      for (let round = 0; round < 40; round++) {
        const [x, y, scaleX, scaleY] = [20 + next(), 20 + next(), 0.2 + next() * 3, 0.2 + next() * 3];
        Object.assign(player, { x, y, scaleX, scaleY, rotation: round % 2 ? next() * 360 : round * 45 });
        stage.update(0);
        drawn(stage, renderer).data.forEach((value, at) => {
          if (at % 4 === 0) seen.red += value;
          if (at % 4 === 1) seen.green += value;
        });
      }
      renderer.dispose();
      return seen;
    }, kind);
    expect(seen.red).toBe(0);
    expect(seen.green).toBeGreaterThan(0);
  });
});
