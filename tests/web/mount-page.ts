import { AnimationData, Player, Stage } from "celwork";
import { load, mount } from "celwork/web";
import { frames } from "./mount-frames.js";

export { frames };

/** A red square of 20×20. Its clip "slide" moves, and has an event at the start. */
function square() {
  const data = new Uint8ClampedArray(20 * 20 * 4).map((_, index) => [255, 0, 0, 255][index % 4]);
  const layer = { frames: [{ image: "red" }] };
  const path = {
    points: [
      [0, 0],
      [50, 0],
    ],
    duration: 1000,
  };
  const clips = [
    { name: "still", layers: [layer] },
    { name: "slide", events: [{ at: 0, name: "go" }], layers: [{ ...layer, path }] },
  ];
  return new AnimationData(
    { celwork: 1, images: { red: "red" }, clips },
    { red: { width: 20, height: 20, data } },
  );
}

/** Replaces the scene, which tests reach as `window.scene`: a stage of 200×100 with squares at x = 20 and 120. */
export async function setUp(css = "", options = {}) {
  window.scene?.mounted.dispose();
  const canvas = document.createElement("canvas");
  const style = document.createElement("style");
  style.textContent = `canvas { display: block; ${css} }`;
  document.body.replaceChildren(style, canvas);
  const stage = new Stage({ width: 200, height: 100, background: "#00f" });
  const [left, right] = [20, 120].map((x) => stage.add(new Player(square(), { x, y: 40 })));
  const errors = [];
  const mounted = mount(canvas, stage, { onError: (error) => errors.push(error.message), ...options });
  window.scene = { canvas, stage, mounted, left, right, errors, log: [] };
  await frames();
}

export function listen(types) {
  const { scene } = window;
  for (const type of types) {
    scene.mounted.on(type, ({ player, x, y }) => {
      const name = ["left", "right", "card"].find((key) => player && scene[key] === player) ?? "nothing";
      scene.log.push({ what: `${type} ${name}`, x, y });
    });
  }
}

export async function takeLog() {
  await frames();
  return window.scene.log.splice(0);
}

export async function addCard() {
  const { scene } = window;
  scene.stage.resize(300, 300);
  scene.card = scene.stage.add(new Player(await load("/cards/cards.cel.json"), { x: 150, y: 150 }));
  scene.card.override("shadow", { visible: false });
  await frames();
  return scene.card.bounds;
}

export async function sizes() {
  await frames(6);
  const { canvas, stage } = window.scene;
  const { width, height } = canvas.getBoundingClientRect();
  return { css: [width, height], pixels: [canvas.width, canvas.height], stage: [stage.width, stage.height] };
}

/** What happens in five frames. */
export async function activity() {
  await frames();
  const { mounted } = window.scene;
  const { time } = mounted;
  const { prototype } = WebGL2RenderingContext;
  const { clear } = prototype;
  let painted = false;
  prototype.clear = function (mask) {
    painted = true;
    clear.call(this, mask);
  };
  await frames(5);
  prototype.clear = clear;
  return { painted, ticked: mounted.time > time };
}

export function fallBack(options) {
  const canvas = document.createElement("canvas");
  canvas.getContext("2d");
  try {
    const mounted = mount(canvas, new Stage({ width: 1, height: 1 }), options);
    mounted.dispose();
    return mounted.renderer.kind;
  } catch (error) {
    return error.code;
  }
}

export async function remount() {
  const { scene } = window;
  scene.mounted.dispose();
  const { time } = scene.mounted;
  const style = scene.canvas.style.cssText;
  await frames();
  const stood = scene.mounted.time === time;
  scene.mounted = mount(scene.canvas, scene.stage);
  return { style, stood, goesOn: time > 0 && scene.mounted.time === time };
}

/** Runs in a worker. It gives the colours at a square and beside it. */
export function drawOffscreen(renderer) {
  const canvas = new OffscreenCanvas(1, 1);
  const stage = new Stage({ width: 40, height: 20, background: "#00f" });
  stage.add(new Player(square()));
  const mounted = mount(canvas, stage, { renderer });
  mounted.renderer.resolution = 2;
  return new Promise((resolve) => {
    mounted.on("draw", () => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      resolve([39, 40].map((x) => [...copy.getImageData(x, 39, 1, 1).data]));
      mounted.dispose();
    });
  });
}

export async function inWorker(renderer) {
  const code = `import { drawOffscreen } from "${import.meta.url}"; postMessage(await drawOffscreen("${renderer}"));`;
  const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), {
    type: "module",
  });
  const { data } = await new Promise((resolve) => worker.addEventListener("message", resolve));
  worker.terminate();
  return data;
}

/** Mounts and disposes, ten at a time. One in fifty uses WebGL, whose contexts are slow to make on a CPU. */
export async function churn(count) {
  const data = window.scene.left.animation;
  let drawn = 0;
  for (let done = 0; done < count; done += 10) {
    const batch = Array.from({ length: 10 }, (_, index) => {
      const canvas = document.body.appendChild(document.createElement("canvas"));
      const stage = new Stage({ width: 30, height: 20 });
      stage.add(new Player(data)).play("slide");
      const mounted = mount(canvas, stage, { renderer: (done + index) % 50 === 0 ? "webgl" : "canvas" });
      mounted.on("down", () => {});
      return mounted;
    });
    await Promise.all(batch.map((mounted) => new Promise((resolve) => mounted.on("draw", resolve))));
    for (const mounted of batch) {
      mounted.dispose();
      mounted.renderer.canvas.remove();
      drawn++;
    }
  }
  return drawn;
}
