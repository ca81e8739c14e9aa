/** The knight's clips, each a function from a phase of 0 to 1 to a pose. */
import { MathUtils } from "three";
import { mixPoses, type Pose } from "./pose.js";
import type { Triple } from "./skeleton.js";

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  /** Keys a second. Quick legs need many, or the feet drift between them. */
  readonly rate: number;
  readonly pose: (phase: number) => Pose;
  /** Units by which one pass carries the root forwards. Default: it plays in place. */
  readonly stride?: number;
}

/** Units that the ground passes in one cycle of the walk. */
const STRIDE = 0.9;
/** The share of the cycle that each foot spends on the ground. */
const PLANTED = 0.55;

const { smoothstep, lerp } = MathUtils;
const wave = (turns: number): number => Math.sin(turns * 2 * Math.PI);

/** Each link of a chain does what the one before it did, `lag` later. */
function trail(phase: number, lag: number, angle: (phase: number) => number): Triple {
  return [angle(phase - lag), angle(phase - 2 * lag), angle(phase - 3 * lag)];
}

function idle(phase: number): Pose {
  const breath = wave(phase);
  const late = wave(phase - 0.12);
  return {
    shift: [0, -0.035 + 0.016 * breath, 0],
    hips: [0, -6, 0],
    back: [1 - 2.5 * late, -2, 0],
    head: [-2 - 2.5 * wave(phase - 0.2), 0, 0],
    sword: [-55 - 4 * wave(phase - 0.22), -42, 0],
    shield: [4 + 2 * late, 32, 0],
    "arm.l": [-8, 10, 20 + 3 * late],
    "arm.r": [-2, -12, -24 - 3 * late],
    "elbow.l": [-68, 0, 0],
    "elbow.r": [-58 - 4 * late, 0, 0],
    "foot.l": [0, 0.05, 0],
    "foot.r": [0, -0.07, 0],
    cape: trail(phase, 0.12, (at) => 2 + 3 * wave(at)),
    capeSwing: trail(phase, 0.12, (at) => 2 * wave(at + 0.25)),
    plume: trail(phase, 0.12, (at) => -5 * wave(at - 0.1)),
    plumeSwing: trail(phase, 0.12, (at) => 4 * wave(at + 0.25)),
  };
}

/** The heel strikes at 0. The foot then moves with the ground, rolls on to its toe, and swings through. */
function step(phase: number): Triple {
  const withGround = STRIDE * (PLANTED / 2 - phase) - 0.025;
  if (phase <= PLANTED) {
    return [0, withGround, -24 * (1 - smoothstep(phase, 0, 0.12)) + 34 * smoothstep(phase, 0.34, PLANTED)];
  }
  const swing = (phase - PLANTED) / (1 - PLANTED);
  const ahead = smoothstep(swing, 0, 1);
  // The foot slows as it comes down, so that the heel lands without a jolt.
  const lift = 0.08 * Math.sin(Math.PI * swing) * (1 - swing ** 4);
  return [lift, withGround + STRIDE * ahead, lerp(34, -24, ahead)];
}

function walk(phase: number): Pose {
  const leftAhead = wave(phase + 0.25);
  const armSwing = wave(phase + 0.2);
  // Lowest just after each heel strike, as the leg takes the weight.
  const bounce = (lag: number): number => -wave(2 * (phase - lag) + 0.13);
  return {
    shift: [0.022 * wave(phase), -0.05 + 0.032 * bounce(0), 0],
    hips: [2, -9 * leftAhead, 3 * wave(phase)],
    back: [4 - 2 * bounce(0.04), 20 * armSwing, -5 * wave(phase)],
    head: [-1 - 3 * bounce(0.09), 3 * armSwing, -3 * wave(phase - 0.1)],
    sword: [-53 - 10 * wave(phase + 0.12), -42, 0],
    shield: [4 + 6 * armSwing, 38 + 12 * armSwing, 0],
    "arm.l": [-2 + 20 * armSwing, 10, 22],
    "arm.r": [2 - 28 * armSwing, -12, -25],
    "elbow.l": [-68, 0, 0],
    "elbow.r": [-56 - 12 * wave(phase + 0.12), 0, 0],
    "foot.l": step(phase % 1),
    "foot.r": step((phase + 0.5) % 1),
    cape: trail(phase, 0.07, (at) => 8 + 7 * wave(2 * at + 0.13)),
    capeSwing: trail(phase, 0.1, (at) => 6 * wave(at)),
    plume: trail(phase, 0.06, (at) => 9 * wave(2 * at + 0.13)),
    plumeSwing: trail(phase, 0.1, (at) => -9 * wave(at + 0.2)),
  };
}

const RUN_STRIDE = 1.44;
const RUN_PLANTED = 0.32;

/** As `step`, but landing flat, and with the heel kicked up behind. */
function leap(phase: number): Triple {
  const withGround = RUN_STRIDE * (RUN_PLANTED / 2 - phase) - 0.05;
  if (phase <= RUN_PLANTED) {
    return [0, withGround, 48 * smoothstep(phase, 0.14, RUN_PLANTED)];
  }
  const swing = (phase - RUN_PLANTED) / (1 - RUN_PLANTED);
  const lift = 0.15 * Math.sin(Math.PI * swing ** 0.8);
  const forwards = lerp(
    RUN_STRIDE * (-RUN_PLANTED / 2),
    RUN_STRIDE * (RUN_PLANTED / 2),
    smoothstep(swing, 0.1, 0.95),
  );
  return [lift, forwards - 0.05 - 0.06 * wave(swing), 48 * (1 - smoothstep(swing, 0.25, 0.9))];
}

