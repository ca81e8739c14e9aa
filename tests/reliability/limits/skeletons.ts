import { load } from "celwork/node";
import { writeBmp } from "../../support/bmp-writer.js";
import { bytesOf, type Limit, show, times } from "./limit.js";

const DOT = { type: "picture", image: "a" };
const bones = (count: number) =>
  times(count, (at) => ({ name: `b${at}`, parent: at > 0 ? "b0" : undefined }));
const slots = (count: number) => times(count, (at) => ({ name: `s${at}`, bone: "b0", attachment: "a" }));
const aims = (count: number) =>
  times(count, (at) => ({ type: "ik", name: `c${at}`, bones: ["b1"], target: "b0" }));
const byName = (prefix: string, count: number, make) =>
  Object.fromEntries(times(count, (at) => [prefix + at, make(at)]));
const ring = (count: number) =>
  times(count, (at) =>
    [Math.cos, Math.sin].map((of) => Math.round(3e4 * of((2 * Math.PI * at) / count)) / 1e3),
  ).flat();

function mesh(vertices: number, triangles: number) {
  const uvs = times(2 * vertices, (at) => (at >> 1) % 2);
  return {
    type: "mesh",
    image: "a",
    vertices: ring(vertices),
    uvs,
    triangles: times(3 * triangles, (at) => at % vertices),
  };
}

/** A skeleton with a slot for each attachment. */
function showing(attachments: object[]) {
  const held = byName("s", attachments.length, (at) => ({ a: attachments[at] }));
  return {
    bones: bones(2),
    slots: slots(attachments.length),
    skins: [{ name: "default", attachments: held }],
  };
}

function loading(skeleton: object, timeline = {}, nested = {}) {
  const clips = [{ name: "a", timeline: { duration: 1000, ...timeline }, layers: [] }];
  const bytes = bytesOf({
    celwork: 2,
    images: { a: "a.bmp" },
    skeleton: { ...showing([DOT]), ...skeleton },
    nested,
    clips,
  });
  return async () => show(await load(bytes, { files: { "a.bmp": writeBmp({ rows: [[0]], bits: 24 }) } }));
}

const inner = (at: number) => ({ type: "skeleton", skeleton: `n${at}` });
const moving = (x: object[]) => loading({}, { bones: { b0: { x } } });

export const SKELETON_LIMITS: Record<string, Limit> = {
  "skeleton bones": [10_000, (count) => loading({ bones: bones(count) })],
  "skeleton slots": [10_000, (count) => loading(showing(times(count, () => DOT)))],
  "skeleton constraints": [10_000, (count) => loading({ constraints: aims(count) })],
  "skeleton constraints on 10,000 bones": [
    400,
    (count) => loading({ bones: bones(10_000), constraints: aims(count) }),
  ],
  "skeleton skins": [1000, (count) => loading({ skins: times(count, (at) => ({ name: `k${at}` })) })],
  "skeleton skins of 10,000 attachments": [
    10,
    (count) =>
      loading({
        skins: times(count, (at) => ({
          name: `k${at}`,
          attachments: { s0: byName("a", 10_000, () => DOT) },
        })),
      }),
  ],
  "skeleton mesh vertices": [65_535, (count) => loading(showing([mesh(count, 1)]))],
  "skeleton mesh triangles": [131_072, (count) => loading(showing([mesh(999, count)]))],
  "skeleton links to a mesh of 20,000 vertices and triangles": [
    99,
    (count) => {
      const link = { type: "linkedMesh", image: "a", mesh: "a", slot: "s0" };
      return loading(showing([mesh(20_000, 20_000), ...times(count, () => link)]));
    },
  ],
  "skeleton clipping vertices": [
    1024,
    (count) => loading(showing([{ type: "clipping", vertices: ring(count) }, DOT])),
  ],
  "skeletons nested": [
    1000,
    (count) =>
      loading(
        {},
        {},
        byName("n", count, () => showing([DOT])),
      ),
  ],
  "skeleton nesting": [
    16,
    (depth) =>
      loading(
        showing([inner(0)]),
        {},
        byName("n", depth, (at) => showing([at + 1 < depth ? inner(at + 1) : DOT])),
      ),
  ],
  "skeleton slots that show 1,000 parts": [
    99,
    (count) => loading(showing(times(count, () => inner(0))), {}, { n0: showing(times(998, () => DOT)) }),
  ],
  "skeleton keys": [500_000, (count) => moving(times(count, (at) => ({ at: at / 500, value: at % 2 })))],
  "skeleton segments": [
    2_000_000,
    (segments) =>
      moving([
        { at: 0, value: 0, ease: [0.5, 0, 0.5, 1], segments: segments - 1 },
        { at: 1000, value: 9, segments: 1 },
      ]),
  ],
  "skeleton deform keys of 16,000 vertices": [
    1000,
    (count) => {
      const deform = times(count, (at) => ({ at, value: [1] }));
      return loading(showing([mesh(16_000, 1)]), { attachments: [{ slot: "s0", name: "a", deform }] });
    },
  ],
  "skeleton order keys of 10,000 slots": [
    1600,
    (count) => loading({ slots: slots(10_000) }, { order: times(count, (at) => ({ at, value: { s0: 1 } })) }),
  ],
};
