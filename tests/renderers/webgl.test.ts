import { expect, test } from "vitest";
import { useRenderers } from "./support.js";

const { run } = useRenderers();

test.each([
  ["one blend", ["normal", "copy"], "transparent", 1],
  ["adding on an opaque stage", ["normal", "add"], "#102030", 1],
  ["changes of blend", ["normal", "screen", "add", "multiply"], "#102030", 200],
])("batches 200 images in draw order, with %s", async (_, blends, background, draws) => {
  const found = await run(
    ({ disagreement, rendererOf, solid, spriteOf, spy, stageOf }, [blends, background]) => {
      const renderer = rendererOf("webgl");
      const { calls } = spy(renderer.canvas.getContext("webgl2"), "drawElements");
      const players = Array.from({ length: 200 }, (_, index) => {
        const sheet = solid(5, 4 + (index % 3), [index, (index * 97) % 256, 255 - index, 200]);
        const place = { x: (index % 16) * 3, y: (index >> 4) * 3 };
        return spriteOf(sheet, place, { blend: blends[index % blends.length] });
      });
      const stage = stageOf(players, { background });
      stage.update(0);
      const error = disagreement(stage, renderer);
      renderer.dispose();
      return { error, draws: calls.length };
    },
    [blends, background],
  );
  expect(found.draws).toBe(draws);
  expect(found.error).toBeLessThanOrEqual(3);
});