function run(phase: number): Pose {
  const armSwing = wave(phase + 0.3);
  // Lowest in the middle of each foot's stay on the ground.
  const bounce = (lag: number): number => -wave(2 * (phase - lag - RUN_PLANTED / 2) + 0.25);
  return {
    ...walk(phase),
    shift: [0.012 * wave(phase), -0.055 + 0.03 * bounce(0), 0.02],
    hips: [8, -10 * armSwing, 2 * wave(phase)],
    back: [9 - 3 * bounce(0.04), 24 * armSwing, -3 * wave(phase)],
    head: [3 - 3 * bounce(0.09), 3 * armSwing, 0],
    sword: [-45 - 14 * armSwing, -42, 0],
    "arm.l": [-4 + 32 * armSwing, 10, 26],
    "arm.r": [-4 - 38 * armSwing, -12, -28],
    "elbow.l": [-80, 0, 0],
    "elbow.r": [-72 - 12 * armSwing, 0, 0],
    "foot.l": leap(phase % 1),
    "foot.r": leap((phase + 0.5) % 1),
    cape: trail(phase, 0.07, (at) => 17 + 8 * wave(2 * at)),
    plume: trail(phase, 0.06, (at) => -8 + 11 * wave(2 * at)),
  };
}

const READY = idle(0);

const WOUND_UP: Pose = {
  ...READY,
  shift: [-0.02, -0.06, -0.07],
  hips: [-4, -22, 0],
  back: [-10, -22, -6],
  head: [-5, -12, -7],
  sword: [-130, 28, 0],
  shield: [-6, 8, 0],
  "arm.l": [-48, 30, 18],
  "arm.r": [-112, -52, 0],
  "elbow.l": [-40, 0, 0],
  "elbow.r": [-42, 0, 0],
  "foot.l": [0, 0.05, -16],
};

const COILED: Pose = {
  ...WOUND_UP,
  shift: [-0.02, -0.03, -0.06],
  back: [-14, -28, -8],
  sword: [-150, 30, 0],
  "arm.r": [-124, -52, 0],
  "foot.l": [0.05, 0.12, -14],
};

const STRUCK: Pose = {
  ...READY,
  shift: [0.01, -0.1, 0.08],
  hips: [5, 10, 0],
  back: [9, 20, 0],
  head: [3, 8, 3],
  sword: [8, 28, 30],
  shield: [10, 85, 0],
  "arm.l": [26, 10, 34],
  "arm.r": [-58, -24, 0],
  "elbow.l": [-62, 0, 0],
  "elbow.r": [-16, 0, 0],
  "foot.l": [0, 0.26, 0],
  "foot.r": [0, -0.07, 26],
};

const SPENT: Pose = {
  ...STRUCK,
  shift: [0.01, -0.125, 0.09],
  back: [13, 28, 0],
  head: [7, 11, 4],
  sword: [22, 48, 35],
  "arm.r": [-54, -14, 0],
};

const STEPPING_BACK: Pose = { ...mixPoses(SPENT, READY, 0.55), "foot.l": [0.06, 0.15, 8] };

const smooth = (share: number): number => smoothstep(share, 0, 1);
const speedUp = (share: number): number => share ** 2;
const slowDown = (share: number): number => 1 - (1 - share) ** 2;

/** The phase of each pose, and how it is approached. */
const ATTACK: readonly (readonly [number, Pose, (share: number) => number])[] = [
  [0, READY, smooth],
  [0.22, WOUND_UP, smooth],
  [1 / 3, COILED, smooth],
  [0.45, STRUCK, speedUp],
  [0.55, SPENT, slowDown],
  [0.65, SPENT, smooth],
  [0.8, STEPPING_BACK, speedUp],
  [0.95, READY, slowDown],
  [1, READY, smooth],
];

/** Rises from 0 to 1 and falls back, between two phases. */
function pulse(phase: number, from: number, to: number): number {
  return Math.sin(Math.PI * MathUtils.clamp((phase - from) / (to - from), 0, 1)) ** 2;
}

function attack(phase: number): Pose {
  const next = Math.max(
    1,
    ATTACK.findIndex(([at]) => at >= phase),
  );
  const [start, from] = ATTACK[next - 1];
  const [end, to, ease] = ATTACK[next];
  const whip = (rest: Triple, before: number, during: number, after: number): Triple => {
    const [root, middle, tip] = trail(
      phase,
      0.04,
      (at) => before * pulse(at, 0, 0.36) + during * pulse(at, 0.28, 0.6) + after * pulse(at, 0.5, 0.88),
    );
    return [rest[0] + root, rest[1] + middle, rest[2] + tip];
  };
  return {
    ...mixPoses(from, to, ease((phase - start) / (end - start))),
    cape: whip(READY.cape, 7, 17, -5),
    capeSwing: whip(READY.capeSwing, -6, 10, -5),
    plume: whip(READY.plume, 6, 18, -9),
    plumeSwing: whip(READY.plumeSwing, 8, -12, 6),
  };
}

export const CLIPS: readonly Clip[] = [
  { name: "idle", seconds: 2, rate: 15, pose: idle },
  { name: "walk", seconds: 1, rate: 60, pose: walk },
  { name: "attack", seconds: 1, rate: 60, pose: attack },
];

/** Clips with root motion, which are in a file of their own. */
export const MOVES: readonly Clip[] = [
  { name: "march", seconds: 1, rate: 60, pose: walk, stride: STRIDE },
  { name: "run", seconds: 0.6, rate: 60, pose: run, stride: RUN_STRIDE },
];
