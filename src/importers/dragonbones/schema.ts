// The fields of DragonBones JSON 4.5 to 5.5, with their defaults. Times are frames, angles are degrees, and y points down.
import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { coordinate, list, numberFrom, someFields, wholeFrom } from "../../model/schema/parts.js";
import { SKELETON_LIMITS as MOST } from "../../model/skeleton-limits.js";
import { label } from "../atlas/values.js";
import { count, flag, kind, listOf, maybe, name, number, numbers, or } from "./fields.js";

const displayIndex = wholeFrom(-LIMITS.magnitude, LIMITS.magnitude);

const transform = someFields({
  x: number(),
  y: number(),
  skX: number(),
  skY: number(),
  rotate: maybe(coordinate),
  skew: maybe(coordinate),
  scX: number(1),
  scY: number(1),
});

/** Multipliers are percentages, and offsets run to 255. */
const color = someFields({
  ...{ rM: number(100), gM: number(100), bM: number(100), aM: number(100) },
  ...{ rO: number(), gO: number(), bO: number(), aO: number() },
});

const action = someFields({
  gotoAndPlay: maybe(label),
  type: maybe(label),
  name,
  bone: maybe(label),
  slot: maybe(label),
  ints: numbers,
  floats: numbers,
  strings: listOf(label),
});
const actionList = list(action, 0, LIMITS.steps);
const actionName = v.pipe(
  label,
  v.transform((text) => [v.parse(action, { name: text })]),
);
const actions = maybe(v.lazy((input) => (typeof input === "string" ? actionName : actionList)));

const timed = { duration: count(1) };
const tweened = { ...timed, tweenEasing: maybe(coordinate), curve: numbers };
const acting = { event: actions, events: actions, sound: actions, action: actions, actions };
const frames = <Entries extends v.ObjectEntries>(entries: Entries) => listOf(someFields(entries));
const timeline = { name, scale: number(1), offset: number() };

const slotFrame = {
  ...tweened,
  ...acting,
  displayIndex: or(displayIndex, 0),
  color: maybe(color),
};

const animation = someFields({
  name,
  duration: count(0),
  playTimes: count(1),
  scale: or(numberFrom(0.001, 1000), 1),
  frame: frames({ ...timed, ...acting }),
  zOrder: maybe(someFields({ frame: frames({ ...timed, zOrder: numbers }) })),
  bone: frames({
    ...timeline,
    frame: frames({ ...tweened, ...acting, transform: maybe(transform), tweenRotate: number() }),
    translateFrame: frames({ ...tweened, x: number(), y: number() }),
    rotateFrame: frames({ ...tweened, rotate: number(), skew: number(), clockwise: number() }),
    scaleFrame: frames({ ...tweened, x: number(1), y: number(1) }),
  }),
  slot: frames({
    ...timeline,
    frame: frames(slotFrame),
    displayFrame: frames({ ...slotFrame, value: maybe(displayIndex) }),
    colorFrame: frames({ ...tweened, color: maybe(color), value: maybe(color) }),
  }),
  ffd: frames({
    ...timeline,
    skin: name,
    slot: name,
    frame: frames({ ...tweened, offset: count(0), vertices: numbers }),
  }),
  ik: frames({ ...timeline, frame: frames({ ...tweened, bendPositive: flag(true), weight: number(1) }) }),
  timeline: listOf(v.unknown()),
});

const display = someFields({
  type: kind("image", "armature", "mesh", "boundingbox", "path"),
  name,
  path: name,
  transform: maybe(transform),
  pivot: maybe(someFields({ x: number(), y: number() })),
  actions,
  share: name,
  skin: name,
  inheritDeform: flag(true),
  inheritFFD: flag(true),
  ...{ vertices: numbers, uvs: numbers, triangles: numbers },
  ...{ weights: numbers, slotPose: numbers, bonePose: numbers, bones: numbers },
  subType: kind("rectangle", "ellipse", "polygon"),
  width: number(),
  height: number(),
  closed: flag(false),
  constantSpeed: flag(false),
  lengths: numbers,
});

const bone = someFields({
  type: kind("bone", "surface"),
  name,
  parent: name,
  length: number(),
  alpha: number(1),
  transform: maybe(transform),
  inheritTranslation: flag(true),
  inheritRotation: flag(true),
  inheritScale: flag(true),
  inheritReflection: flag(true),
});

const slot = someFields({
  name,
  parent: name,
  displayIndex: or(displayIndex, 0),
  blendMode: kind(
    ..."normal add alpha darken difference erase hardlight invert layer lighten multiply overlay screen subtract".split(
      " ",
    ),
  ),
  color: maybe(color),
  alpha: number(1),
  zIndex: number(),
  actions,
});

const ik = someFields({
  name,
  bone: name,
  target: name,
  chain: count(0),
  bendPositive: flag(true),
  weight: number(1),
});

const path = someFields({
  name,
  target: name,
  bones: listOf(label, MOST.bones),
  positionMode: kind("percent"),
  spacingMode: kind("length"),
  rotateMode: kind("tangent"),
  position: number(),
  spacing: number(),
  rotateOffset: number(),
  rotateMix: number(1),
  translateMix: number(1),
});

const skinSlot = someFields({ name, display: listOf(v.nullable(display), MOST.slotAttachments) });
const frameRate = or(numberFrom(0, 1000), 0);

const armature = someFields({
  name,
  frameRate,
  bone: listOf(bone, MOST.bones),
  slot: listOf(slot, MOST.slots),
  ik: listOf(ik, MOST.constraints),
  path: listOf(path, MOST.constraints),
  skin: listOf(someFields({ name, slot: listOf(skinSlot, MOST.slots) }), MOST.skins),
  animation: listOf(animation, LIMITS.clips),
  defaultActions: actions,
});

export const dragonBonesFile = someFields({
  name,
  frameRate,
  isGlobal: flag(false),
  armature: list(armature, 1, MOST.nested),
  textureAtlas: listOf(v.unknown(), LIMITS.images),
});

export type DragonBonesFile = v.InferOutput<typeof dragonBonesFile>;
export type Armature = v.InferOutput<typeof armature>;
export type Animation = v.InferOutput<typeof animation>;
export type Display = v.InferOutput<typeof display>;
export type Transform = v.InferOutput<typeof transform>;
export type Color = v.InferOutput<typeof color>;
export type Action = v.InferOutput<typeof action>;
export type Tweened = v.InferOutput<v.ObjectSchema<typeof tweened, undefined>>;
export type Acting = v.InferOutput<v.ObjectSchema<typeof acting, undefined>>;
