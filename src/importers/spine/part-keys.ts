// The keys of one bone, slot or constraint. A kind of timeline that is unknown stays unread, and so gets a warning.

import { clamp } from "../../base/geometry.js";
import type { BoneKeysSpec, ConstraintKeysSpec, KeySpec, SlotKeysSpec } from "../../model/timeline-spec.js";
import { INHERITS } from "./bones.js";
import { MIXES, PHYSICS_FIELDS, readBend, readMixes } from "./constraints.js";
import type { Entry } from "./entry.js";
import { type Key, type KeyReader, steps } from "./keys.js";
import type { Constraint } from "./setup.js";

/** Each of our channels in a timeline, with the field of a key that holds it. */
const BONE_TIMELINES = {
  rotate: { rotation: "value" },
  translate: { x: "x", y: "y" },
  translatex: { x: "value" },
  translatey: { y: "value" },
  scale: { scaleX: "x", scaleY: "y" },
  scalex: { scaleX: "value" },
  scaley: { scaleY: "value" },
  shear: { shearX: "x", shearY: "y" },
  shearx: { shearX: "value" },
  sheary: { shearY: "value" },
};
const FLIPPED = ["y", "rotation", "shearX", "shearY"];

const RGB = ["red", "green", "blue"];
const RGBA = [...RGB, "alpha"];
const DARK = ["darkRed", "darkGreen", "darkBlue"];
/** Each field of a key that holds a colour, with the channels that it keys. */
const COLOR_TIMELINES = {
  color: { color: RGBA },
  twoColor: { light: RGBA, dark: DARK },
  rgba: { color: RGBA },
  rgb: { color: RGB },
  rgba2: { light: RGBA, dark: DARK },
  rgb2: { light: RGB, dark: DARK },
};

type Channels = Record<string, KeySpec[]>;

function channelsOf(
  reader: KeyReader,
  keys: readonly Key[],
  names: readonly string[],
  read: (key: Entry) => number[],
): Channels {
  const rows = keys.map(({ entry }) => read(entry));
  const channels = names.map((name, index) => [
    name,
    reader.channel(keys, rows, index, FLIPPED.includes(name) ? -1 : 1),
  ]);
  return Object.fromEntries(keys.length > 0 ? channels : []);
}

export function readBoneKeys(timelines: Entry, reader: KeyReader, version: number): BoneKeysSpec {
  const spec: BoneKeysSpec = {};
  for (const [kind, fields] of Object.entries(BONE_TIMELINES)) {
    const usual = kind.startsWith("scale") ? 1 : 0;
    let angle = 0;
    // Before 4.0, a bone turns the shorter way to each key.
    const readAngle = (key: Entry): number[] => {
      const given = key.number("angle", 0);
      angle = given - 360 * Math.round((given - angle) / 360);
      return [angle];
    };
    const readValues = (key: Entry): number[] =>
      Object.values(fields).map((field) => key.number(field, usual));
    const read = kind === "rotate" && version < 4 ? readAngle : readValues;
    Object.assign(spec, channelsOf(reader, reader.list(timelines, kind), Object.keys(fields), read));
  }
  const inherit = steps(reader.list(timelines, "inherit"), (key) => key.choice("inherit", INHERITS));
  return inherit.length > 0 ? { ...spec, inherit } : spec;
}

/** `known` are the names under which some skin fills the slot. Any other shows nothing. */
export function readSlotKeys(timelines: Entry, reader: KeyReader, known?: ReadonlySet<string>): SlotKeysSpec {
  const colors = channelsOf(reader, reader.list(timelines, "alpha"), ["alpha"], (key) => [
    key.number("value", 0),
  ]);
  for (const [kind, fields] of Object.entries(COLOR_TIMELINES)) {
    const read = (key: Entry): number[] =>
      Object.entries(fields).flatMap(([field, channels]) => {
        const hex = `${key.color(field)}ff`;
        return channels.map((_, index) => Number.parseInt(hex.slice(2 * index, 2 * index + 2), 16) / 255);
      });
    Object.assign(
      colors,
      channelsOf(reader, reader.list(timelines, kind), Object.values(fields).flat(), read),
    );
  }
  // The key that splits a curve may overshoot.
  for (const key of Object.values(colors).flat()) {
    key.value = clamp(key.value, 0, 1);
  }
  const attachment = steps(reader.list(timelines, "attachment"), (key) => {
    const name = key.text("name", "");
    return known?.has(name) ? name : null;
  });
  return attachment.length > 0 ? { ...colors, attachment } : colors;
}

/** `owner` holds the timelines of all constraints of the type, by their names in the file. */
export function readConstraintKeys(
  owner: Entry,
  name: string,
  { spec: { type }, unmapped = [] }: Constraint,
  reader: KeyReader,
  version: number,
): ConstraintKeysSpec {
  const mixesOf = (keys: readonly Key[]): Channels =>
    channelsOf(reader, keys, MIXES.slice(0, type === "path" ? 3 : undefined), (key) =>
      readMixes(key, type, version),
    );
  if (type === "physics") {
    return readPhysicsKeys(owner.object(name), reader);
  }
  if (type === "path") {
    const timelines = owner.object(name);
    const [position, spacing] = ["position", "spacing"].map((field) =>
      channelsOf(reader, reader.list(timelines, field), [field], (key) => [
        key.number(key.either("value", field), 0),
      ]),
    );
    return { ...position, ...spacing, ...mixesOf(reader.list(timelines, "mix")) };
  }
  const keys = reader.list(owner, name);
  if (type === "transform" || keys.length === 0) {
    return Object.fromEntries(Object.entries(mixesOf(keys)).filter(([mix]) => !unmapped.includes(mix)));
  }
  return {
    ...channelsOf(reader, keys, ["mix", "softness"], (key) => [
      key.number("mix", 1),
      key.number("softness", 0),
    ]),
    bend: steps(keys, readBend),
    stretch: steps(keys, (key) => key.flag("stretch")),
    compress: steps(keys, (key) => key.flag("compress")),
  };
}

export function readPhysicsKeys(timelines: Entry, reader: KeyReader): ConstraintKeysSpec {
  const channels = PHYSICS_FIELDS.map((field) =>
    channelsOf(reader, reader.list(timelines, field), [field], (key) => [key.number("value", 0)]),
  );
  const reset = reader.list(timelines, "reset").map(({ at }) => at);
  return Object.assign({}, ...channels, reset.length > 0 ? { reset } : {});
}
