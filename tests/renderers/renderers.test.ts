import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sprites } from "../support/pictures.js";
import { useRenderers } from "./support.js";

const { run, runInWorker } = useRenderers();

describe.each(["canvas", "webgl"])("the %s renderer", (kind) => {
  test("draws nothing while nothing changes, unless asked to", async () => {
    const counts = await run(({ noise, rendererOf, spriteOf, spy, stageOf }, kind) => {
      const renderer = rendererOf(kind);
      const context = renderer.canvas.getContext(kind === "webgl" ? "webgl2" : "2d");
      const { calls } = spy(context, kind === "webgl" ? "clear" : "clearRect");
      const player = spriteOf(noise(8, 8, 1));
      const stage = stageOf([player]);
      const steps = [
        () => {},
        () => {},
        () => Object.assign(player, { x: 9 }, { x: 0 }),
        () => stage.draw(renderer, { full: true }),
        () => Object.assign(player, { x: 1 }),
        () => Object.assign(stage, { background: "#123456" }),
      ];
      return steps.map((step, time) => {
        step();
        stage.update(time);
        stage.draw(renderer);
        return calls.splice(0).length;
      });
    }, kind);
    expect(counts).toEqual([1, 0, 0, 1, 1, 1]);
  });

  test("shares a stage with others that draw at their own pace, and follows its size", async () => {
    const error = await run(({ disagreement, noise, rendererOf, spriteOf, stageOf }, kind) => {
      const renderers = [kind, "webgl", "canvas"].map((kind) => rendererOf(kind));
      const players = [1, 2, 3, 4].map((seed) => spriteOf(noise(9, 7, seed), { y: seed * 8 }));
      const stage = stageOf([]);
      let error = 0;
      for (let time = 0; time < 16; time++) {
        stage.add(players[time % 4]).x = time * 2;
        if (time === 9) stage.resize(70, 50);
        if (time === 12) renderers[1].dispose();
        stage.update(time);
        for (const renderer of renderers.filter((_, index) => time % (index + 1) === 0)) {
          error = Math.max(error, disagreement(stage, renderer));
        }
      }
      for (const renderer of renderers) renderer.dispose();
      return error;
    }, kind);
    expect(error).toBeLessThanOrEqual(1);
  });

  test.each([
    ["at once", 0],
    ["in the same task", 1],
    ["later", 2],
  ])("leaves its canvas fit for itself or another, %s", async (_, delay) => {
    const errors = await run(
      async (
        { after, noise, pause, read, reference, rendererOf, spriteOf, stageOf, worst },
        [kind, delay],
      ) => {
        const player = spriteOf(noise(20, 20, 1));
        const stage = stageOf([player]);
        let renderer = rendererOf(kind);
        const { canvas } = renderer;
        const errors = [];
        for (let round = 0; round < 4; round++) {
          player.x += 5;
          stage.update(round);
          stage.draw(renderer);
          if (canvas.getContext("webgl2")?.isContextLost()) await after(canvas, "webglcontextrestored");
          errors.push(worst(read(renderer), reference(stage)));
          renderer.dispose();
          if (delay === 1) await null;
          if (delay === 2) await pause().then(pause);
          if (round % 2 === 0) renderer = rendererOf(kind, {}, canvas);
        }
        return errors;
      },
      [kind, delay],
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
  });

  test("draws on an OffscreenCanvas in a worker", async () => {
    const found = await runInWorker(({ disagreement, noise, rendererOf, spriteOf, stageOf }, kind) => {
      const renderer = rendererOf(kind);
      const player = spriteOf(noise(20, 20, 1), {}, { blend: "screen" });
      player.override(0, { tint: "#ff8040" });
      const stage = stageOf([player], { background: "#204060" });
      const errors = [0, 7].map((x) => {
        player.x = x;
        stage.update(x);
        return disagreement(stage, renderer);
      });
      return { error: Math.max(...errors), canvas: renderer.canvas.constructor.name, kind: renderer.kind };
    }, kind);
    expect(found).toMatchObject({ canvas: "OffscreenCanvas", kind });
    expect(found.error).toBeLessThanOrEqual(3);
  });

  test("refuses what is no canvas, one that is taken, and a bad resolution", async () => {
    const codes = await run(({ CanvasRenderer, WebGLRenderer, failureOf, newCanvas, stageOf }, kind) => {
      const Renderer = kind === "webgl" ? WebGLRenderer : CanvasRenderer;
      const taken = newCanvas();
      taken.getContext("bitmaprenderer");
      const drawAt = (resolution) =>
        stageOf([]).draw(Object.assign(new Renderer(newCanvas()), { resolution }));
      return [
        () => new Renderer(null),
        () => new Renderer(taken),
        () => new Renderer(newCanvas(), { resolution: 0 }),
        () => drawAt(Number.NaN),
        () => drawAt(1000),
      ].map((action) => failureOf(action)?.code);
    }, kind);
    const invalid = "invalid-argument";
    expect(codes).toEqual([invalid, "tool-failed", invalid, invalid, "limit-exceeded"]);
  });
});

describe("the canvas renderer", () => {
  test("touches only the damage, and the pixel around it", async () => {
    const { touched, expected, images } = await run((tools) => {
      const { differences, drawn, read, rendererOf, solid, spriteOf, spy, stageOf } = tools;
      const renderer = rendererOf("canvas");
      const context = renderer.canvas.getContext("2d");
      const square = (x, y) => spriteOf(solid(6, 6, [0, 200, 0, 255]), { x, y });
      const players = [square(3, 3), square(40, 30), square(30, 3)];
      const stage = stageOf(players, { background: "#000080" });
      stage.update(0);
      stage.draw(renderer);
      context.fillStyle = "red";
      context.fillRect(0, 0, 53, 41);
      const before = read(renderer);
      players[0].x += 2;
      players[1].y -= 10;
      const { rects } = stage.update(1);
      const { calls } = spy(context, "drawImage");
      const touched = differences(before, drawn(stage, renderer)).length;
      const expected = rects.reduce((sum, { width, height }) => sum + (width + 2) * (height + 2), 0);
      return { touched, expected, images: calls.length };
    });
    expect({ touched, images }).toEqual({ touched: expected, images: 2 });
    expect(expected).toBe(10 * 8 + 2 * 8 * 8);
  });

  const play = (kind, resolution, members, isAlone) =>
    run(
      ({ drawn, playerOf, random, rendererOf, stageOf, worst }, [kind, resolution, members, isAlone]) => {
        const [partial, full] = [0, 1].map(() => rendererOf(kind, { resolution }));
        const stage = stageOf([], { width: 120, height: 90 });
        const next = random(4);
        let error = 0;
        members.map(playerOf).forEach((player, time) => {
          stage.add(player);
          if (!isAlone) Object.assign(stage.players[0], { x: next() * 90, y: next() * 70 });
          stage.update(time);
          stage.draw(partial);
          if (stage.players.length > (isAlone ? 0 : 8)) stage.remove(stage.players[0]);
          stage.update(time);
          error = Math.max(error, worst(drawn(stage, partial), drawn(stage, full, { full: true })));
        });
        return error;
      },
      [kind, resolution, members, isAlone],
    );

  describe.each(["canvas", "canvas on the CPU"])("as %s", (kind) => {
    test.each([1, 1.37, 0.6])("leaves no trace of what has gone, at resolution %d", async (resolution) => {
      // The edge of the last runs through a row of pixel centres.
      const [first, ...rest] = fc.sample(sprites, 60);
      const placement = { x: 2, y: 10.5 / resolution, rotation: 0.006 };
      const grazing = { ...first, rect: [0, 0, 44, 9], blend: "copy", smooth: false, turn: 0, placement };
      expect(await play(kind, resolution, [...rest, grazing], true)).toBe(0);
    });

    test.each([1, 1.37, 2])("repaints a part as it would the whole, at resolution %d", async (resolution) => {
      const isPlain = ({ turn, smooth, placement: { rotation = 0, scaleX = 1, scaleY = 1 } }) =>
        smooth && turn === 0 && rotation % 90 === 0 && Math.min(Math.abs(scaleX), Math.abs(scaleY)) >= 0.5;
      expect(await play(kind, resolution, fc.sample(sprites.filter(isPlain), 40), false)).toBeLessThanOrEqual(
        2,
      );
    });
  });

  test("keeps few bitmaps under a tint that changes each frame, and none after dispose", async () => {
    const found = await run(({ disagreement, noise, rendererOf, spriteOf, spy, stageOf }) => {
      const made = spy(OffscreenCanvas.prototype, "transferToImageBitmap");
      const renderer = rendererOf("canvas");
      const player = spriteOf(noise(510, 510, 1));
      const stage = stageOf([spriteOf(noise(8, 8, 2)), player]);
      for (let time = 0; time < 40; time++) {
        player.override(0, { tint: `#ff80${time + 10}` });
        stage.update(time);
        stage.draw(renderer);
      }
      const error = disagreement(stage, renderer);
      const alive = () => made.results.filter(({ width }) => width > 0).length;
      const kept = alive();
      renderer.dispose();
      made.restore();
      return { error, made: made.results.length, kept, left: alive() };
    });
    // 16 MB is 16 of them, and the untinted picture stays.
    expect(found).toMatchObject({ made: 41, kept: 17, left: 0 });
    expect(found.error).toBeLessThanOrEqual(3);
  });

  test("paints again by itself when its context is restored", async () => {
    const errors = await run(({ noise, read, reference, rendererOf, spriteOf, spy, stageOf, worst }) => {
      const made = spy(OffscreenCanvas.prototype, "transferToImageBitmap");
      const renderer = rendererOf("canvas");
      const { canvas } = renderer;
      const stage = stageOf([spriteOf(noise(20, 20, 1))], { background: "#204060" });
      const errors = [0, 1].map((time) => {
        stage.update(time);
        stage.draw(renderer);
        // A page cannot lose a 2D context on purpose, so this does what a loss does.
        canvas.dispatchEvent(new Event("contextlost"));
        canvas.getContext("2d").reset();
        for (const bitmap of made.results) bitmap.close();
        canvas.dispatchEvent(new Event("contextrestored"));
        return worst(read(renderer), reference(stage));
      });
      made.restore();
      return errors;
    });
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
  });

  test("draws a picture of the greatest width", async () => {
    const error = await run(({ disagreement, noise, rendererOf, spriteOf, stageOf }) => {
      const stage = stageOf([spriteOf(noise(16_384, 4, 1), { x: -16_350 })]);
      stage.update(0);
      return disagreement(stage, rendererOf("canvas"));
    });
    expect(error).toBeLessThanOrEqual(1);
  });
});
