import * as v from "valibot";
import { parseColor } from "../../base/color.js";
import { LIMITS } from "../../base/limits.js";
import {
  choice,
  coordinate,
  delay,
  either,
  fields,
  flag,
  json,
  list,
  mustBe,
  name,
  named,
  numberFrom,
  text,
  tuple,
  wholeFrom,
} from "../../model/schema/parts.js";
import { orNumeral, type Schema } from "../../model/schema/text-forms.js";
import { BAKE_LIMITS } from "../limits.js";
import { type BakeSettings, SETTINGS_VERSION } from "./spec.js";

const MOST_NAMES = 10_000;
const MOST_FILES = 1000;

const isText = (input: unknown): boolean => typeof input === "string";
const names = list(name, 0, MOST_NAMES);
const vector = tuple("[x, y, z]", [coordinate, coordinate, coordinate]);
const side = wholeFrom(1, BAKE_LIMITS.side);
const aboveZero = numberFrom(Number.MIN_VALUE, Number.MAX_VALUE, "a number above 0");
const color = v.pipe(
  text,
  v.check((given) => parseColor(given) !== undefined, mustBe('a hex colour such as "#1a1a24"')),
);

/** Text, or else the longer form. */
const nameOr = <Other>(other: Schema<Other>): Schema<string | Other> => either(isText, name, other);

const nameOrIndex = either(isText, text, wholeFrom(0, 2 ** 31, "a name or an index"));
const meshes = list(nameOrIndex, 0, MOST_NAMES);
const props = named(name, MOST_FILES);
const clipFile = fields({
  file: name,
  clips: v.optional(names),
  prefix: v.optional(text),
  name: v.optional(name),
  map: v.optional(named(nameOrIndex, MOST_NAMES)),
});
const socket = fields({
  name,
  bone: either(isText, name, wholeFrom(0, 2 ** 31, "a name or an index")),
  translation: v.optional(vector),
  angles: v.optional(vector),
  scale: v.optional(numberFrom(1 / LIMITS.magnitude, LIMITS.magnitude, "a number above 0")),
});
const piece = fields({
  nodes: v.optional(names),
  meshes: v.optional(meshes),
  attach: v.optional(props),
  visible: v.optional(flag),
});
const event = fields({ at: delay, name, userData: v.optional(json) });

/** The fields that may be left out, in the order in which they are saved, with what an editor shows for each. */
export const OPTIONAL_FIELDS = {
  output: [name, "Where the atlas goes. Default: NAME.cel.json, beside this file"],
  clipFiles: [list(nameOr(clipFile), 0, MOST_FILES), "Files whose clips are added to the model"],
  sockets: [list(nameOr(socket), 0, MOST_NAMES), "Bones or new sockets, to mark in each frame"],
  attach: [props, "The files of props, by the socket or the bone that holds each"],
  equipment: [named(piece, BAKE_LIMITS.equipment), "Layers that a game can switch, by their names"],
  events: [named(list(event, 0, MOST_NAMES), MOST_NAMES), "Named moments, by their clip"],
  hide: [names, "Nodes that are left out, with all below them"],
  hideMeshes: [meshes, "Meshes that are left out, by name or index"],
  only: [names, "Nodes that are drawn, with all below them. Default: all"],
  clips: [list(name, 1, MOST_NAMES), "The clips to bake. Default: all"],
  loop: [names, "Clips that loop. Default: a guess"],
  once: [names, "Clips that stop at their end. Default: a guess"],
  inPlace: [either(isText, name, flag), "Takes root motion out: true, or the name of the root bone"],
  directions: [wholeFrom(1, BAKE_LIMITS.directions), "Headings, evenly spread. Default 8"],
  heading: [coordinate, "The first heading, in degrees: 0 faces right and 90 the viewer"],
  fps: [aboveZero, "Frames a second. Default 12"],
  frames: [wholeFrom(1, BAKE_LIMITS.frames), "The number of frames in each clip, in place of fps"],
  size: [tuple("[width, height]", [side, side]), "Of a frame, in pixels. Default [128, 128]"],
  pixelsPerUnit: [aboveZero, "The scale. Default: the most that fit"],
  forward: [choice(["+z", "-z", "+x", "-x"]), "The axis that the model faces along. Default +z"],
  view: [choice(["side", "isometric", "top-down"]), "A pitch of 0, 30 or 90 degrees. Default isometric"],
  pitch: [numberFrom(-90, 90), "How far the camera looks down, in degrees"],
  look: [choice(["smooth", "pixel"]), "Default smooth"],
  supersample: [wholeFrom(1, BAKE_LIMITS.supersample), "Samples along each side of a pixel"],
  bands: [wholeFrom(0, 16), "Levels of light, from 2, or 0 for smooth shading"],
  outline: [numberFrom(0, BAKE_LIMITS.outline), "The width of a line around the silhouette, in pixels"],
  outlineColor: [color, "A hex colour"],
  colors: [wholeFrom(0, BAKE_LIMITS.colors), "The most colours in all frames, from 2, or 0 for no limit"],
  palette: [nameOr(list(color, 1, BAKE_LIMITS.colors)), "A .gpl, .hex or PNG file, or a list of hex colours"],
  shadow: [either(isText, choice(["blob", "cast"]), flag), "A shadow on the ground, as a layer of its own"],
  shadowColor: [color, "A hex colour, with its opacity"],
  light: [tuple("[right, up]", [coordinate, coordinate]), "The key light, in degrees from the viewer"],
  intensity: [numberFrom(0, 10), "The strength of the key light"],
  ambient: [numberFrom(0, 10), "The light that reaches every side"],
  normals: [flag, "Also makes a normal map for each page"],
  format: [choice(["celwork", "pixi", "phaser", "aseprite", "actions"]), "Default: by the output's name"],
  padding: [wholeFrom(0, 256), "Clear pixels between sprites. Default 2"],
  extrude: [wholeFrom(0, 256), "How many times each sprite's edge is repeated around it"],
  maxSize: [wholeFrom(1, LIMITS.side), "The longest side of a page. Default 4096"],
  pot: [flag, "Whether the sides of a page are powers of two"],
  trim: [flag, "Whether clear borders are cut off. Default true"],
} as const satisfies {
  [Key in Exclude<keyof BakeSettings, "$schema" | "celwork" | "version" | "model">]-?: readonly [
    Schema<BakeSettings[Key]>,
    string,
  ];
};

export const settingsSchema = fields({
  $schema: v.optional(text),
  celwork: v.literal("bake"),
  version: orNumeral(v.literal(SETTINGS_VERSION, mustBe(String(SETTINGS_VERSION)))),
  model: name,
  ...Object.fromEntries(Object.entries(OPTIONAL_FIELDS).map(([key, [schema]]) => [key, v.optional(schema)])),
}) as Schema<BakeSettings>;
