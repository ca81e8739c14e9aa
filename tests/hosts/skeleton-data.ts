import { AnimationData } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { image } from "../support/data.js";

/** Soft colours in a clear border, since hosts do not smooth the edge of a turned rectangle. */
export const soft = (blue = 200) =>
  image(40, 30, (x, y) => [x * 6, y * 8, blue, x > 1 && x < 38 && y > 1 && y < 28 ? 179 + 2 * x : 0]);

const picture = (more) => ({ type: "picture", image: "soft", ...more });
const line = (from, to) => [
  { at: 0, value: from },
  { at: 400, value: to },
];

/** A grid of `side` by `side` cells, whose right-hand side goes with the bone "arm". `reach` stretches its `u, v`. */
export function grid(art, side, reach = 1) {
  const shares = Array.from({ length: (side + 1) ** 2 }, (_, at) => [
    (at % (side + 1)) / side,
    Math.floor(at / (side + 1)) / side,
  ]);
  return {
    type: "mesh",
    ...art,
    uvs: shares.flat().map((share) => 0.5 + (share - 0.5) * reach),
    bones: ["root", "arm"],
    weights: shares.map(([u, v]) => [
      0,
      90 * u - 45,
      70 * v - 35,
      1 - u / 2,
      1,
      90 * u - 65,
      70 * v - 35,
      u / 2,
    ]),
    triangles: shares.flatMap(([u, v], at) =>
      u < 1 && v < 1 ? [at, at + 1, at + side + 1, at + 1, at + side + 2, at + side + 1] : [],
    ),
  };
}

const NOTCHED = [-50, -30, 0, -5, 40, -40, 55, 30, 10, 8, -20, 40];
/** Its middle is a hole, by the even-odd rule. */
const STAR = [0, 1, 2, 3, 4].flatMap((point) => [
  50 * Math.sin(point * 0.8 * Math.PI),
  -50 * Math.cos(point * 0.8 * Math.PI),
]);

/** Each is the slots of a skeleton, with what they show, and then any further keys. */
export const SCENES = {
  "pictures that change, in an order that changes": [
    {
      back: { shows: picture({ scaleX: 2, scaleY: 2 }), color: "#ffc080" },
      front: { bone: "arm", shows: picture({ x: 10 }), other: picture({ image: "green", scaleX: -2 }) },
      glow: { shows: picture({ y: 20 }), blend: "add", color: "#ffffff80" },
    },
    {
      slots: {
        front: {
          attachment: [
            { at: 100, value: "other" },
            { at: 300, value: null },
          ],
        },
      },
      order: [{ at: 200, value: { back: 2 } }],
    },
  ],
  "a weighted mesh": [{ body: { shows: grid({ image: "soft" }, 3) } }],
  "meshes that reach past what is stored": [
    {
      // This one lies beside the others on their page.
      neighbour: { shows: picture({ image: "green", y: 70 }) },
      trimmed: { shows: grid({ sprite: "trimmed" }, 2) },
      overhanging: { shows: grid({ image: "solid" }, 3, 2.5), color: "#ffffff80" },
    },
  ],
  "a concave mask that turns": [
    {
      mask: { bone: "arm", shows: { type: "clipping", vertices: NOTCHED, end: "plate" } },
      body: { shows: grid({ image: "solid" }, 3) },
      plate: { shows: picture({ scaleX: 2, rotation: 30 }), blend: "screen" },
      free: { shows: picture({ y: 60 }) },
    },
  ],
  "a mask that crosses itself, around a nested one": [
    {
      mask: { shows: { type: "clipping", vertices: STAR } },
      inner: { bone: "arm", shows: { type: "skeleton", skeleton: "masked", x: -20 } },
    },
  ],
  "a mask that leaves nothing of one blend mode": [
    {
      body: { shows: picture({ scaleX: 2 }) },
      mask: { shows: { type: "clipping", vertices: [0, 0, 5, 0, 0, 5] } },
      glow: { shows: picture({ x: 60 }), blend: "add" },
    },
  ],
  "dark colours that come and go": [
    {
      plain: { shows: picture({ y: -40 }) },
      body: { shows: grid({ image: "soft" }, 2), color: "#80ff40c0" },
      glow: { bone: "arm", shows: picture({ y: 30 }), blend: "add" },
    },
    {
      slots: {
        body: {
          darkRed: [
            { at: 100, value: 0 },
            { at: 200, value: 1 },
            { at: 300, value: 0 },
          ],
        },
        glow: {
          darkBlue: [
            { at: 100, value: 0 },
            { at: 200, value: 0.6 },
            { at: 300, value: 0 },
          ],
        },
      },
    },
  ],
  "a dark colour under a mask": [
    {
      mask: { shows: { type: "clipping", vertices: NOTCHED } },
      body: { shows: grid({ image: "solid" }, 2), color: "#2040ff", dark: "#ffe020" },
    },
  ],
};

/** Its clip "a" turns the bone "arm", and "b" moves it. The skin "green" has another picture for each slot. */
export function skeletonData(slots, keys = {}, images = {}) {
  enableSkeletons();
  const entries = Object.entries(slots);
  const skin = (name, attachmentsOf) => ({
    name,
    attachments: Object.fromEntries(entries.map(([slot, each]) => [slot, attachmentsOf(each)])),
  });
  const pixels = {
    soft: soft(),
    green: soft(20),
    solid: image(40, 30, (x, y) => [255 - x * 6, y * 8, 60, 255]),
    ...images,
  };
  const spec = {
    celwork: 2,
    images: Object.fromEntries(Object.keys(pixels).map((name) => [name, name])),
    sprites: {
      trimmed: { image: "soft", rect: [0, 0, 40, 30], size: [60, 60], trim: [12, 9], rotated: "cw" },
    },
    skeleton: {
      bones: [
        { name: "root" },
        { name: "arm", parent: "root", x: 20, length: 30 },
        { name: "hand", parent: "arm", x: 30, length: 30 },
        { name: "tip", parent: "hand", x: 30 },
      ],
      slots: entries.map(([name, { shows, other, ...slot }]) => ({
        name,
        bone: "root",
        attachment: "shows",
        ...slot,
      })),
      skins: [
        skin("default", ({ shows, other }) => ({ shows, ...(other && { other }) })),
        ...["green", ...Object.keys(images)].map((image) =>
          skin(image, () => ({ shows: picture({ image, scaleY: 2 }) })),
        ),
      ],
    },
    nested: {
      masked: {
        bones: [{ name: "root" }],
        slots: ["mask", "body"].map((name) => ({ name, bone: "root", attachment: name })),
        skins: [
          {
            name: "default",
            attachments: {
              mask: { mask: { type: "clipping", vertices: NOTCHED } },
              body: { body: picture({ image: "solid", scaleX: 5, scaleY: 5 }) },
            },
          },
        ],
      },
    },
    clips: [
      {
        name: "a",
        layers: [],
        timeline: { duration: 400, bones: { arm: { rotation: line(0, 50) } }, ...keys },
      },
      { name: "b", layers: [], timeline: { duration: 400, bones: { arm: { y: line(0, 40) } } } },
    ],
  };
  return new AnimationData(spec, pixels);
}

export const sceneData = (name) => skeletonData(...SCENES[name]);
