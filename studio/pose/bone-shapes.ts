import { distanceToSegment } from "../mesh/plane.js";
import { DEFAULT_SKIN, wornSkins } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Camera, Point } from "../viewport/camera.js";
import { distance } from "../viewport/geometry.js";

/** A bone as it lies in the viewport, in CSS pixels. */
export interface BoneShape {
  readonly name: string;
  readonly parent: string | undefined;
  readonly joint: Point;
  readonly tip: Point;
  /** "target": an IK constraint reaches for it. "driven": one turns it. */
  readonly role: "plain" | "target" | "driven";
}

/** Where a bone is taken hold of. One that is too short to have a body is all joint. */
export interface BoneGrip {
  readonly bone: string;
  readonly part: "joint" | "body" | "tip";
}

/** These are CSS pixels. */
const JOINT_RADIUS = 3.5;
const TARGET_RADIUS = 8;
const SHORTEST_BODY = 10;
const MOST_HALF_WIDTH = 5;
/** How far from a bone the pointer still takes it. */
const REACH = 6;

/** The bones at the playhead, parents first. Those of skins that are not shown are left out. */
export function boneShapes(editor: Editor, camera: Camera): BoneShape[] {
  const { skeleton } = editor.version.value.spec;
  const iks = skeleton?.constraints?.filter((constraint) => constraint.type === "ik") ?? [];
  const targets = new Set(iks.map(({ target }) => target));
  const driven = new Set(iks.flatMap(({ bones }) => bones));
  const worn = [DEFAULT_SKIN, ...wornSkins(editor)];
  const skins = skeleton?.skins ?? [];
  const off = new Set(skins.flatMap(({ bones = [] }) => bones));
  for (const name of skins.flatMap(({ name, bones = [] }) => (worn.includes(name) ? bones : []))) {
    off.delete(name);
  }
  const shown = editor.showing.value.bones ?? [];
  return (skeleton?.bones ?? []).flatMap(({ name, parent, length = 0 }, index): BoneShape[] => {
    if (off.has(name) || index >= shown.length) {
      return [];
    }
    const [a, b, , , x, y] = shown[index].matrix;
    const role = targets.has(name) ? "target" : driven.has(name) ? "driven" : "plain";
    const [joint, tip] = [camera.toScreen([x, y]), camera.toScreen([x + a * length, y + b * length])];
    return [{ name, parent, joint, tip, role }];
  });
}

/** The bone at a place of the viewport. Where several are, a target wins, and then one of `preferred`. */
export function gripAt(
  shapes: readonly BoneShape[],
  at: Point,
  preferred: ReadonlySet<string | undefined> = new Set(),
): BoneGrip | undefined {
  let best: BoneGrip | undefined;
  let bestScore = Infinity;
  const offer = (bone: string, part: BoneGrip["part"], gap: number, reach: number, rank: number): void => {
    // Of equals, the later bone wins, since it is drawn on top.
    if (gap <= reach && rank * 100 + gap <= bestScore + 1e-3) {
      [best, bestScore] = [{ bone, part }, rank * 100 + gap];
    }
  };
  for (const shape of shapes) {
    const { name, joint, tip } = shape;
    const isPreferred = preferred.has(name);
    if (shape.role === "target") {
      offer(name, "joint", distance(at, joint), TARGET_RADIUS + REACH, 0);
    }
    // A joint leaves most of a short bone to its body.
    offer(name, "joint", distance(at, joint), REACH, isPreferred ? 1 : 3);
    offer(name, "joint", distance(at, joint), hasBody(shape) ? 0 : SHORTEST_BODY + REACH, 6);
    if (hasBody(shape)) {
      offer(name, "tip", distance(at, tip), REACH, isPreferred ? 2 : 5);
      offer(name, "body", distanceToSegment(at, joint, tip), MOST_HALF_WIDTH + REACH, 5);
    }
  }
  return best;
}

/** SVG path data: a tapering body from the joint to the tip, and a ring at the joint. */
export function boneOutline(shape: BoneShape): string {
  const [x, y] = shape.joint;
  const ring = circle(shape.joint, shape.role === "target" ? TARGET_RADIUS : JOINT_RADIUS);
  const cross = shape.role === "target" ? `M${pair(x - 12, y)}h24m-12-12v24` : "";
  if (!hasBody(shape)) {
    return ring + cross;
  }
  const length = distance(shape.joint, shape.tip);
  const [alongX, alongY] = [(shape.tip[0] - x) / length, (shape.tip[1] - y) / length];
  const half = Math.min(2 + length / 20, MOST_HALF_WIDTH);
  const corner = (along: number, aside: number): string =>
    pair(x + alongX * along - alongY * aside, y + alongY * along + alongX * aside);
  const shoulder = JOINT_RADIUS + half;
  const corners = [
    corner(JOINT_RADIUS, 0),
    corner(shoulder, -half),
    corner(length, 0),
    corner(shoulder, half),
  ];
  return `M${corners.join("L")}Z${ring}${cross}`;
}

export function circle([x, y]: Point, radius: number): string {
  const arc = `a${radius} ${radius} 0 1 1`;
  return `M${pair(x - radius, y)}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`;
}

export function hasBody({ joint, tip }: BoneShape): boolean {
  return distance(joint, tip) >= SHORTEST_BODY;
}

/** Where a bone's name is written. */
export function labelPlace({ joint, tip }: BoneShape): Record<"x" | "y", number> {
  return { x: (joint[0] + tip[0]) / 2 + 12, y: (joint[1] + tip[1]) / 2 - 10 };
}

function pair(x: number, y: number): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}
