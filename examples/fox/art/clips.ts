import type { ClipSpec } from "celwork";
import type { BoneKeysSpec, KeySpec, StepKeySpec, TimelineSpec } from "celwork/skeleton";
import { run, walk } from "./gaits.js";
import { held, keyed, QUICKENING, SLOWING, wave } from "./keys.js";

const shows = (
  ...keys: [at: number, name: string | null][]
): { attachment: StepKeySpec<string | null>[] } => ({
  attachment: keys.map(([at, value]) => ({ at, value })),
});

const blinkAt = (at: number): TimelineSpec["slots"] => ({
  eyes: shows([0, "open"], [at, "half"], [at + 40, "shut"], [at + 120, "half"], [at + 170, "open"]),
});

/** The angles about which the fox sways as it stands. */
const AT_EASE = {
  head: -1,
  "near-arm": 18,
  "near-forearm": -30,
  "near-hand": -10,
  "far-arm": -18,
  "far-forearm": -36,
  tail1: 8,
  tail2: 12,
  tail3: 12,
  tail4: 6,
  scarf1: -26,
  scarf2: -18,
  scarf3: -6,
};

const IDLE = 2400;
const sway = (bone: keyof typeof AT_EASE, size: number, peak: number, cycles = 1): [string, BoneKeysSpec] => [
  bone,
  { rotation: wave(IDLE, AT_EASE[bone], size, peak, cycles) },
];

const idle: TimelineSpec = {
  duration: IDLE,
  bones: {
    hips: { x: wave(IDLE, 0, 1.2, 0.25), y: wave(IDLE, 2.8, 1.4, 0, 2) },
    chest: { rotation: wave(IDLE, 0, 1.5, 0.08, 2) },
    "near-foot": { x: held(-5) },
    "far-foot": { x: held(5) },
    "near-ear": { rotation: keyed([0, 0], [600, 0], [680, -16], [780, 5], [860, -9], [1020, 0]) },
    "far-ear": { rotation: wave(IDLE, 0, 2.5, 0.2, 2) },
    ...Object.fromEntries([
      sway("head", 2, 0.3),
      sway("near-arm", 2.5, 0.1, 2),
      sway("near-forearm", 3, 0.18, 2),
      sway("near-hand", 3, 0.26, 2),
      sway("far-arm", 3, 0.35, 2),
      sway("far-forearm", 4, 0.43, 2),
      sway("tail1", 6, 0.1),
      sway("tail2", 7, 0.22),
      sway("tail3", 9, 0.34),
      sway("tail4", 11, 0.46),
      sway("scarf1", 4, 0.1, 2),
      sway("scarf2", 7, 0.2, 2),
      sway("scarf3", 10, 0.3, 2),
    ]),
  },
  slots: blinkAt(1700),
};

/** The instants of a jump. */
const [CROUCH, LEAP, PEAK, LAND, SQUASH, END] = [180, 270, 520, 770, 860, 1160];

/** From the first pose of `idle` and back, by offsets in the crouch, the rise, the fall and the landing. */
function turning(bone: string, lag: number, offsets: number[]): [string, BoneKeysSpec] {
  const rest = idle.bones?.[bone]?.rotation?.[0].value ?? 0;
  const times = [CROUCH, LEAP + 80, LAND - 70, SQUASH + 10];
  const poses = offsets.map((offset, index): [number, number] => [times[index] + lag, rest + offset]);
  return [bone, { rotation: keyed([0, rest], ...poses, [END, rest]) }];
}

const flight = (height: number): KeySpec[] =>
  keyed([0, 0], [LEAP, 0, SLOWING], [PEAK, -height, QUICKENING], [LAND, 0]);
const pointedToes = keyed([0, 0], [LEAP, 0], [LEAP + 90, 42], [PEAK + 60, 14], [LAND - 50, 10], [LAND, 0]);

