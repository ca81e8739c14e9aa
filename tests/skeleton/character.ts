// A small character that uses every field of format 2.
import { AnimationData, type AnimationSpec } from "celwork";
import { enableSkeletons } from "celwork/skeleton";

enableSkeletons();

/** Each pixel differs from its neighbours, so that a wrong place or turn shows. */
function patterned(width: number, height: number, seed: number) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    data.set(
      [(seed + (at % width) * 14) % 256, (3 * seed + Math.floor(at / width) * 14) % 256, seed, 255],
      4 * at,
    );
  }
  return { width, height, data };
}

export const PIXELS = {
  "sheet.png": patterned(16, 16, 40),
  "cloth.png": patterned(8, 8, 200),
  "dot.png": patterned(4, 4, 120),
};

const ramp = (value: number, start = 0) => [
  { at: 0, value: start },
  { at: 1000, value },
];

export function characterSpec(): AnimationSpec {
  const square = [-6, -6, 6, -6, 6, 6, -6, 6];
  const grid = { uvs: [0, 0, 1, 0, 1, 1, 0, 1], triangles: [0, 1, 2, 0, 2, 3] };
  return {
    celwork: 2,
    size: [96, 96],
    images: { sheet: "sheet.png", cloth: "cloth.png", dot: "dot.png" },
    sprites: {
      open: { image: "sheet", rect: [0, 0, 8, 8] },
      shut: { image: "sheet", rect: [8, 0, 8, 8] },
      limb: { image: "sheet", rect: [0, 8, 16, 4], size: [18, 6], trim: [1, 1] },
    },
    skeleton: {
      bones: [
        { name: "root", x: 48, y: 60 },
        { name: "body", parent: "root", rotation: -90, length: 20, shearY: 5 },
        { name: "head", parent: "body", x: 24, scaleX: 1.5, scaleY: 1.5, inherit: "noRotation" },
        { name: "arm", parent: "body", x: 16, rotation: 90, length: 16 },
        { name: "hand", parent: "arm", x: 16, length: 16 },
        { name: "goal", parent: "root", x: 24, y: -4 },
        { name: "shadow", parent: "root", y: 20, shearX: 10 },
        { name: "bead", parent: "root", length: 4 },
        { name: "feather", parent: "head", y: -6, length: 6 },
      ],
      slots: [
        { name: "mask", bone: "root", attachment: "mask" },
        { name: "cape", bone: "body", attachment: "cape" },
        { name: "shadow", bone: "shadow", attachment: "shadow", color: "#ffffff80", blend: "multiply" },
        { name: "arm", bone: "arm", attachment: "arm", color: "#ffcc88", dark: "#200040" },
        { name: "hand", bone: "hand", attachment: "hand" },
        { name: "face", bone: "head", attachment: "face" },
        { name: "hat", bone: "feather", attachment: "hat" },
        { name: "rail", bone: "root", attachment: "rail" },
        { name: "bead", bone: "bead", attachment: "spark" },
        { name: "hurt", bone: "body", attachment: "hurt" },
      ],
      skins: [
        {
          name: "default",
          attachments: {
            mask: { mask: { type: "clipping", end: "cape", vertices: [-30, -30, 30, -30, 0, 8] } },
            cape: {
              cape: {
                type: "mesh",
                image: "cloth",
                bones: ["body", "root"],
                weights: [
                  [0, 20, -8, 1],
                  [0, 20, 8, 1],
                  [0, 0, 12, 0.5, 1, 12, 0, 0.5],
                  [1, -12, 0, 1],
                ],
                ...grid,
              },
            },
            shadow: { shadow: { type: "mesh", sprite: "open", vertices: square, ...grid } },
            arm: { arm: { type: "picture", sprite: "limb", x: 8 } },
            hand: {
              hand: { type: "picture", sprite: "limb", color: "#80ff80", x: 8, rotation: 5, scaleY: 0.5 },
              tip: { type: "point", x: 16, rotation: 10 },
            },
            face: { face: { type: "picture", sequence: ["open", "shut"], frame: 1 } },
            rail: { rail: { type: "path", vertices: [-40, 20, -30, 20, -20, 0, 20, 40, 30, 20, 40, 20] } },
            bead: { spark: { type: "skeleton", skeleton: "spark", clip: "spin", scaleX: 2, scaleY: 2 } },
            hurt: { hurt: { type: "box", vertices: [0, -8, 20, -8, 20, 8, 0, 8] } },
          },
        },
        {
          name: "fancy",
          bones: ["feather"],
          constraints: ["sway"],
          attachments: {
            cape: { cape: { type: "linkedMesh", sprite: "shut", mesh: "cape" } },
            hat: {
              hat: {
                type: "linkedMesh",
                image: "dot",
                mesh: "shadow",
                slot: "shadow",
                skin: "default",
                sharesKeys: false,
              },
            },
          },
        },
      ],
      wears: ["fancy"],
      constraints: [
        { type: "ik", name: "reach", bones: ["arm", "hand"], target: "goal", bend: -1, softness: 1 },
        {
          type: "transform",
          name: "follow",
          bones: ["shadow"],
          target: "goal",
          x: -24,
          mixY: 0,
          mixRotation: 0.5,
        },
        { type: "path", name: "slide", bones: ["bead"], slot: "rail", position: 0.25 },
        { type: "physics", name: "sway", bone: "feather", rotation: 1, damping: 0.8, mix: 0 },
      ],
      extensions: { notes: "made for the tests" },
    },
    nested: {
      spark: {
        bones: [{ name: "core" }],
        slots: [{ name: "glow", bone: "core", attachment: "glow", blend: "add" }],
        skins: [{ name: "default", attachments: { glow: { glow: { type: "picture", image: "dot" } } } }],
        clips: {
          spin: { duration: 1000, bones: { core: { rotation: ramp(90) } } },
          grow: { duration: 1000, repeat: 1, bones: { core: { scaleX: ramp(3, 1) } } },
        },
      },
    },
    clips: [
      {
        name: "wave",
        timeline: {
          duration: 1000,
          bones: {
            root: { x: ramp(8) },
            goal: {
              y: [
                { at: 0, value: 0, ease: [0.25, 0, 0.75, 1] },
                { at: 500, value: -30, ease: [0.5, 0, 1, 1], segments: 4 },
                { at: 1000, value: 0 },
              ],
            },
            head: {
              scaleY: [
                { at: 0, value: 1, ease: "step" },
                { at: 600, value: 1.5 },
              ],
              inherit: [{ at: 700, value: "all" }],
            },
          },
          slots: {
            arm: { red: ramp(0, 1), darkBlue: ramp(1), blend: [{ at: 800, value: "screen" }] },
            shadow: { attachment: [{ at: 900, value: null }] },
            bead: { play: [{ at: 500, value: "grow" }] },
          },
          constraints: {
            reach: { mix: ramp(0.5, 1), bend: [{ at: 400, value: 1 }] },
            slide: { position: ramp(1) },
            sway: { reset: [0] },
          },
          attachments: [
            {
              slot: "cape",
              name: "cape",
              deform: [
                { at: 0, value: [] },
                { at: 1000, from: 8, value: [-6, -4] },
              ],
            },
            { slot: "face", name: "face", frame: [{ at: 300, value: 0 }] },
            { skin: "fancy", slot: "hat", name: "hat", deform: [{ at: 200, value: [3, 3] }] },
          ],
          order: [{ at: 500, value: { arm: 2 } }],
          events: [{ at: 250, name: "hello", userData: { loud: true } }],
        },
        layers: [
          { name: "torch", parent: "hand", origin: [16, 0], frames: [{ image: "dot" }] },
          {
            name: "flame",
            parent: "torch",
            origin: [0, -5],
            frames: [{ image: "dot" }],
            fade: { values: [0.5] },
          },
        ],
      },
      {
        name: "bow",
        next: "wave",
        timeline: { duration: 400, repeat: 1, bones: { body: { rotation: ramp(60) } } },
        layers: [],
      },
      { name: "rest", layers: [] },
    ],
  };
}

export function character(change: (spec: AnimationSpec) => unknown = () => {}): AnimationData {
  const spec = characterSpec();
  change(spec);
  return new AnimationData(spec, PIXELS);
}