test("keeps draw order across more pages than one call reads, and frees the stalest", async () => {
  const steps = await run(({ dataOf, disagreement, image, Player, rendererOf, spy, stageOf }) => {
    const renderer = rendererOf("webgl");
    const gl = renderer.canvas.getContext("webgl2");
    const [draws, made] = [spy(gl, "drawElements"), spy(gl, "createTexture")];
    // No two of these fit on a page, and 16 pages fill the budget.
    const frames = Array.from({ length: 20 }, (_, x) => ({ image: "sheet", rect: [x, 0, 1030, 1030] }));
    const sheet = image(1050, 1030, (x) => [(x * 37) % 256, (x * 91) % 256, x % 256, 255]);
    const data = dataOf({ clips: [{ name: "a", layers: [{ frames }] }] }, sheet);
    const upTo = (end, start = 0) => Array.from({ length: end - start }, (_, index) => start + index);
    const steps = [upTo(8), [...upTo(11), ...upTo(11)], upTo(20, 11), upTo(20).reverse(), [19]].map(
      (shown) => {
        const players = shown.map((frame, index) => {
          const player = new Player(data, { x: index * 2, y: index });
          player.override(0, { frame });
          return player;
        });
        const stage = stageOf(players);
        stage.update(0);
        const error = disagreement(stage, renderer);
        const tables = 2;
        const pages = made.results.filter((texture) => gl.isTexture(texture)).length - tables;
        return { error, pages, isOneCall: draws.calls.splice(0).length === 1 };
      },
    );
    renderer.dispose();
    return [...steps, { error: 0, pages: made.results.filter((texture) => gl.isTexture(texture)).length }];
  });
  expect(steps.map(({ error }) => error)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(steps.map(({ pages }) => pages)).toEqual([8, 11, 16, 20, 16, 0]);
  expect(steps.slice(0, 2).map(({ isOneCall }) => isOneCall)).toEqual([true, false]);
});

test("draws more items than it uploads at a time", async () => {
  const found = await run(({ dataOf, disagreement, noise, Player, rendererOf, spy, stageOf }) => {
    const renderer = rendererOf("webgl");
    const { calls } = spy(renderer.canvas.getContext("webgl2"), "drawElements");
    const layers = Array.from({ length: 500 }, (_, x) => ({
      frames: [{ image: "sheet", rect: [x, 0, 1, 2] }],
      origin: [x, 0],
      blend: "copy",
    }));
    const data = dataOf({ clips: [{ name: "a", layers }] }, noise(500, 2, 1));
    const players = Array.from({ length: 530 }, (_, y) => new Player(data, { x: y % 7, y }));
    const stage = stageOf(players, { width: 507, height: 531 });
    stage.update(0);
    const error = disagreement(stage, renderer);
    renderer.dispose();
    return { error, items: calls.map(([, indices]) => indices / 6) };
  });
  expect(found).toEqual({ error: 0, items: [262_144, 265_000 - 262_144] });
});

test("survives repeated losses of its context: still, changing, and in the middle of a draw", async () => {
  const errors = await run(
    async ({ after, noise, read, reference, rendererOf, spriteOf, stageOf, worst }) => {
      const renderer = rendererOf("webgl");
      const { canvas } = renderer;
      const gl = canvas.getContext("webgl2");
      const extension = gl.getExtension("WEBGL_lose_context");
      const stage = stageOf([], { background: "#204060" });
      const errors = [];
      const change = () => {
        const count = stage.players.length;
        stage.add(spriteOf(noise(9, 9, count), { x: count * 3, y: count * 2 }));
        stage.resize(53 + count, 41);
        stage.update(count);
        stage.draw(renderer);
      };
      const loseAt = (name) => () => {
        gl[name] = (...args) => {
          delete gl[name];
          extension.loseContext();
          return gl[name](...args);
        };
        change();
      };
      const still = () => extension.loseContext();
      const changing = () => [still(), change()];
      change();
      for (const lose of [still, still, changing, loseAt("texSubImage2D"), loseAt("drawElements"), still]) {
        lose();
        await after(canvas, "webglcontextlost");
        if (lose === changing) change();
        extension.restoreContext();
        await after(canvas, "webglcontextrestored");
        errors.push(worst(read(renderer), reference(stage)));
        change();
        errors.push(worst(read(renderer), reference(stage)));
      }
      renderer.dispose();
      return errors;
    },
  );
  expect(Math.max(...errors)).toBeLessThanOrEqual(2);
});

test("gives its context up once it has no user, so that many renderers do not cost a live one its own", async () => {
  const lost = await run(async ({ pause, rendererOf }) => {
    const isLost = ({ canvas }) => canvas.getContext("webgl2").isContextLost();
    const live = rendererOf("webgl");
    const gone = [];
    for (let round = 0; round < 20; round++) {
      const renderer = rendererOf("webgl");
      gone.push(renderer);
      renderer.dispose();
      await null;
      // This one is gone again before the context is back.
      rendererOf("webgl", {}, renderer.canvas).dispose();
      await pause();
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
    const lost = { live: isLost(live), gone: gone.every(isLost) };
    live.dispose();
    return lost;
  });
  expect(lost).toEqual({ live: false, gone: true });
});

test("names a picture that is too large for the device, and draws on without it", async () => {
  const { failures, error } = await run((tools) => {
    const { disagreement, failureOf, noise, rendererOf, spriteOf, stageOf } = tools;
    const renderer = rendererOf("webgl");
    const gl = renderer.canvas.getContext("webgl2");
    const ask = gl.getParameter.bind(gl);
    gl.getParameter = (name) => (name === gl.MAX_TEXTURE_SIZE ? 4096 : ask(name));
    const stage = stageOf([spriteOf(noise(4096, 9, 1), { x: -4050 })]);
    const large = stage.add(spriteOf(noise(4097, 2, 1)));
    stage.update(0);
    const failures = [0, 1].map(() => failureOf(() => stage.draw(renderer)));
    stage.remove(large);
    stage.update(1);
    const error = disagreement(stage, renderer);
    renderer.dispose();
    return { failures, error };
  });
  const failure = { code: "limit-exceeded", message: expect.stringMatching(/4097×2.*4096.*CanvasRenderer/) };
  expect(failures).toMatchObject([failure, failure]);
  expect(error).toBeLessThanOrEqual(1);
});

test("stops looking at a crowd's items, and finds the pictures that it starts to show later", async () => {
  const found = await run(({ listOf, read, rendererOf, renderList }) => {
    const renderer = rendererOf("webgl");
    const look = { size: [8, 8], blend: "normal", smooth: true, alpha: 1, tint: [255, 255, 255] };
    const itemOf = (red) => ({ ...look, flat: [red, 0, 0, 255], matrix: [1, 0, 0, 1, 0, 0] });
    const reds = [];
    const { pictures } = listOf({ items: [10, 20, 30].map(itemOf) });
    const show = (id, x) => {
      const list = listOf({ items: [] });
      list.clear(pictures);
      while (list.count < 500) list.add({ a: 1, b: 0, c: 0, d: 1, e: x, f: 0 }, -1, pictures.at(id));
      // Spoiling what was handed to the GPU shows whether the main thread reads it afterwards.
      const gl = renderer.canvas.getContext("webgl2");
      gl.texSubImage2D = (...args) => {
        WebGL2RenderingContext.prototype.texSubImage2D.apply(gl, args);
        if (args[8].buffer === list.words.buffer && reds.length > 0 && id < 3) list.words.fill(2 ** 20);
      };
      reds.push(read(renderList(renderer, list)).data[4 * 4]);
    };
    show(0, 0);
    show(2, 1);
    show(1, 2);
    show(pictures.idOf(listOf({ items: [itemOf(40)] }).pictureAt(0)), 3);
    renderer.dispose();
    return reds;
  });
  expect(found).toEqual([10, 30, 20, 40]);
});

test("takes flat values from the first vertex where the browser offers that", async () => {
  const modes = await run(({ rendererOf, stageOf }) => {
    const renderer = rendererOf("webgl");
    const gl = renderer.canvas.getContext("webgl2");
    const [modes, ask] = [[], gl.getExtension.bind(gl)];
    const offered = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (mode) => modes.push(mode),
    };
    gl.getExtension = (name) => (name === "WEBGL_provoking_vertex" ? offered : ask(name));
    stageOf([]).draw(renderer);
    renderer.dispose();
    return modes;
  });
  expect(modes).toEqual([0x8e4d]);
});
