/** Walking and running on the spot. A foot on the ground moves back at an even speed, and rolls from heel to toe. */
import type { BoneKeysSpec, TimelineSpec } from "celwork/skeleton";
import { PACES } from "../paces.js";
import { held, traced, wave } from "./keys.js";

interface Gait {
  readonly duration: number;
  /** Pixels a second. */
  readonly pace: number;
  /** The share of the cycle for which a foot is on the ground. */
  readonly stance: number;
  /** How high a foot is lifted. */
  readonly lift: number;
  /** 0 for a stroll, and 1 for a sprint. */
  readonly effort: number;
}

/** From the ankle to the ground, and along the sole. */
const [ANKLE, HEEL, TOE] = [14, -9, 20];

const between = (from: number, to: number, share: number): number => from + (to - from) * share;
const smooth = (share: number): number => share * share * (3 - 2 * share);

/** The ankle's offset and the foot's angle, at a share of the stance. */
function planted({ duration, pace, stance, effort }: Gait, share: number): number[] {
  const stride = (pace * duration * stance) / 1000;
  const degrees =
    share < 0.2 ? -20 * (1 - share / 0.2) ** 2 : (32 + 16 * effort) * Math.max((share - 0.6) / 0.4, 0) ** 2;
  const [angle, pivot] = [(degrees * Math.PI) / 180, degrees < 0 ? HEEL : TOE];
  const x = pivot - pivot * Math.cos(angle) + ANKLE * Math.sin(angle);
  const y = ANKLE - pivot * Math.sin(angle) - ANKLE * Math.cos(angle);
  return [stride * (0.45 - share) + x, y, degrees];
}

function footAt(gait: Gait, phase: number): number[] {
  const { stance, lift, effort } = gait;
  if (phase <= stance) return planted(gait, phase / stance);
  const share = (phase - stance) / (1 - stance);
  const [from, to] = [planted(gait, 1), planted(gait, 0)];
  const [x, y, degrees] = from.map((value, axis) => between(value, to[axis], smooth(share)));
  const [arc, kick] = [Math.sin(Math.PI * share), Math.sin(2 * Math.PI * share)];
  return [x - (2 + 20 * effort) * kick, y - lift * arc, degrees + (6 + 36 * effort) * kick * (1 - share)];
}

function footKeys(gait: Gait, delay: number, shift: number): BoneKeysSpec {
  const { duration, stance } = gait;
  const inSwing = [0.25, 0.5, 0.75].map((share) => between(stance, 1, share));
  const phases = [0, 0.2 * stance, 0.6 * stance, 0.8 * stance, stance, ...inSwing].map(
    (phase) => phase + delay,
  );
  const [x, y, rotation] = [shift, 0, 0].map((offset, axis) =>
    traced(duration, phases, (phase) => offset + footAt(gait, (phase + 1 - delay) % 1)[axis]),
  );
  return { x, y, rotation };
}

function gaitOf(gait: Gait): TimelineSpec {
  const { duration, effort } = gait;
  const by = (walk: number, run: number): number => between(walk, run, effort);
  const swing = (mean: number, size: number, peak: number, cycles = 1): BoneKeysSpec => ({
    rotation: wave(duration, mean, size, peak, cycles),
  });
  // The body is lowest just after a foot lands. What hangs from it follows later and later.
  const low = by(0.08, 0.14);
  return {
    duration,
    bones: {
      hips: {
        x: held(by(0, 5)),
        y: wave(duration, by(4, 1.5), by(2.5, 6), low, 2),
        rotation: held(by(1, 8)),
      },
      shadow: { scaleX: wave(duration, by(0.98, 0.92), by(0.02, 0.08), low, 2) },
      waist: swing(by(2, 7), 1.5, low + 0.04, 2),
      chest: swing(by(0, 3), by(2, 4), 0),
      head: swing(by(-3, -13), by(1.8, 2.5), low + 0.12, 2),
      "near-ear": swing(by(-3, -20), by(4, 8), low + 0.42, 2),
      "far-ear": swing(by(-2, -22), by(4, 8), low + 0.46, 2),
      "near-foot": footKeys(gait, 0, 6),
      "far-foot": footKeys(gait, 0.5, -6),
      "near-arm": swing(by(4, 18), by(28, 50), 0.03),
      "near-forearm": swing(by(-28, -72), by(12, 10), 0.13),
      "near-hand": swing(-10, 7, 0.22),
      "far-arm": swing(by(-14, -26), by(16, 26), 0.53),
      "far-forearm": swing(by(-52, -58), by(8, 8), 0.63),
      "far-hand": swing(0, 7, 0.72),
      tail1: swing(by(8, -6), by(5, 6), low + 0.06, 2),
      tail2: swing(by(8, 0), by(5, 7), low + 0.15, 2),
      tail3: swing(by(7, -2), by(6, 9), low + 0.24, 2),
      tail4: swing(by(4, -6), by(7, 11), low + 0.33, 2),
      scarf1: swing(by(-14, -6), by(6, 7), low + 0.1, 2),
      scarf2: swing(by(-4, 0), by(12, 18), low + 0.22, 2),
      scarf3: swing(by(6, 0), by(16, 26), low + 0.34, 2),
    },
    slots: effort > 0.5 ? { mouth: { attachment: [{ at: 0, value: "grin" }] } } : undefined,
    events: [
      { at: 0, name: "step", userData: "near" },
      { at: duration / 2, name: "step", userData: "far" },
    ],
  };
}

export const walk = gaitOf({ duration: 800, pace: PACES.walk, stance: 0.55, lift: 10, effort: 0 });
export const run = gaitOf({ duration: 480, pace: PACES.run, stance: 0.34, lift: 24, effort: 1 });
