import { quat, vec3 } from "gl-matrix";
import type { MeshSpec } from "../rig/data/spec.js";
import { RigData } from "../rig/rig-data.js";

/** A double pyramid from the origin to z = 1, which is widest near its start. */
const CORNERS = [
  [0, 0, 0],
  [0.1, 0, 0.2],
  [0, 0.1, 0.2],
  [-0.1, 0, 0.2],
  [0, -0.1, 0.2],
  [0, 0, 1],
];
const FACES = [0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4, 5, 1, 2, 5, 2, 3, 5, 3, 4, 5, 4, 1];
const MATERIAL = { color: [0.9, 0.6, 0.1, 1] };

/** A copy of a rig that has no mesh, such as a motion capture, with a shape along each bone so that it can be seen. */
export function stickFigure(rig: RigData): RigData {
  const meshes = rig.bones.flatMap(({ parent, translation }): MeshSpec[] => {
    const length = vec3.length(translation);
    if (parent < 0 || length === 0) {
      return [];
    }
    const turn = quat.rotationTo([], [0, 0, 1], vec3.scale([], translation, 1 / length));
    const positions = CORNERS.flatMap((corner) => [
      ...vec3.transformQuat([], vec3.scale([], corner, length), turn),
    ]);
    return [{ bone: parent, positions, indices: FACES, material: MATERIAL }];
  });
  const figure = new RigData({ bones: rig.bones.map(({ firstMorph: _, ...bone }) => bone), meshes });
  figure.addClips(rig);
  for (const name of rig.sockets) {
    figure.addSocket(name, rig.socket(name));
  }
  return figure;
}
