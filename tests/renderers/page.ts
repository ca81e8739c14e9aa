// The tools that the tests' scenarios get, in a page or a worker.
import { AnimationData, Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import { CanvasRenderer, WebGLRenderer } from "celwork/web";
import { GuestBatcher } from "../../src/render/webgl/guest-batcher.js";
import { setBlend } from "../../src/render/webgl/pass.js";
import { takesScenery } from "../../src/render/webgl/sprite-batcher.js";
import { dataOf, image, layerData, pixelAt } from "../support/data.js";
import { affine, IDENTITY, listOf, renderList } from "../support/draw-lists.js";
import { differences, noise, playerOf, random, stageOf } from "../support/pictures.js";

function rendererOf(kind, options = {}, canvas = newCanvas()) {
  if (kind === "webgl") return new WebGLRenderer(canvas, { preserveDrawingBuffer: true, ...options });
  if (kind === "a host's WebGL1") return guestOf(canvas);
  // Chromium has two rasterisers for a 2D canvas, and this picks one.
  canvas.getContext("2d", { willReadFrequently: kind === "canvas on the CPU" });
  return new CanvasRenderer(canvas, options);
}

/** Draws lists as a `CelStage` does in a host's context. */
function guestOf(canvas) {
  const gl = canvas.getContext("webgl", { preserveDrawingBuffer: true, antialias: false });
  const batcher = new GuestBatcher();
  const render = (list, surface) => {
    const { width, height } = surface;
    Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    batcher.draw(gl, list, {
      ...{ view: affine(IDENTITY), viewport: { x: 0, y: 0, width, height }, isFlipped: false, color: -1 },
      ...{ surface, isOpaque: surface.background >>> 24 === 255, useBlend: (blend) => setBlend(gl, blend) },
    });
  };
  return { canvas, render, takesScenery, dispose: () => batcher.dispose() };
}

const newCanvas = () => globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);

/** Straight alpha exaggerates the rounding of a faint pixel, so all pictures are compared premultiplied. */
function premultiplied({ width, height, data }) {
  const weighed = data.map((value, at) => (at % 4 === 3 ? value : (value * data[at | 3]) / 255));
  return { width, height, data: weighed };
}

/** What a renderer's canvas holds. */
function read({ canvas }) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return premultiplied(context.getImageData(0, 0, width, height));
}

function drawn(stage, renderer, options = {}) {
  stage.draw(renderer, options);
  return read(renderer);
}

const software = new SoftwareRenderer();

function reference(stage) {
  stage.draw(software, { full: true });
  return premultiplied(software.toImage());
}

/** For each pixel, the greatest difference in any channel. */
function errors(first, second) {
  if (first.width !== second.width || first.height !== second.height) throw new Error("the sizes differ");
  const found = new Uint8Array(first.width * first.height);
  first.data.forEach((value, at) => {
    found[at >> 2] = Math.max(found[at >> 2], Math.abs(value - second.data[at]));
  });
  return found;
}

const worst = (first, second) => errors(first, second).reduce((most, error) => Math.max(most, error), 0);

/**
 * How far a renderer's picture lies outside what the software renderer draws, when that may move all players by
 * `slack` pixels in any direction.
 */
function disagreement(stage, renderer, slack = 0) {
  const picture = drawn(stage, renderer);
  const least = reference(stage).data;
  const most = least.slice();
  const places = stage.players.map((player) => [player, player.x, player.y]);
  const move = (across, down) => {
    for (const [player, x, y] of places) Object.assign(player, { x: x + across, y: y + down });
  };
  const steps = slack === 0 ? [] : [-slack, 0, slack];
  for (const [across, down] of steps.flatMap((across) => steps.map((down) => [across, down]))) {
    move(across, down);
    reference(stage).data.forEach((value, at) => {
      least[at] = Math.min(least[at], value);
      most[at] = Math.max(most[at], value);
    });
  }
  move(0, 0);
  return picture.data.reduce((error, value, at) => Math.max(error, least[at] - value, value - most[at]), 0);
}

/** A player of one picture, `layer` adding to its only layer. */
const spriteOf = (sheet, placement = {}, layer = {}) => new Player(layerData(layer, sheet), placement);

const solid = (width, height, color) => image(width, height, () => color);

/** Records the arguments and the result of each call of a method, until `restore`. */
function spy(owner, name) {
  const original = owner[name];
  const record = { calls: [], results: [], restore: () => Object.assign(owner, { [name]: original }) };
  owner[name] = function (...args) {
    record.calls.push(args);
    record.results.push(original.apply(this, args));
    return record.results.at(-1);
  };
  return record;
}

function failureOf(action) {
  try {
    action();
  } catch ({ name, code, message }) {
    return { name, code, message };
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve));

/** Settles a task after the event, when all its listeners have had their say. */
const after = (canvas, type) =>
  new Promise((resolve) => canvas.addEventListener(type, resolve, { once: true })).then(pause);

export const tools = {
  ...{ AnimationData, Player, Stage, CanvasRenderer, WebGLRenderer },
  ...{ dataOf, image, noise, pixelAt, playerOf, random, solid, spriteOf, stageOf },
  ...{ listOf, renderList },
  ...{ differences, disagreement, drawn, errors, read, reference, worst },
  ...{ after, failureOf, newCanvas, pause, rendererOf, spy },
};

export function run(source, argument) {
  return new Function(`return ${source}`)()(tools, argument);
}

export function runInWorker(source, argument) {
  const script = `import(${JSON.stringify(import.meta.url)})
    .then(({ run }) => run(...${JSON.stringify([source, argument])}))
    .then((result) => postMessage({ result }), (error) => postMessage({ error }))`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
  }).finally(() => worker.terminate());
}
