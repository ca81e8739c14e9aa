// Edits such as the studio makes, each chosen by a few numbers.
import fc from "fast-check";
import { image } from "../support/data.js";

const pick = (list, number) => list[number % list.length];
const some = (number, value) => (number % 4 === 0 ? undefined : value);
const MARKS = ["hit", "body", "constructor"];

function withMark(frame, kind, name, value) {
  const { [name]: _, ...others } = frame.get(kind) ?? {};
  const marks = value ? { ...others, [name]: value } : others;
  frame.set(kind, Object.keys(marks).length > 0 ? marks : undefined);
}

const EDITS = {
  box: ({ frame, a, b }) => withMark(frame, "boxes", pick(MARKS, a), some(b, [b % 3, 1, 2, 3])),
  socket: ({ frame, a, b }) => withMark(frame, "sockets", pick(MARKS, a), some(b, [b % 3, 1, 45])),
  boxOnAll({ layer, a, b }) {
    for (const frame of layer.frames) withMark(frame, "boxes", pick(MARKS, a), some(b, [b % 3, 1, 2, 3]));
  },
  event: ({ frame, a }) => frame.set("event", some(a, `e${a % 3}`)),
  userData: ({ frame, a }) => frame.set("userData", some(a, { power: a })),
  duration: ({ frame, a }) => frame.set("duration", some(a, 10 + a)),
  allDurations({ layer, a }) {
    for (const frame of layer.frames) frame.set("duration", 10 + a);
  },
  offset: ({ frame, a }) => frame.set("offset", some(a, [a, 1])),
  moveFrame: ({ layer, frame, a }) => layer.frames.move(frame, a % layer.frames.count),
  copyFrame: ({ layer, frame, a }) => layer.frames.add(frame.toJSON(), a % layer.frames.count),
  borrowFrame: ({ data, layer, a, b }) =>
    layer.frames.add(pick([...pick([...data.clips], a).layers.get(0).frames], b).toJSON()),
  removeFrame: ({ layer, frame }) => layer.frames.remove(frame),
  origin: ({ layer, a }) => layer.set("origin", some(a, [a, 2])),
  fade: ({ layer, a }) => layer.set("fade", some(a, { values: [0, 1], duration: 100 + a })),
  repeat: ({ layer, a }) => layer.channel("playlist").update({ repeat: some(a, 1 + (a % 3)) }),
  direction: ({ layer, a }) => layer.channel("playlist").update({ direction: some(a, "alternate") }),
  nameLayer: ({ layer, a }) => layer.set("name", `layer${a % 4}`),
  parent: ({ clip, layer, a }) => layer.set("parent", some(a, pick([...clip.layers], a).name)),
  copyLayer: ({ clip, layer, a }) => clip.layers.add({ ...layer.toJSON(), name: `copy${a}` }, a % 2),
  addLayer({ data, clip, a, b }) {
    data.images.set(
      `glow${a % 2}`,
      image(3, 2, (x) => [b, x, 9, 255]),
      { filter: some(b, "nearest") },
    );
    data.sprites.set("spark", { image: `glow${a % 2}`, rect: [0, 0, 2, 2] });
    clip.layers.add({
      name: `glow${a}`,
      frames: [{ image: `glow${a % 2}` }, { sprite: "spark", event: "lit" }],
    });
  },
  moveLayer: ({ clip, layer, a }) => clip.layers.move(layer, a % clip.layers.count),
  removeLayer: ({ clip, layer }) => clip.layers.remove(layer),
  next({ data, clip, a, b }) {
    for (const layer of b % 2 ? clip.layers : []) layer.channel("playlist").stops = true;
    if (b % 2) clip.timeline?.set("repeat", 1);
    clip.set("next", some(b, pick([...data.clips], a).name));
  },
  heading: ({ clip, a }) => clip.update({ heading: some(a, a), aliases: some(a, [`alias${a}`]) }),
  length: ({ clip, a }) => clip.set("duration", some(a, 50 + a)),
  addEvent: ({ clip, a }) => clip.set("events", [...clip.get("events"), { at: 10 * a, name: `at${a % 3}` }]),
  removeEvent: ({ clip, a }) => clip.set("events", clip.get("events").toSpliced(a % 2, 1)),
  rename: ({ clip, a }) => clip.set("name", pick(["idle", "attack", "all", "one", "two"], a)),
  copyClip: ({ data, clip, a }) =>
    data.clips.add({ ...clip.toJSON(), name: `clip${a % 3}`, aliases: undefined }),
  addClip: ({ data, a }) => data.clips.add({ name: `clip${a % 3}`, layers: [] }, 0),
  moveClip: ({ data, clip, a }) => data.clips.move(clip, a % data.clips.count),
  removeClip: ({ data, clip }) => data.clips.remove(clip),
  top: ({ data, a, b }) =>
    Object.assign(data, { anchor: some(a, [a, b]), size: some(b, [20, 1 + a]), tick: some(a + b, 20) }),
  filter: ({ data, a, b }) => data.images.update(pick(data.images.names, a), { filter: some(b, "linear") }),
  graph: ({ data, clip, a }) =>
    a % 4 === 0
      ? data.machines.remove("hero")
      : data.machines.set("hero", { start: "a", states: { a: { clip: clip.name } } }),
};

const number = fc.nat(60);
export const anyEdit = (kinds = Object.keys(EDITS)) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    where: fc.tuple(number, number, number),
    a: number,
    b: number,
  });

/** An edit that the data refuses, or that has nothing to act on, changes nothing. */
export function makeEdit(data, { kind, where, a, b }) {
  const clip = pick([...data.clips], where[0]);
  const layer = clip && pick([...clip.layers], where[1]);
  const frame = layer && pick([...layer.frames], where[2]);
  try {
    data.batch(() => EDITS[kind]({ data, clip, layer, frame, a, b }));
  } catch (error) {
    if (error.name !== "CelworkError" && frame !== undefined) throw error;
  }
}

/** All that is played and drawn. The order of events and the paths of images are neither. */
export function contentsOf(data) {
  const inOrder = (events) =>
    events?.length ? events.map((event) => JSON.stringify(event)).sort() : undefined;
  const spec = JSON.parse(JSON.stringify(data), (key, value) => {
    if (key === "events") return inOrder(value);
    return key === "userData" && value === 0 ? undefined : value;
  });
  const images = data.images.names.map((name) => {
    const { src, data: pixels, ...settings } = data.images.get(name);
    return [name, { ...settings, pixels: Buffer.from(pixels).toString("base64") }];
  });
  return { ...spec, images: Object.fromEntries(images) };
}
