import { Fbx, IDENTITY, KEY_FLAGS, layer } from "../tests/support/fbx-writer.js";

// The sizes are those of Mixamo's own figure with one clip.
const [JOINTS, RINGS, SIDES, FRAMES] = [65, 193, 128, 41];
const HEIGHT = 180;

/** A tube on a chain of joints, which sways. It is laid out as Mixamo lays out its files. */
export function standInFbx(): Uint8Array {
  const fbx = new Fbx();
  fbx.settings.UnitScaleFactor = 1;
  const step = HEIGHT / JOINTS;
  const take = fbx.take("mixamo.com", [0, (FRAMES - 1) / 30]);
  const joints: bigint[] = [];
  for (let index = 0; index < JOINTS; index++) {
    joints.push(
      fbx.node(`joint${index}`, { "Lcl Translation": [0, index > 0 ? step : 0, 0] }, joints.at(-1)),
    );
    const [X, Y, Z] = [0, 1, 2].map((axis) => ({
      keys: Array.from(
        { length: FRAMES },
        (_, frame) => [frame / 30, Math.sin(frame / 6 + index / 9 + axis)] as const,
      ),
      flags: KEY_FLAGS.cubic,
    }));
    fbx.animate(take, joints[index], "Lcl Rotation", { X, Y, Z });
  }

  const grid = Array.from({ length: RINGS * SIDES }, (_, point) => {
    const [ring, angle] = [Math.floor(point / SIDES), ((point % SIDES) / SIDES) * 2 * Math.PI];
    const bump = Math.sin(ring / 7 + 3 * angle) / 5;
    return { angle, bump, up: ring / RINGS };
  });
  const points = grid.flatMap(({ angle, bump, up }) => [
    (15 + bump) * Math.cos(angle),
    up * HEIGHT,
    (15 + bump) * Math.sin(angle),
  ]);
  const quads = grid.slice(SIDES).map((_, point) => {
    const next = point - (point % SIDES) + ((point + 1) % SIDES);
    return [point, point + SIDES, next + SIDES, next];
  });
  const normalAt = ({ angle, bump }: (typeof grid)[number]): number[] => [
    Math.cos(angle) * Math.cos(bump),
    Math.sin(bump),
    Math.sin(angle) * Math.cos(bump),
  ];
  const singles = (numbers: number[]): Float64Array => Float64Array.from(numbers, Math.fround);
  const body = fbx.node("body", {}, 0n, "Mesh");
  const geometry = fbx.geometry(body, singles(points), quads, [
    layer("Normal", "ByPolygonVertex", {
      Normals: singles(quads.flat().flatMap((point) => normalAt(grid[point]))),
    }),
    layer("UV", "ByPolygonVertex", {
      UV: singles(grid.flatMap(({ angle, up }) => [angle / 7, up])),
      UVIndex: Int32Array.from(quads.flat()),
    }),
    layer("Material", "AllSame", { Materials: Int32Array.of(0) }),
  ]);
  fbx.material(body, { DiffuseColor: [0.8, 0.3, 0.3] });

  const lifted = (y: number): number[] => IDENTITY.map((value, at) => (at === 13 ? y : value));
  const clusters = joints.map((joint, index) => {
    const weightAt = (point: number): number => 1 - Math.abs(grid[point].up * (JOINTS - 1) - index);
    const held = [...grid.keys()].filter((point) => weightAt(point) > 0);
    return {
      joint,
      points: held,
      weights: held.map(weightAt),
      bound: lifted(index * step),
      toJoint: lifted(-index * step),
    };
  });
  fbx.skin(geometry, clusters);
  return new Uint8Array(fbx.binary(7700));
}
