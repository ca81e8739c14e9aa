import type { RigData, RigPlayer } from "celwork/rig";
import { boneName } from "./bones.js";
import type { RigSession } from "./rig-session.js";
import { roundLength } from "./space.js";

/** The pose and the camera of one picture of the model, for what is drawn under and over it. */
export interface Projection {
  readonly player: RigPlayer;
  /** World matrices. */
  readonly bones: Float32Array;
  readonly diameter: number;
  /** To CSS pixels. */
  project(point: ArrayLike<number>): [number, number];
}

type Context = CanvasRenderingContext2D;

const AXES = ["#ff7d7d", "#7bd88f", "#5b8cff"];
const [BONE, SELECTED, SOCKET, EDGE] = ["#7fdcff", "#ffb454", "#ff8fe0", "#14161b"];
/** Grid lines on each side of the origin. */
const LINES = 6;

/** The joints of the skins, or every node of a model that has none. */
export function jointsOf({ skins, bones }: RigData): Set<number> {
  return new Set(skins.length > 0 ? skins.flatMap((skin) => skin.joints) : bones.keys());
}

export function drawGround(context: Context, { project, diameter }: Projection, session: RigSession): void {
  if (!session.showsGrid.peek()) {
    return;
  }
  const step = roundLength(diameter / 6);
  const end = LINES * step;
  for (let index = -LINES; index <= LINES; index++) {
    const [alongX, alongZ] = index === 0 ? [`${AXES[0]}70`, `${AXES[2]}90`] : ["#ffffff16", "#ffffff16"];
    line(context, project([-end, 0, index * step]), project([end, 0, index * step]), alongX, 1);
    line(context, project([index * step, 0, -end]), project([index * step, 0, end]), alongZ, 1);
  }
}

/** The selected bone shows even when the others do not. */
export function drawSkeleton(context: Context, { project, bones }: Projection, session: RigSession): void {
  const { rig } = session;
  const pixelOf = (bone: number): number[] => project(bones.subarray(bone * 16 + 12));
  const joints = session.showsBones.peek() ? jointsOf(rig) : new Set<number>();
  for (const bone of joints) {
    const { parent } = rig.bones[bone];
    if (joints.has(parent)) {
      line(context, pixelOf(parent), pixelOf(bone), EDGE, 3.5);
      line(context, pixelOf(parent), pixelOf(bone), BONE, 1.5);
    }
  }
  for (const bone of joints) {
    dot(context, pixelOf(bone), "#fff", 3);
  }
  const selected = session.bone.peek();
  if (selected !== undefined) {
    dot(context, pixelOf(selected), SELECTED, 5.5);
    caption(context, pixelOf(selected), boneName(rig, selected), SELECTED, -10);
  }
}

export function drawSockets(
  context: Context,
  { project, player, diameter }: Projection,
  session: RigSession,
): void {
  for (const name of session.showsSockets.peek() ? session.socketNames() : []) {
    const matrix = player.socketMatrix(name);
    const origin = matrix.subarray(12, 15);
    for (const [axis, color] of AXES.entries()) {
      const along = matrix.subarray(axis * 4, axis * 4 + 3);
      const reach = diameter / 14 / (Math.hypot(...along) || 1);
      const tip = project(origin.map((part, at) => part + along[at] * reach));
      line(context, project(origin), tip, EDGE, 4);
      line(context, project(origin), tip, color, 2);
    }
    dot(context, project(origin), SOCKET, 4);
    caption(context, project(origin), name, SOCKET, 18);
  }
}

function line(context: Context, from: number[], to: number[], color: string, width: number): void {
  Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: "round" });
  context.beginPath();
  context.moveTo(from[0], from[1]);
  context.lineTo(to[0], to[1]);
  context.stroke();
}

function dot(context: Context, [x, y]: number[], color: string, radius: number): void {
  Object.assign(context, { fillStyle: color, strokeStyle: EDGE, lineWidth: 1.5 });
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

function caption(context: Context, [x, y]: number[], text: string, color: string, drop: number): void {
  Object.assign(context, { fillStyle: color, strokeStyle: EDGE, lineWidth: 3, lineJoin: "round" });
  context.font = "600 12px system-ui, sans-serif";
  context.strokeText(text, x + 9, y + drop);
  context.fillText(text, x + 9, y + drop);
}
