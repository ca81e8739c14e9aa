// Each scenario plays two equal stages. WebGL draws one, which comes to have scenery, and software draws the other.
import { Player, Stage } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { dataOf, image } from "../support/data.js";
import { random } from "../support/pictures.js";
import {
  ACTIONS,
  FRAME,
  itemsOnCpu,
  KINDS,
  makeWorld,
  SETTLED,
  SIZE,
  scatter,
  sceneryData,
} from "../support/scenery.js";
import { tools } from "./page.js";

const { after, errors, pause, read, reference, rendererOf, spy } = tools;

/** Of 255. Many layers that each round add up to this. */
const ROUNDING = 8;

const control = rendererOf("webgl");

async function open(make, kind = "webgl", start = 0) {
  const worlds = [make(), make()];
  const [ours, plain] = worlds.map(({ stage }) => stage);
  const renderer = rendererOf(kind);
  const gl = renderer.canvas.getContext("webgl2") ?? renderer.canvas.getContext("webgl");
  const uploads = spy(gl, "texSubImage2D");
  const scene = { worlds, renderer, gl, time: start, wrong: [], onCpu: 0 };
  const play = () => {
    for (const { stage, move } of worlds) {
      move?.(scene.time);
      stage.update(scene.time);
    }
  };
  /** Frames that nobody looks at need not take a software GPU's time. */
  scene.skip = (frames) => {
    gl.drawElements = () => {};
    for (let frame = 0; frame < frames; frame++, scene.time += FRAME) {
      play();
      ours.draw(renderer);
    }
    delete gl.drawElements;
  };
  scene.compare = () => {
    const picture = read(renderer);
    plain.draw({ render: (...frame) => control.render(...frame) });
    // Where WebGL and software differ even on the same items, as at a sliver's edge, either is right.
    const [bySoftware, byWebGL] = [reference(plain), read(control)].map((other) => errors(picture, other));
    scene.wrong.push(bySoftware.filter((error, at) => Math.min(error, byWebGL[at]) > ROUNDING).length);
    scene.onCpu = Math.max(scene.onCpu, itemsOnCpu(ours) / itemsOnCpu(plain));
  };
  /** Draws and compares a frame so much later. Returns the texels that it uploaded. */
  scene.check = (gap = FRAME) => {
    scene.time += gap;
    uploads.calls.length = 0;
    play();
    ours.draw(renderer, { full: true });
    scene.compare();
    return uploads.calls.reduce((sum, call) => sum + call[4] * call[5], 0);
  };
  scene.close = (more = {}) => {
    renderer.dispose();
    return { wrong: Math.max(...scene.wrong), onCpu: scene.onCpu, ...more };
  };
  // Its code comes after the first frames.
  for (let frame = 0; frame < 3; frame++) {
    scene.skip(1);
    await pause();
  }
  scene.skip(SETTLED - 1);
  return scene;
}

function field(layers, options = {}, placing = {}, count = 520) {
  const stage = new Stage({ ...SIZE, background: "#203040" });
  return { stage, players: scatter(stage, [sceneryData(layers, options)], count, placing) };
}

export async function playKind(name, kind) {
  const scene = await open(() => field(KINDS[name]), kind);
  for (const gap of [0, 100, 417.3, 1234.5]) scene.check(gap);
  return scene.close();
}

export async function playBackwards() {
  const scene = await open(() => {
    const world = field(KINDS.easings);
    for (const player of world.players) player.speed *= -1.1;
    return world;
  });
  for (const gap of [0, 9000, 9000]) scene.check(gap);
  return scene.close();
}

const HOUR = 3_600_000;

/** Far from the origin, too. */
export async function playForHours(start) {
  const from = 3_000_000.3;
  const make = () => {
    const stage = new Stage({ ...SIZE, background: "#203040" });
    Object.assign(stage.camera, { x: from + 160, y: from + 120 });
    const sets = Object.values(KINDS).map((layers) => sceneryData(layers));
    scatter(stage, sets, 600, { start, from });
    return { stage };
  };
  const scene = await open(make, "webgl", start);
  for (const hours of [1, 3, 5.2, 20, 9, 500]) scene.check(hours * HOUR);
  return scene.close();
}

