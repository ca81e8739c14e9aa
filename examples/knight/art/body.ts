/** The knight's shapes, in the rest pose. They are few, big and bold, so that they read at 96 pixels. */
import { type BufferGeometry, CatmullRomCurve3, Vector3 } from "three";
import { ball, blended, bound, lathe, type Part, plate, rigid, sheet, star } from "./shapes.js";
import { HEEL, SIDES, TOE, type Triple } from "./skeleton.js";

function helmet(): Part[] {
  const ear = (sign: number): BufferGeometry =>
    lathe("0.085,0.27 0.085,0.315 0.05,0.335 0,0.34", 10)
      .rotateZ((sign * Math.PI) / 2)
      .translate(0, 1.11, -0.02);
  const eye = (sign: number): BufferGeometry =>
    ball([0, 1.125, 0.288], [0.046, 0.064, 0.02]).rotateY(sign * 0.37);
  const vent = (angle: number): BufferGeometry =>
    ball([0, 0.98, 0.303], [0.012, 0.034, 0.012], 4).rotateY(angle);
  const crest = lathe("0.2,-0.025 0.315,-0.025 0.325,0 0.315,0.025 0.2,0.025", 10, 180)
    .rotateZ(Math.PI / 2)
    .rotateX(-Math.PI / 2)
    .scale(1, 0.72, 0.95)
    .translate(0, 1.215, 0);
  return bound(rigid("head"), [
    ["steel", lathe("0,0.9 0.24,0.91 0.28,0.98 0.285,1.22 0.262,1.3 0.205,1.37 0.115,1.415 0,1.43", 16)],
    ["shadow", lathe("0.29,1.03 0.292,1.22", 6, 135)],
    ["steel", lathe("0.24,0.9 0.29,0.925 0.322,1.035 0.27,1.045", 8, 180)],
    ["gold", lathe("0.28,1.2 0.312,1.205 0.306,1.255 0.265,1.265", 16)],
    ["gold", crest],
    ["gold", lathe("0.05,1.4 0.07,1.48 0,1.48", 8).translate(0, 0, -0.02)],
    ["gold", ear(1)],
    ["gold", ear(-1)],
    ["bright", eye(1)],
    ["bright", eye(-1)],
    ["shadow", vent(-0.26)],
    ["shadow", vent(0)],
    ["shadow", vent(0.26)],
  ]);
}

/** A fat tuft that follows "y, z" points and tapers to a tip. */
function feather(spine: readonly (readonly [number, number])[], girth: number, x = 0): BufferGeometry {
  const curve = new CatmullRomCurve3(spine.map(([y, z], index) => new Vector3((x * index) / 3, y, z)));
  return sheet([8, 10], (u, v) => {
    const radius = girth * Math.sin(Math.PI * v ** 0.85) ** 0.7;
    const across = new Vector3(1, 0, 0).applyAxisAngle(curve.getTangent(v), u * 2 * Math.PI);
    return curve.getPoint(v).addScaledVector(across, radius).toArray();
  });
}

function plume(): Part[] {
  // biome-ignore format: a curve to a line
  const [top, middle, low] = [
    [[1.43, 0], [1.55, -0.06], [1.58, -0.24], [1.53, -0.42], [1.56, -0.53]],
    [[1.44, -0.02], [1.5, -0.16], [1.46, -0.33], [1.35, -0.45], [1.32, -0.55]],
    [[1.44, -0.04], [1.45, -0.19], [1.36, -0.32], [1.23, -0.39], [1.13, -0.44]],
  ] as const;
  return bound(blended("z", { "plume.3": -0.45, "plume.2": -0.25, "plume.1": -0.06 }), [
    ["red", feather(top, 0.085)],
    ["red", feather(middle, 0.08, 0.04)],
    ["red", feather(low, 0.07, -0.04)],
  ]);
}

function torso(): Part[] {
  const oval = (profile: string): BufferGeometry => lathe(profile).scale(1, 1, 0.84);
  return bound(blended("y", { hips: 0.56, spine: 0.65, chest: 0.76 }), [
    ["blue", oval("0.205,0.56 0.215,0.63 0.235,0.7 0.24,0.78 0.21,0.86 0.1,0.92")],
    ["blue", oval("0.256,0.45 0.235,0.51 0.205,0.57")],
    ["gold", oval("0,0.47 0.272,0.415 0.256,0.45")],
    ["leather", oval("0.2,0.54 0.232,0.545 0.228,0.605 0.2,0.61")],
    ["gold", plate("-0.05,0.535 0.05,0.535 0.05,0.615 -0.05,0.615", 0.03).translate(0, 0, 0.19)],
    ["gold", star(0.075, 0.04).rotateX(0.08).translate(0, 0.735, 0.19)],
    ["red", oval("0.15,0.84 0.225,0.86 0.235,0.895 0.2,0.93 0.1,0.94")],
  ]);
}