const jump: TimelineSpec = {
  duration: END,
  repeat: 1,
  bones: {
    hips: {
      y: keyed(
        [0, 4.2],
        [CROUCH, 22, QUICKENING],
        [LEAP, 0, SLOWING],
        [PEAK, -72, QUICKENING],
        [LAND, 1, SLOWING],
        [SQUASH, 21],
        [1040, 2],
        [END, 4.2],
      ),
    },
    shadow: { scaleX: keyed([0, 1], [LEAP, 1, SLOWING], [PEAK, 0.6, QUICKENING], [LAND, 1]) },
    "near-foot": { x: held(-5), y: flight(88), rotation: pointedToes },
    "far-foot": { x: keyed([0, 5], [LEAP, 5], [PEAK, 14], [LAND, 5]), y: flight(96), rotation: pointedToes },
    ...Object.fromEntries([
      turning("waist", 0, [16, -5, 3, 15]),
      turning("chest", 10, [6, -4, 0, 6]),
      turning("head", 30, [-6, -7, 5, -4]),
      turning("near-ear", 40, [6, -30, 14, -22]),
      turning("far-ear", 55, [-4, 20, -12, 22]),
      turning("near-arm", 0, [36, 46, 84, -18]),
      turning("near-forearm", 30, [10, 10, 40, -14]),
      turning("far-arm", 0, [24, -64, -60, -18]),
      turning("far-forearm", 30, [-16, 0, -6, -24]),
      turning("tail1", 10, [10, -36, 18, -10]),
      turning("tail2", 40, [4, -20, 12, -14]),
      turning("tail3", 70, [4, -18, 14, -14]),
      turning("tail4", 100, [4, -16, 18, -14]),
      turning("scarf1", 20, [4, -26, 52, -10]),
      turning("scarf2", 60, [8, 4, 34, -10]),
      turning("scarf3", 100, [8, 0, 30, -16]),
    ]),
  },
  slots: {
    eyes: shows(
      [0, "open"],
      [90, "half"],
      [LEAP, "glad"],
      [PEAK + 90, "open"],
      [LAND + 20, "shut"],
      [SQUASH + 50, "half"],
      [SQUASH + 100, "open"],
    ),
    mouth: shows([0, "smile"], [LEAP, "grin"], [LAND, "smile"]),
  },
  events: [{ at: LAND, name: "step", userData: "both" }],
};

const FIRE = 100;

/** It keys only the upper body, and ends with the arm still raised. */
const shoot: TimelineSpec = {
  duration: 420,
  repeat: 1,
  bones: {
    chest: { rotation: keyed([0, 0], [FIRE, 2, SLOWING], [FIRE + 60, -7], [420, 0]) },
    head: { rotation: keyed([0, 0], [FIRE + 20, 0, SLOWING], [FIRE + 100, 5], [420, 0]) },
    "far-arm": { rotation: keyed([0, -40], [FIRE, -56, SLOWING], [FIRE + 60, -22], [420, -48]) },
    "far-forearm": { rotation: keyed([0, -48], [FIRE, -36, SLOWING], [FIRE + 60, -64], [420, -42]) },
    "far-hand": { rotation: held(0) },
    blaster: { rotation: keyed([0, 0], [FIRE, 0, SLOWING], [FIRE + 50, -16], [FIRE + 200, 3], [420, 0]) },
    flash: {
      scaleX: keyed([FIRE, 0.7, SLOWING], [FIRE + 110, 1.4]),
      scaleY: keyed([FIRE, 1.1, SLOWING], [FIRE + 110, 0.6]),
    },
  },
  slots: {
    flash: {
      ...shows([0, null], [FIRE, "flash"], [FIRE + 120, null]),
      alpha: keyed([FIRE + 40, 1], [FIRE + 120, 0]),
    },
  },
  events: [{ at: FIRE, name: "fire" }],
};

const blink: TimelineSpec = { duration: 2400, slots: blinkAt(2100) };

export const clips: ClipSpec[] = Object.entries({ idle, walk, run, jump, shoot, blink }).map(
  ([name, timeline]) => ({
    name,
    next: name === "jump" ? "idle" : undefined,
    timeline,
    layers: [],
  }),
);
