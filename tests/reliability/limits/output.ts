import { join } from "node:path";
import { AnimationData, Path, Player, Stage } from "celwork";
import { bake, load, pack, render } from "celwork/node";
import { RigData } from "celwork/rig";
import { SoftwareRenderer } from "celwork/software";
import { type Limit, show, times } from "./limit.js";

/** One pixel that fades in, once over `duration` ms. */
function fading(duration: number): AnimationData {
  const layers = [{ frames: [{ image: "a" }], fade: { values: [0, 1], duration, repeat: 1 } }];
  const pixel = { width: 1, height: 1, data: Uint8ClampedArray.of(255, 0, 0, 255) };
  return new AnimationData(
    { celwork: 1, images: { a: "a.png" }, clips: [{ name: "a", layers }] },
    { "a.png": pixel },
  );
}

/** A triangle that fills half of the frame and turns, so that frames differ. Any more of them have no area. */
function turning({ clips = 1, triangles = 1, textures = 0 } = {}): RigData {
  const indices = new Uint32Array(triangles * 3);
  indices.set([0, 1, 2]);
  const positions = [-1, -1, 0, 1, -1, 0, 0, 1, 0.5];
  const mesh = { bone: 0, positions, indices, uvs: [0, 0, 1, 0, 0, 1], material: { doubleSided: true } };
  const textured = times(textures, () => {
    const image = { width: 4096, height: 4096, data: new Uint8ClampedArray(4 * 4096 ** 2).fill(200) };
    return { ...mesh, material: { texture: { image } } };
  });
  const tracks = [{ bone: 0, property: "rotation", times: [0, 1000], values: [0, 0, 0, 1, 0, 0, 1, 0] }];
  return new RigData({
    bones: [{}],
    meshes: [mesh, ...textured],
    clips: times(clips, (at) => ({ name: `${at}`, tracks })),
  });
}

function baking(folder: string, rig: RigData, options = {}) {
  const usual = { directions: 1, heading: 90, frames: 1, size: [16, 16], supersample: 1, workers: 1 };
  return async () => {
    const { files } = await bake(rig, join(folder, "a.cel.json"), { ...usual, ...options });
    show(await load(files.at(-1)));
  };
}

export const OUTPUT_LIMITS: Record<string, Limit> = {
  "canvas rows at 8192 wide": [
    8192,
    (height) => () => {
      const [stage, renderer] = [
        new Stage({ width: 8192, height, background: "#123456" }),
        new SoftwareRenderer(),
      ];
      stage.add(new Player(fading(1), { scaleX: 8192, scaleY: 8192 })).play("a", { startTime: 0 });
      stage.update(0.5);
      stage.draw(renderer);
      renderer.toImage();
    },
  ],
  "hundred thousands of path pieces": [
    9,
    (count) => () => Path.svg(`M0 0${"h1v1".repeat(count * 50_000 + 1)}`, { speed: 9 }).at(500),
  ],
  "breaks in a formula": [
    10_000,
    (count) => () => Path.formula((t) => [Math.round(t * count), 0], { speed: 9 }).at(500),
  ],
  "rendered frames": [
    100_000,
    (count, folder) => () => render(fading(1000), join(folder, "a.gif"), { to: count * 20, fps: 50 }),
  ],
  "rendered milliseconds": [
    86_400_000,
    (to, folder) => () => render(fading(1000), join(folder, "a.gif"), { to, fps: 0.01 }),
  ],
  // The last frame is the one that the clip holds at its end.
  "packed frames": [
    100_000,
    (count, folder) => () => pack(fading((count - 1) * 20), join(folder, "a.cel.json"), { fps: 50 }),
  ],
  "baked frames": [100_000, (frames, folder) => baking(folder, turning(), { frames })],
  "baked clips": [9999, (clips, folder) => baking(folder, turning({ clips }))],
  "baked frames of 128×128": [
    32_768,
    (frames, folder) => baking(folder, turning(), { frames, size: [128, 128] }),
  ],
  "baked side": [4096, (side, folder) => baking(folder, turning(), { size: [side, side], supersample: 4 })],
  "baked textures of 64 MB": [11, (textures, folder) => baking(folder, turning({ textures }))],
  "baked triangles": [2_000_000, (triangles, folder) => baking(folder, turning({ triangles }))],
};
