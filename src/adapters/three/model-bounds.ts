import { Box3, Matrix4, Sphere, Vector3 } from "three";
import type { RigData } from "../../rig/rig-data.js";
import type { JointBoxes } from "./joint-boxes.js";
import type { MeshLayout } from "./mesh-layout.js";

/** Around the vertices that one skin matrix moves, in the space that it starts in. */
export interface MatrixSphere {
  readonly matrix: number;
  readonly center: Vector3;
  readonly radius: number;
  /** The most that morph targets add to the radius, with weights within ±1. */
  readonly morphMargin: number;
}

/** The extent of all that a crowd draws for one character, props included. */
export interface ModelBounds {
  readonly spheres: readonly MatrixSphere[];
  /** The longest side of its box at rest. */
  readonly size: number;
}

export function boundModel(
  { palette, skeleton }: RigData,
  meshes: readonly { readonly layout: MeshLayout; readonly boxes: JointBoxes }[],
): ModelBounds {
  const byMatrix = new Map<number, { box: Box3; morphMargin: number }>();
  for (const { layout, boxes } of meshes) {
    const morphMargin =
      boxes.morphDistances.reduce((sum, far) => sum + far, 0) * stretchOf(layout.local.elements, 0);
    for (const [joint, box] of boxes.boxes) {
      const known = byMatrix.get(layout.firstMatrix + joint) ?? { box: new Box3(), morphMargin };
      known.box.union(box.clone().applyMatrix4(layout.local));
      known.morphMargin = Math.max(known.morphMargin, morphMargin);
      byMatrix.set(layout.firstMatrix + joint, known);
    }
  }
  const atRest = new Box3();
  // A damaged model may name a joint that its skin lacks.
  const spheres = [...byMatrix]
    .filter(([matrix]) => matrix < palette.bones.length)
    .map(([matrix, { box, morphMargin }]) => {
      const world = new Matrix4().fromArray(skeleton.restWorlds[palette.bones[matrix]]);
      const skin = world.multiply(new Matrix4().fromArray(palette.inverseBinds[matrix]));
      atRest.union(box.clone().applyMatrix4(skin));
      const { center, radius } = box.getBoundingSphere(new Sphere());
      return { matrix, center, radius, morphMargin };
    });
  return { spheres, size: Math.max(...atRest.getSize(new Vector3())) };
}

/** The most that the matrix which starts at `at` lengthens a vector. With shear, it may say more. */
export function stretchOf(numbers: ArrayLike<number>, at: number): number {
  const ax = numbers[at];
  const ay = numbers[at + 1];
  const az = numbers[at + 2];
  const bx = numbers[at + 4];
  const by = numbers[at + 5];
  const bz = numbers[at + 6];
  const cx = numbers[at + 8];
  const cy = numbers[at + 9];
  const cz = numbers[at + 10];
  const shear =
    Math.abs(ax * bx + ay * by + az * bz) +
    Math.abs(ax * cx + ay * cy + az * cz) +
    Math.abs(bx * cx + by * cy + bz * cz);
  const longest = Math.max(
    ax * ax + ay * ay + az * az,
    bx * bx + by * by + bz * bz,
    cx * cx + cy * cy + cz * cz,
  );
  return Math.sqrt(longest + shear);
}

/** Whether the matrix that starts at `at` turns a shape inside out (below 0), or flattens it (0). */
export function determinantOf(numbers: ArrayLike<number>, at: number): number {
  return (
    numbers[at] * (numbers[at + 5] * numbers[at + 10] - numbers[at + 6] * numbers[at + 9]) +
    numbers[at + 1] * (numbers[at + 6] * numbers[at + 8] - numbers[at + 4] * numbers[at + 10]) +
    numbers[at + 2] * (numbers[at + 4] * numbers[at + 9] - numbers[at + 5] * numbers[at + 8])
  );
}
