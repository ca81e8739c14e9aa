import { Bones } from "./bones";
import { Columns } from "./matrices";
import { MATRIX_BYTES, Run, VERTEX_BYTES } from "./records";
import { Vector } from "./vectors";

/** Whether any skin matrix scales unevenly or shears, so that it cannot serve for normals. */
export function isUneven(matrices: usize, count: i32): bool {
  let found = f32x4.splat(0);
  for (let at = matrices; at < matrices + <usize>count * MATRIX_BYTES; at += MATRIX_BYTES) {
    const x = v128.load(at);
    const y = v128.load(at, 16);
    const z = v128.load(at, 32);
    // Its rows must be equally long, and at right angles.
    const squares = Columns.sum(x, x, y, y, z, z);
    const dots = Columns.sum(x, Vector.rolled(x), y, Vector.rolled(y), z, Vector.rolled(z));
    const error = f32x4.pmax(f32x4.abs(dots), f32x4.abs(f32x4.sub(squares, Vector.rolled(squares))));
    found = v128.or(found, f32x4.gt(error, f32x4.mul(squares, f32x4.splat(1e-4))));
  }
  return v128.any_true(f32x4.replace_lane(found, 3, 0));
}

/** Writes the matrix that turns normals for each skin matrix: its inverse transposed, scaled to the same volume. */
export function makeNormalMatrices(matrices: usize, count: i32, out: usize): void {
  for (let at: usize = 0; at < <usize>count * MATRIX_BYTES; at += MATRIX_BYTES) {
    const x = v128.load(matrices + at);
    const y = v128.load(matrices + at, 16);
    const z = v128.load(matrices + at, 32);
    const volume = f32x4.extract_lane(Vector.dot(x, Vector.cross(y, z)), 0);
    const size = Mathf.cbrt(volume);
    // A flattened bone has no inverse, but its surface still has a direction.
    // What rounding leaves of its volume says nothing about which side is out.
    const box = f32x4.extract_lane(
      f32x4.mul(Vector.length(x), f32x4.mul(Vector.length(y), Vector.length(z))),
      0,
    );
    const isSolid = abs(size) > 1e-12 && abs(volume) > box * 1e-6;
    const gain = f32x4.splat(isSolid ? (volume > 0 ? 1 : -1) / abs(size) : 1);
    v128.store(out + at, f32x4.mul(Vector.cross(y, z), gain));
    v128.store(out + at, f32x4.mul(Vector.cross(z, x), gain), 16);
    v128.store(out + at, f32x4.mul(Vector.cross(x, y), gain), 32);
  }
}

/** Adds `weight` times a morph target to `bytes` of vertices, rounded up to a whole vector. */
export function addTarget(vertices: usize, target: usize, bytes: usize, weight: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(
      vertices + at,
      f32x4.add(v128.load(vertices + at), f32x4.mul(v128.load(target + at), f32x4.splat(weight))),
    );
  }
}

class Posed {
  /** Writes the vertex at `vertex` through a matrix, to two addresses in the output. */
  @inline static write(
    x: v128,
    y: v128,
    z: v128,
    origin: v128,
    vertex: usize,
    position: usize,
    normal: usize,
  ): void {
    Vector.store3(position, f32x4.add(Columns.timesPacked(x, y, z, vertex), origin));
    Vector.store3(normal, Columns.timesPacked(x, y, z, vertex + 12));
  }
}

// Most vertices have one influence or two. Their loops keep the run's matrices in registers.
function skinWithOne(run: Run, vertices: usize, matrices: usize, positions: usize, normals: usize): void {
  const matrix = matrices + load<usize>(run.matrices);
  const x = v128.load(matrix);
  const y = v128.load(matrix, 16);
  const z = v128.load(matrix, 32);
  const origin = v128.load(matrix, 48);
  const end = vertices + run.count * VERTEX_BYTES;
  let share = run.shares;
  do {
    const place = load<usize>(share);
    Posed.write(x, y, z, origin, vertices, positions + place, normals + place);
    share += 4;
    vertices += VERTEX_BYTES;
  } while (vertices < end);
}

function skinWithTwo(run: Run, vertices: usize, matrices: usize, positions: usize, normals: usize): void {
  const first = matrices + load<usize>(run.matrices);
  const second = matrices + load<usize>(run.matrices, 4);
  const x = v128.load(first);
  const y = v128.load(first, 16);
  const z = v128.load(first, 32);
  const origin = v128.load(first, 48);
  const xGap = f32x4.sub(v128.load(second), x);
  const yGap = f32x4.sub(v128.load(second, 16), y);
  const zGap = f32x4.sub(v128.load(second, 32), z);
  const originGap = f32x4.sub(v128.load(second, 48), origin);
  const end = vertices + run.count * VERTEX_BYTES;
  let share = run.shares;
  do {
    const place = load<usize>(share);
    const weight = v128.load32_splat(share, 4);
    Posed.write(
      f32x4.add(x, f32x4.mul(xGap, weight)),
      f32x4.add(y, f32x4.mul(yGap, weight)),
      f32x4.add(z, f32x4.mul(zGap, weight)),
      f32x4.add(origin, f32x4.mul(originGap, weight)),
      vertices,
      positions + place,
      normals + place,
    );
    share += 8;
    vertices += VERTEX_BYTES;
  } while (vertices < end);
}

