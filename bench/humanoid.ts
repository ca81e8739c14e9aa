import type { RigClipSpec, RigSpec } from "celwork/rig";
import { BoxGeometry, Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";

// Builds humanoids that differ as those of different tools do, each with clips of the same walk.

export interface HumanoidStyle {
  /** A bone's name, from its VRM name less its side, and that side: "left", "right" or "". */
  readonly name: (part: string, side: string) => string;
  /** Numbers from 0 to 1, for its proportions and the axes of its bones. */
  readonly random: () => number;
  /** Degrees: how far it faces from +z toward +x, and how far its arms hang below a T. */
  readonly yaw?: number;
  readonly armDrop?: number;
  readonly size?: number;
  readonly spines?: number;
  /** A twist bone in each upper arm, and a wrist before each hand. */
  readonly hasExtras?: boolean;
  /** The feet hang from the root. */
  readonly hasLooseFeet?: boolean;
  /** Of the node above the skeleton. It may be negative, for a mirror. */
  readonly units?: number;
  /** Cuts along each side of a box of its mesh. */
  readonly detail?: number;
}

interface Bone {
  readonly part: string;
  readonly side: string;
  readonly parent: number;
  readonly offset: Vector3;
  readonly axes: Quaternion;
}

/** Degrees about x, y and z for a bone of the left side, in a T pose. */
type Angles = (part: string, side: string) => readonly [number, number, number] | undefined;

const FINGERS = ["Thumb", "Index", "Middle", "Ring", "Little"];
const ANKLE = 0.09;

export class Humanoid {
  private readonly bones: Bone[] = [];
  private readonly top: Matrix4;
  private readonly facing: Matrix4;

  constructor(private readonly style: HumanoidStyle) {
    const { random, spines = 3, hasExtras, yaw = 0, size = 1, units = 1 } = style;
    const turn = (): Quaternion =>
      new Quaternion(random() - 0.5, random() - 0.5, random() - 0.5, random() - 0.5).normalize();
    const add = (part: string, side: string, parent: number, x: number, y = 0, z = 0): number =>
      this.bones.push({
        part,
        side,
        parent,
        offset: new Vector3(side === "right" ? -x : x, y, z),
        axes: turn(),
      }) - 1;
    const [thigh, shin, arm, forearm, back] = [0.42, 0.4, 0.28, 0.26, 0.4].map(
      (length) => length * (0.75 + random() / 2),
    );
    const hips = add("Hips", "", add("Root", "", -1, 0), 0, thigh + shin + ANKLE + 0.05);
    let chest = hips;
    for (let count = 1; count <= spines; count++) chest = add(`Spine${count}`, "", chest, 0, back / spines);
    add("Head", "", add("Neck", "", chest, 0, 0.15), 0, 0.1);
    for (const side of ["left", "right"]) {
      const upper = add("UpperArm", side, add("Shoulder", side, chest, 0.04, 0.1), 0.14);
      const lower = hasExtras
        ? add("LowerArm", side, add("ArmTwist", side, upper, arm / 2), arm / 2)
        : add("LowerArm", side, upper, arm);
      const hand = hasExtras
        ? add("Hand", side, add("Wrist", side, lower, forearm), 0.03)
        : add("Hand", side, lower, forearm);
      FINGERS.forEach((finger, at) => {
        const first =
          at === 0
            ? add("Thumb1", side, hand, 0.02, 0, 0.04)
            : add(`${finger}1`, side, hand, 0.09, 0, 0.05 - at * 0.02);
        add(`${finger}3`, side, add(`${finger}2`, side, first, 0.03), 0.03);
      });
      const knee = add("LowerLeg", side, add("UpperLeg", side, hips, 0.09, -0.05), 0, -thigh);
      add("Toes", side, add("Foot", side, knee, 0, -shin), 0, 0.02 - ANKLE, 0.13);
    }
    this.facing = new Matrix4().makeRotationY(MathUtils.degToRad(yaw)).scale(new Vector3(size, size, size));
    this.top = new Matrix4().compose(
      new Vector3(),
      turn(),
      new Vector3(units, Math.abs(units), Math.abs(units)),
    );
  }

  /** A bone's index in the rig, which has one node above the skeleton. */
  indexOf(part: string, side = ""): number {
    return this.bones.findIndex((bone) => bone.part === part && bone.side === side) + 1;
  }

  spec(clips: readonly RigClipSpec[] = []): RigSpec {
    const { name, armDrop = 0, detail = 1 } = this.style;
    const angles: Angles = (part) =>
      part === "UpperArm" ? [0, 0, -armDrop] : part === "LowerArm" ? [0, -armDrop / 3, 0] : undefined;
    const frames = this.framesOf(angles, 0);
    const boxes = this.bones.flatMap(({ part }, bone) => {
      const box = new BoxGeometry(0.1, ANKLE, 0.22, detail, detail, detail).translate(0, -ANKLE / 2, 0.05);
      const points = box.applyMatrix4(this.facing.clone().multiply(frames[bone])).toNonIndexed()
        .attributes.position;
      return /Foot|Hips|Spine|Head/.test(part) ? [{ bone, positions: [...points.array] }] : [];
    });
    const joints = boxes.flatMap(({ bone, positions }) => new Array<number>(positions.length / 3).fill(bone));
    const positions = boxes.flatMap((box) => box.positions);
    const bones = this.localsOf(frames).map((matrix, bone) => {
      const { part, side } = this.bones[bone];
      return { name: name(part, side), parent: this.parentOf(bone) + 1, matrix };
    });
    return {
      bones: [{ name: "Armature", matrix: this.top.elements }, ...bones],
      skins: [{ joints: this.bones.map((_, bone) => bone + 1) }],
      meshes: [{ bone: 0, skin: 0, positions, joints, weights: joints.map(() => 1) }],
      clips,
    };
  }

  /** One cycle, with keys at 30 a second, in which the root goes `travel` forward. */
  walk(name: string, duration = 1000, travel = 0): RigClipSpec {
    const count = Math.round(duration * 0.03);
    const times = Array.from({ length: count + 1 }, (_, key) => (key * duration) / count);
    const keys = times.map((time) => {
      const angles: Angles = (part, side) => {
        const phase = (time / duration + Number(side === "right") / 2) * 2 * Math.PI;
        const [swing, bend] = [Math.sin(phase), Math.max(Math.cos(phase), 0)];
        const table: Record<string, ReturnType<Angles>> = {
          Hips: [0, 6 * swing, 0],
          Spine1: [8, -10 * swing, 0],
          Head: [-5, 25 * swing, 0],
          UpperArm: [10 * swing, 25 * swing, -70],
          LowerArm: [20, -30 - 20 * bend, 0],
          Hand: [30 * swing, 0, -15],
          Index2: [0, 0, -60 * bend],
          UpperLeg: [-25 * swing - 20 * bend, 0, 2],
          LowerLeg: [8 + 50 * bend, 0, 0],
          Foot: [10 * swing - 8, 0, -2],
        };
        return table[part];
      };
      return this.localsOf(this.framesOf(angles, (travel * time) / duration));
    });
    const tracks = this.bones.map((_, bone) => ({
      bone: bone + 1,
      property: "matrix" as const,
      times,
      values: keys.map((key) => key[bone]),
    }));
    return { name, tracks };
  }

  private parentOf(bone: number): number {
    return this.style.hasLooseFeet && this.bones[bone].part === "Foot" ? 0 : this.bones[bone].parent;
  }

  /** Each bone's place and turn from the T pose, facing +z, with the lowest corner of a sole on the ground. */
  private framesOf(angles: Angles, forward: number): Matrix4[] {
    const frames: Matrix4[] = [];
    for (const { part, side, parent, offset } of this.bones) {
      const [x, y, z] = (angles(part, side) ?? [0, 0, 0]).map(MathUtils.degToRad);
      const sign = side === "right" ? -1 : 1;
      const local = new Matrix4()
        .makeRotationFromEuler(new Euler(x, y * sign, z * sign, "ZYX"))
        .setPosition(offset);
      frames.push(local.premultiply(frames[parent] ?? new Matrix4().makeTranslation(0, 0, forward)));
    }
    const corners = frames
      .filter((_, bone) => this.bones[bone].part === "Foot")
      .flatMap((foot) =>
        [-0.05, 0.05].flatMap((x) =>
          [-0.06, 0.16].map((z) => new Vector3(x, -ANKLE, z).applyMatrix4(foot).y),
        ),
      );
    const drop = new Matrix4().makeTranslation(0, -Math.min(...corners), 0);
    return frames.map((frame, bone) => (bone === 0 ? frame : frame.premultiply(drop)));
  }

  private localsOf(frames: readonly Matrix4[]): number[][] {
    const { size = 1, units = 1 } = this.style;
    const scale = new Vector3(units, Math.abs(units), Math.abs(units)).divideScalar(size);
    const worlds = frames.map((frame, bone) =>
      this.facing
        .clone()
        .multiply(frame)
        .multiply(new Matrix4().compose(new Vector3(), this.bones[bone].axes, scale)),
    );
    return worlds.map(
      (world, bone) => (worlds[this.parentOf(bone)] ?? this.top).clone().invert().multiply(world).elements,
    );
  }
}