export async function playWorld(options, kind, pixelPerfect = false) {
  const make = () => {
    const world = makeWorld(1, options);
    // On a small stage, only what has been in view becomes scenery.
    world.stage.camera.zoom = 0.3;
    return world;
  };
  const scene = await open(make, kind);
  const views = [
    { x: 160, y: 120, zoom: 1 },
    { x: 163.37, y: 98.1 },
    { x: 290, y: 40, zoom: 2.2 },
    { x: 20, y: 200, zoom: 0.6, rotation: pixelPerfect ? 90 : 33 },
    { x: 160, y: 120, zoom: 0.2, rotation: 0 },
  ];
  for (const view of views) {
    for (const { stage } of scene.worlds) Object.assign(stage.camera, { pixelPerfect, ...view });
    scene.check(211.7);
  }
  return scene.close();
}

export async function playGame() {
  const scene = await open(() => makeWorld(2));
  const next = random(77);
  for (const [index, action] of [...ACTIONS, ...ACTIONS].entries()) {
    const [which, amount] = [Math.floor(next() * 900), next()];
    for (const world of scene.worlds) action({ ...world, player: world.players[which], amount });
    scene.skip(9);
    if (index % 10 === 9) scene.check();
  }
  return scene.close();
}

/** The texels that each of some frames uploads. */
export async function countUploads() {
  const scene = await open(() => field(KINDS.paths, {}, {}, 3000));
  const changes = {
    steady() {},
    scrolling: ({ stage }) => Object.assign(stage.camera, { x: 170 }),
    leaving: ({ players }) => Object.assign(players[1500], { x: 7 }),
    removing: ({ players }) => players[77].dispose(),
    pausing: ({ stage }) => stage.pause(),
    resuming: ({ stage }) => stage.resume(),
  };
  scene.check();
  const draws = spy(scene.gl, "drawElements");
  const texels = Object.values(changes).map((change) => {
    scene.worlds.forEach(change);
    return scene.check();
  });
  return scene.close({ texels, draws: draws.calls.length / texels.length });
}

export async function loseContext() {
  const scene = await open(() => makeWorld(3));
  const { canvas } = scene.renderer;
  const extension = scene.gl.getExtension("WEBGL_lose_context");
  scene.check();
  extension.loseContext();
  await after(canvas, "webglcontextlost");
  // The picture that comes back is the one that was drawn last.
  scene.worlds[0].players[3].x += 40;
  itemsOnCpu(scene.worlds[0].stage);
  extension.restoreContext();
  await after(canvas, "webglcontextrestored");
  scene.compare();
  scene.worlds[1].players[3].x += 40;
  scene.check(300);
  return scene.close();
}

/** More large pictures than one draw call can read. */
export async function overflowPages() {
  const sheet = image(1040, 1030, (x) => [(x * 37) % 256, 90, 200, 255]);
  const frames = Array.from({ length: 10 }, (_, x) => ({ image: "sheet", rect: [x, 0, 1030, 1030] }));
  const data = dataOf({ clips: [{ name: "a", layers: [{ frames }] }] }, sheet);
  const scene = await open(() => field(KINDS.rotation));
  for (const { stage } of scene.worlds) {
    for (const frame of frames.keys()) {
      stage.add(new Player(data, { x: 200 + frame * 9, y: 150 })).override(0, { frame });
    }
  }
  scene.check();
  return scene.close();
}

export async function playAmongMeshes() {
  const scene = await open(() => makeWorld(5, { blends: ["normal", "normal", "screen"] }));
  enableSkeletons();
  const mesh = {
    type: "mesh",
    image: "sheet",
    vertices: [0, 0, 53.3, 0, 0, 47.7],
    uvs: [0, 0, 1, 0, 0, 1],
    triangles: [0, 1, 2],
  };
  const skeleton = {
    bones: [{ name: "root" }],
    slots: [{ name: "body", bone: "root", attachment: "mesh" }],
    skins: [{ name: "default", attachments: { body: { mesh } } }],
  };
  const data = dataOf({ celwork: 2, skeleton, clips: [{ name: "a", layers: [] }] }, image(8, 8));
  for (const { stage } of scene.worlds) {
    for (let index = 0; index < 6; index++) stage.add(new Player(data, { x: index * 45.1, y: index * 33.2 }));
  }
  scene.check();
  scene.check(500);
  return scene.close();
}
