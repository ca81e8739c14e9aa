import { Box3, type BufferGeometry, type Matrix4, Vector3 } from "three";

/** A box around the vertices that each joint moves. They bound a mesh in any pose, with no vertex skinned. */
export class JointBoxes {
  readonly boxes = new Map<number, Box3>();
  /** For each morph target, the farthest that it moves a vertex. */
  readonly morphDistances: number[];
  private readonly posed = new Box3();

  /** `pairs` names the attributes of joints and weights. A rigid mesh has none, and is all joint 0's. */
  constructor(
    { attributes, morphAttributes, morphTargetsRelative }: BufferGeometry,
    pairs: readonly (readonly string[])[],
  ) {
    const targets = morphAttributes.position ?? [];
    const [point, offset] = [new Vector3(), new Vector3()];
    const include = (joint: number): void => {
      this.boxes.set(joint, (this.boxes.get(joint) ?? new Box3()).expandByPoint(point));
    };
    this.morphDistances = targets.map(() => 0);
    for (let vertex = 0; vertex < attributes.position.count; vertex++) {
      point.fromBufferAttribute(attributes.position, vertex);
      if (pairs.length === 0) {
        include(0);
      }
      for (const [joints, weights] of pairs) {
        for (let at = 0; at < 4; at++) {
          if (attributes[weights].getComponent(vertex, at) > 0) {
            include(attributes[joints].getComponent(vertex, at));
          }
        }
      }
      targets.forEach((target, index) => {
        offset.fromBufferAttribute(target, vertex);
        const distance = morphTargetsRelative ? offset.length() : offset.distanceTo(point);
        this.morphDistances[index] = Math.max(this.morphDistances[index], distance);
      });
    }
  }

  /** Sets `out` to a box around the pose. A skinned vertex is a mean of points in its joints' boxes, so it lies inside. */
  bound(matrixOf: (joint: number) => Matrix4, morphWeights: ArrayLike<number>, out: Box3): Box3 {
    const margin = this.morphDistances.reduce(
      (sum, far, at) => sum + far * Math.abs(morphWeights[at] ?? 0),
      0,
    );
    out.makeEmpty();
    for (const [joint, box] of this.boxes) {
      out.union(this.posed.copy(box).expandByScalar(margin).applyMatrix4(matrixOf(joint)));
    }
    return out;
  }
}
