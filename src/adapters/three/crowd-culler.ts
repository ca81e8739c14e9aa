import { type Camera, Frustum, Matrix4, type Object3D } from "three";
import type { CrowdPoses } from "./crowd-poses.js";
import { FloatTexture } from "./float-texture.js";

/** Enough for a camera, a sun and the six faces of a lamp. With more in a frame, lists are made again. */
const MOST_LISTS = 8;
/** Stands for a view that takes in everything. */
const EVERYTHING = new Matrix4().multiplyScalar(0);

/** The `index` of each character in one view, in order. */
class DrawList {
  readonly texture = new FloatTexture();
  /** From the crowd's space to the view's clip space. */
  readonly matrix = new Matrix4();
  revision = -1;
  count = 0;
}

/** Finds the characters that a camera or a light can see. All meshes of the crowd share its list for a view. */
export class CrowdCuller {
  /** The shader's uniform: the list for the next draw. */
  readonly list: { value: FloatTexture["value"] | null } = { value: null };
  /** The one that was used last comes last. */
  private readonly lists: DrawList[] = [];
  private readonly matrix = new Matrix4();
  private readonly frustum = new Frustum();
  private readonly planes = new Float64Array(24);

  constructor(private readonly poses: CrowdPoses) {}

  /** Readies a draw of `mesh`, and returns the number of instances. Without a camera, each `index` is its own instance. */
  select(mesh: Object3D, camera: Camera | undefined): number {
    const { lists, matrix, poses } = this;
    if (camera === undefined) {
      matrix.copy(EVERYTHING);
    } else {
      matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(mesh.matrixWorld);
    }
    const known = lists.findIndex((each) => each.matrix.equals(matrix));
    const list =
      known >= 0 || lists.length === MOST_LISTS ? lists.splice(Math.max(known, 0), 1)[0] : new DrawList();
    lists.push(list);
    if (known < 0 || list.revision !== poses.revision) {
      list.matrix.copy(matrix);
      list.revision = poses.revision;
      list.texture.reserve(poses.table.extent);
      list.count = camera === undefined ? this.listAll(list) : this.cull(list, camera);
      list.texture.refresh(list.count);
      poses.show(list.texture.numbers, list.count);
    }
    this.list.value = list.texture.value;
    return list.count;
  }

  dispose(): void {
    for (const { texture } of this.lists.splice(0)) {
      texture.dispose();
    }
  }

  private listAll({ texture: { numbers } }: DrawList): number {
    const { extent } = this.poses.table;
    for (let index = 0; index < extent; index++) {
      numbers[index] = index;
    }
    return extent;
  }

  private cull({ texture: { numbers }, matrix }: DrawList, camera: Camera): number {
    const { planes } = this;
    const { spheres, extent } = this.poses.table;
    this.frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth);
    this.frustum.planes.forEach(({ normal, constant }, side) => {
      planes.set([normal.x, normal.y, normal.z, constant], side * 4);
    });
    let count = 0;
    for (let index = 0; index < extent; index++) {
      const x = spheres[index * 4];
      const y = spheres[index * 4 + 1];
      const z = spheres[index * 4 + 2];
      const least = -spheres[index * 4 + 3];
      // Which side a character is on is too random to branch on. A far plane at infinity is NaN, and hides nothing.
      let isOutside = 0;
      for (let at = 0; at < 24; at += 4) {
        isOutside |= +(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < least);
      }
      numbers[count] = index;
      count += 1 - isOutside;
    }
    return count;
  }
}