function skinWithMany(run: Run, vertices: usize, matrices: usize, positions: usize, normals: usize): void {
  const first = matrices + load<usize>(run.matrices);
  const offsets = run.matrices;
  const shareBytes = run.influences << 2;
  const end = vertices + run.count * VERTEX_BYTES;
  let share = run.shares;
  do {
    let x = v128.load(first);
    let y = v128.load(first, 16);
    let z = v128.load(first, 32);
    let origin = v128.load(first, 48);
    for (let at: usize = 4; at < shareBytes; at += 4) {
      const matrix = matrices + load<usize>(offsets + at);
      const weight = v128.load32_splat(share + at);
      x = Bones.mix(x, v128.load(matrix), weight);
      y = Bones.mix(y, v128.load(matrix, 16), weight);
      z = Bones.mix(z, v128.load(matrix, 32), weight);
      origin = Bones.mix(origin, v128.load(matrix, 48), weight);
    }
    const place = load<usize>(share);
    Posed.write(x, y, z, origin, vertices, positions + place, normals + place);
    share += shareBytes;
    vertices += VERTEX_BYTES;
  } while (vertices < end);
}

/** Writes a run's normals anew, through matrices of their own. */
function turnNormals(run: Run, vertices: usize, matrices: usize, normals: usize): void {
  const shareBytes = run.influences << 2;
  const end = vertices + run.count * VERTEX_BYTES;
  for (let share = run.shares; vertices < end; share += shareBytes, vertices += VERTEX_BYTES) {
    let normal = f32x4.splat(0);
    for (let at: usize = 0; at < shareBytes; at += 4) {
      const matrix = matrices + load<usize>(run.matrices + at);
      const turned = Columns.timesPacked(
        v128.load(matrix),
        v128.load(matrix, 16),
        v128.load(matrix, 32),
        vertices + 12,
      );
      normal = at === 0 ? turned : Bones.mix(normal, turned, v128.load32_splat(share + at));
    }
    Vector.store3(normals + load<usize>(share), normal);
  }
}

/**
 * Skins the runs between two addresses, whose vertices follow each other from `vertices`.
 * `normalMatrices` is 0 if the skin matrices serve.
 */
export function skin(
  firstRun: usize,
  runsEnd: usize,
  vertices: usize,
  matrices: usize,
  normalMatrices: usize,
  positions: usize,
  normals: usize,
): void {
  for (let at = firstRun; at < runsEnd; ) {
    const run = changetype<Run>(at);
    if (run.influences === 1) {
      skinWithOne(run, vertices, matrices, positions, normals);
    } else if (run.influences === 2) {
      skinWithTwo(run, vertices, matrices, positions, normals);
    } else {
      skinWithMany(run, vertices, matrices, positions, normals);
    }
    if (normalMatrices !== 0) {
      turnNormals(run, vertices, normalMatrices, normals);
    }
    vertices += run.count * VERTEX_BYTES;
    at = run.end;
  }
}

/** Gives `count` packed normals the length 1, four at a time. There must be room for four more. */
export function normalize(normals: usize, count: i32): void {
  const end = normals + count * 12;
  do {
    const first = v128.load(normals);
    const second = v128.load(normals, 16);
    const third = v128.load(normals, 32);
    const early = f32x4.shuffle(first, second, 1, 2, 4, 5);
    const late = f32x4.shuffle(second, third, 2, 3, 5, 6);
    const x = f32x4.shuffle(first, late, 0, 3, 4, 6);
    const y = f32x4.shuffle(early, late, 0, 2, 5, 7);
    const z = f32x4.shuffle(early, third, 1, 3, 4, 7);
    const squares = f32x4.add(Bones.sum2(x, x, y, y), f32x4.mul(z, z));
    const gains = f32x4.div(f32x4.splat(1), f32x4.sqrt(f32x4.pmax(squares, f32x4.splat(1e-36))));
    v128.store(normals, f32x4.mul(first, f32x4.shuffle(gains, gains, 0, 0, 0, 1)));
    v128.store(normals, f32x4.mul(second, f32x4.shuffle(gains, gains, 1, 1, 2, 2)), 16);
    v128.store(normals, f32x4.mul(third, f32x4.shuffle(gains, gains, 2, 3, 3, 3)), 32);
    normals += 48;
  } while (normals < end);
}