function cape(): Part[] {
  const cloth = (u: number, v: number, inset: number): Triple => {
    const across = 1 - 2 * u;
    const drop = 1 - v;
    const fold = Math.cos(across * 3 * Math.PI) * drop;
    const back = 0.17 + 0.19 * drop ** 0.6 + 0.018 * fold;
    const wrap = across ** 2 * (0.07 + 0.1 * drop);
    return [across * (0.17 + 0.18 * drop), 0.89 - 0.6 * drop - 0.015 * fold, wrap - back + inset];
  };
  const hem = 0.09;
  return bound(blended("y", { "cape.3": 0.38, "cape.2": 0.58, "cape.1": 0.78, chest: 0.9 }), [
    ["red", sheet([12, 6], (u, v) => cloth(u, hem + v * (1 - hem), 0))],
    ["gold", sheet([12, 1], (u, v) => cloth(u, v * hem, 0))],
    ["wine", sheet([12, 7], (u, v) => cloth(1 - u, v, 0.025 * Math.sin(Math.PI * u) * Math.min(1, v * 7)))],
  ]);
}

function arm(side: string, sign: number): Part[] {
  const x = sign * 0.28;
  const tube = (profile: string): BufferGeometry => lathe(profile, 8).translate(x, 0, 0);
  const pad = (profile: string): BufferGeometry =>
    lathe(profile, 10)
      .rotateZ(-sign * 0.3)
      .translate(x, 0.79, 0);
  const [upper, lower] = [`upperarm.${side}`, `forearm.${side}`];
  return [
    ...bound(rigid(`pauldron.${side}`), [
      ["steel", pad("0.12,0 0.11,0.055 0.07,0.1 0,0.115")],
      ["gold", pad("0,-0.02 0.128,-0.03 0.132,0 0.115,0.01")],
    ]),
    ...bound(blended("y", { [lower]: 0.59, [upper]: 0.71 }), [
      ["mail", tube("0.05,0.55 0.056,0.61 0.06,0.65 0.06,0.69 0.062,0.8")],
    ]),
    ...bound(rigid(lower), [["steel", tube("0,0.49 0.058,0.49 0.086,0.6 0.05,0.595")]]),
    ...bound(rigid(`hand.${side}`), [["leather", ball([x, 0.45, 0], [0.08, 0.082, 0.08])]]),
  ];
}

function leg(side: string, sign: number): Part[] {
  const x = sign * 0.115;
  const tube = (profile: string): BufferGeometry => lathe(profile, 8).translate(x, 0, 0);
  // The profile's radius is 1 at the sole, which reaches from heel to toe.
  const shoe = (profile: string): BufferGeometry =>
    lathe(profile)
      .scale(0.098, 1, (TOE - HEEL) / 2)
      .translate(x, 0, (TOE + HEEL) / 2);
  const [thigh, shin, foot] = [`thigh.${side}`, `shin.${side}`, `foot.${side}`];
  return [
    ...bound(blended("y", { [shin]: 0.24, [thigh]: 0.37, hips: 0.6 }), [
      ["mail", tube("0.06,0.2 0.066,0.26 0.07,0.305 0.074,0.35 0.08,0.42 0.08,0.52")],
    ]),
    ...bound(blended("y", { [foot]: 0.06, [shin]: 0.18 }), [
      ["steel", tube("0.065,0.07 0.07,0.13 0.076,0.18 0.09,0.25 0.05,0.25")],
    ]),
    ...bound(rigid(shin), [["gold", ball([x, 0.295, 0.055], [0.058, 0.055, 0.042])]]),
    ...bound(rigid(foot), [
      ["leather", shoe("0,0 1,0 1,0.03")],
      ["steel", shoe("1,0.03 0.93,0.08 0.65,0.125 0,0.145")],
    ]),
  ];
}

/** It is held in the left fist, and faces the way that a blade would point. */
function shield(): Part[] {
  const outline = "0,-0.25 0.12,-0.16 0.18,-0.03 0.185,0.17 0,0.215 -0.185,0.17 -0.18,-0.03 -0.12,-0.16";
  const held = (shape: BufferGeometry): BufferGeometry => shape.translate(0.28, 0.45, 0.095);
  return bound(rigid("hand.l"), [
    ["gold", held(plate(outline, 0.04))],
    ["blue", held(plate(outline, 0.04).scale(0.8, 0.82, 1).translate(0, 0, 0.01))],
    ["leather", held(plate(outline, 0.04).scale(0.84, 0.86, 1).translate(0, 0, -0.006))],
    ["bright", held(star(0.105, 0.02).translate(0, 0, 0.032))],
  ]);
}

export function knightParts(): Part[] {
  const limbs = SIDES.flatMap(([side, sign]) => [...arm(side, sign), ...leg(side, sign)]);
  return [...helmet(), ...plume(), ...torso(), ...cape(), ...limbs, ...shield()];
}

/** The grip is at the origin, the blade runs up +y, and its edges face along z. */
export function swordParts(): Part[] {
  const guard = "-0.15,0.085 0,0.075 0.15,0.085 0.17,0.16 0.1,0.13 0,0.15 -0.1,0.13 -0.17,0.16";
  return bound(undefined, [
    ["bright", lathe("0.06,0.12 0.08,0.54 0,0.68", 4).scale(0.5, 1, 1)],
    ["gold", plate(guard, 0.07).rotateY(Math.PI / 2)],
    ["red", ball([0, 0.115, 0], [0.05, 0.03, 0.03], 6)],
    ["leather", lathe("0.026,-0.1 0.028,0.09", 6)],
    ["gold", ball([0, -0.115, 0], [0.042, 0.042, 0.042], 6)],
  ]);
}
