import { describe, expect, test } from "vitest";
import { gridMesh, randomScene, referenceItems, SIZE } from "../support/draw-lists.js";
import { BLENDS, random } from "../support/pictures.js";
import { composite } from "../support/reference-compositor.js";
import { useRenderers } from "./support.js";

const { run } = useRenderers();

const BACKGROUNDS = [0, 120, 255].map((alpha) => [200, 90, 30, alpha]);
const packed = (channels) => new Uint32Array(Uint8Array.from(channels).buffer)[0];

/** Each scene's premultiplied channels, drawn one after the other by one renderer. */
const picturesOf = (kind, scenes) =>
  run(
    ({ listOf, read, rendererOf, renderList }, [kind, scenes]) => {
      const [renderer, cache] = [rendererOf(kind), new Map()];
      const pictures = scenes.map((scene) => [
        ...read(renderList(renderer, listOf(scene, cache), scene.background)).data,
      ]);
      renderer.dispose();
      return pictures;
    },
    [kind, scenes],
  );

const cases = Array.from({ length: 40 }, (_, seed) => {
  const scene = randomScene(seed, seed < 30 ? [BLENDS[seed % 5]] : BLENDS);
  const background = BACKGROUNDS[seed % 3];
  return { ...scene, background: packed(background), channels: background };
});
// The tests' GPU rounds vertices to sixteenths of a pixel.
const [exact, rounded] = [undefined, 16].map((subpixels) =>
  cases.map((scene) =>
    composite(
      SIZE.width,
      SIZE.height,
      scene.channels,
      referenceItems(scene).map((item) => ({ ...item, subpixels })),
    ),
  ),
);

describe.each([
  ["webgl", 7, 7],
  ["a host's WebGL1", 7, 7],
  ["canvas", 7, 56],
  ["canvas on the CPU", 28, 56],
])("%s", (kind, usual, turned) => {
  // A few pixels at edges may stray.
  test("draws meshes, masks, dark colours and views as the reference does", async () => {
    const shares = (await picturesOf(kind, cases)).map((data, index) => {
      const { pixels, doubtful } = (kind.includes("canvas") ? exact : rounded)[index];
      const hasTurned = referenceItems(cases[index]).some(({ mesh, matrix }) => !mesh && matrix[1] !== 0);
      const tolerance = hasTurned ? turned : usual;
      const isOff = (pixel, at) =>
        !doubtful.has(at) &&
        pixel.some((value, channel) => Math.abs(value - data[4 * at + channel]) > tolerance);
      return pixels.filter(isOff).length / pixels.length;
    });
    expect(Math.max(...shares)).toBeLessThanOrEqual(0.004);
  });

  test("keeps the order of long runs of pictures between meshes of any size, as blends change", async () => {
    const next = random(5);
    const items = Array.from({ length: 130 }, (_, index) => ({
      ...{ flat: [0, 1, 2, 3].map(() => 40 + Math.floor(next() * 120)), size: [9, 9], smooth: true },
      ...{ blend: next() < 0.8 ? "normal" : BLENDS[index % 5], alpha: 1, tint: [255, 255, 255] },
      matrix: [1, 0, 0, 1, 4 * (index % 12), 3 * Math.floor(index / 12)],
      mesh: [0, 17, 18, 51, 90].includes(index) ? gridMesh([9, 9], index % 7, 0, next) : undefined,
    })).filter(({ mesh }) => !mesh || mesh.indices.length > 0);
    const [data] = await picturesOf(kind, [{ items, background: 0 }]);
    const { pixels, doubtful } = composite(SIZE.width, SIZE.height, [0, 0, 0, 0], referenceItems({ items }));
    const errors = pixels.flat().map((value, at) => (doubtful.has(at >> 2) ? 0 : Math.abs(value - data[at])));
    expect(Math.max(...errors)).toBeLessThan(7);
  });

  test("leaves no seam, overlap or trail as a translucent mesh bends under a mask", async () => {
    const veil = {
      flat: [255, 255, 255, 128],
      blend: "normal",
      alpha: 1,
      tint: [255, 255, 255],
      size: [70, 60],
    };
    const scenes = [0, 1.5, 1.5, 1, 1.5, 0].map((jitter, step) => {
      const notch = 10 + 3 * step;
      const polygon = [2, 2, notch, 2, notch, 20, 40, 20, 40, 2, 50, 2, 50, 38, 2, 38];
      const mesh = gridMesh(veil.size, 10, jitter, random(step));
      const item = { ...veil, smooth: step % 2 === 0, mesh, matrix: [1, 0, 0, 1, -5.5, -5.5] };
      return { notch, items: [{ ...item, clips: [{ polygon, back: 0 }] }], background: 0 };
    });
    (await picturesOf(kind, scenes)).forEach((data, step) => {
      const shows = (x, y) =>
        x >= 2 && x < 50 && y >= 2 && y < 38 && !(x >= scenes[step].notch && x < 40 && y < 20);
      const alphas = data.filter((_, at) => at % 4 === 3);
      const wrong = alphas.filter(
        (alpha, at) => alpha !== (shows(at % SIZE.width, Math.floor(at / SIZE.width)) ? 128 : 0),
      );
      expect(wrong).toEqual([]);
    });
  });
});

const patch = (index, more) => ({
  ...{ seed: 1, size: [20, 20], blend: "normal", smooth: true, alpha: 1, tint: [255, 255, 255] },
  ...{ matrix: [1, 0, 0, 1, index, index], mesh: gridMesh([20, 20], 4, 1, random(index)), ...more },
});

test.each([
  ["adding between normal meshes on an opaque stage", ["normal", "add"], -1],
  ["multiplying meshes on a clear stage", ["multiply"], 0],
])("WebGL draws all the triangles in one call, for %s", async (_, blends, background) => {
  const items = Array.from({ length: 20 }, (_, index) =>
    patch(index, { blend: blends[index % blends.length] }),
  );
  const draws = await run(
    ({ listOf, rendererOf, renderList, spy }, { items, background }) => {
      const renderer = rendererOf("webgl");
      const { calls } = spy(renderer.canvas.getContext("webgl2"), "drawElements");
      renderList(renderer, listOf({ items }), background).dispose();
      return calls.length;
    },
    { items, background },
  );
  expect(draws).toBe(1);
});

test("a dark colour that keeps changing takes no more textures in WebGL, and bounded bitmaps in Canvas2D", async () => {
  const found = await run(
    ({ listOf, rendererOf, renderList, spy }, item) => {
      const [webgl, canvas, cache] = [rendererOf("webgl"), rendererOf("canvas on the CPU"), new Map()];
      const listAt = (step) => listOf({ items: [{ ...item, dark: [step, 9, 9] }] }, cache);
      renderList(webgl, listAt(0));
      const textures = spy(webgl.canvas.getContext("webgl2"), "createTexture");
      const bitmaps = spy(OffscreenCanvas.prototype, "transferToImageBitmap");
      for (let step = 1; step <= 100; step++) {
        for (const renderer of [webgl, canvas]) renderList(renderer, listAt(step));
      }
      bitmaps.restore();
      const pixels = bitmaps.results.reduce((sum, { width, height }) => sum + width * height, 0);
      for (const renderer of [webgl, canvas]) renderer.dispose();
      return { textures: textures.calls.length, made: bitmaps.calls.length, pixels };
    },
    patch(0, { size: [400, 400], mesh: undefined }),
  );
  expect(found).toMatchObject({ textures: 0, made: 100 });
  expect(found.pixels).toBeLessThanOrEqual(2 ** 22);
});
