import { Bones } from "./bones";
import { Columns } from "./matrices";
import { MATRIX_BYTES } from "./records";

class Even {}
class Uneven {}

class Vector {
  /** The dot product of x, y and z, in every lane. The fourth lanes hold 0. */
  @inline static dot(first: v128, second: v128): v128 {
    const products = f32x4.mul(first, second);
    const pairs = f32x4.add(products, f32x4.shuffle(products, products, 2, 3, 0, 1));
    return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
  }

  @inline static cross(first: v128, second: v128): v128 {
    const turned = Bones.difference2(first, Vector.rolled(second), Vector.rolled(first), second);
    return Vector.rolled(turned);
  }

  @inline static rolled(vector: v128): v128 {
    return f32x4.shuffle(vector, vector, 1, 2, 0, 3);
  }

  @inline static store3(at: usize, vector: v128): void {
    v128.store64_lane(at, vector, 0);
    v128.store32_lane(at + 8, vector, 2);
  }
}

/**
 * Writes the matrix that turns normals for each skin matrix: its inverse transposed, scaled to the same volume.
 * Returns whether any differs from its skin matrix, which happens only under uneven scale.
 */
export function makeNormalMatrices(matrices: usize, count: i32, out: usize): bool {
  let isUneven = false;
  for (let at: usize = 0; at < <usize>count * MATRIX_BYTES; at += MATRIX_BYTES) {
    const x = v128.load(matrices + at);
    const y = v128.load(matrices + at, 16);
    const z = v128.load(matrices + at, 32);
    const volume = f32x4.extract_lane(Vector.dot(x, Vector.cross(y, z)), 0);
    const size = Mathf.cbrt(volume);
    // A flattened bone has no inverse, but its surface still has a direction.
    const gain = f32x4.splat(abs(size) > 1e-12 ? (volume > 0 ? 1 : -1) / abs(size) : 1);
    v128.store(out + at, f32x4.mul(Vector.cross(y, z), gain));
    v128.store(out + at, f32x4.mul(Vector.cross(z, x), gain), 16);
    v128.store(out + at, f32x4.mul(Vector.cross(x, y), gain), 32);
    for (let column: usize = 0; column < 48; column += 16) {
      const difference = f32x4.abs(
        f32x4.sub(v128.load(out + at + column), v128.load(matrices + at + column)),
      );
      isUneven = isUneven || v128.any_true(f32x4.gt(difference, f32x4.splat(abs(size) * 1e-4)));
    }
  }
  return isUneven;
}

/** Adds `weight` times a morph target to `bytes` of vertices. */
export function addTarget(vertices: usize, target: usize, bytes: usize, weight: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(
      vertices + at,
      f32x4.add(v128.load(vertices + at), f32x4.mul(v128.load(target + at), f32x4.splat(weight))),
    );
  }
}

function skinAll<Scaling>(
  vertices: usize,
  count: i32,
  influences: usize,
  perVertex: i32,
  matrices: usize,
  normalMatrices: usize,
  positions: usize,
  normals: usize,
): void {
  const end = vertices + (count << 5);
  do {
    const target = load<usize>(influences);
    const last = influences + 4 + (perVertex << 3);
    let matrix = matrices + load<usize>(influences, 4);
    let weight = v128.load32_splat(influences, 8);
    let x = f32x4.mul(v128.load(matrix), weight);
    let y = f32x4.mul(v128.load(matrix, 16), weight);
    let z = f32x4.mul(v128.load(matrix, 32), weight);
    let origin = f32x4.mul(v128.load(matrix, 48), weight);
    for (let at = influences + 12; at < last; at += 8) {
      matrix = matrices + load<usize>(at);
      weight = v128.load32_splat(at, 4);
      x = f32x4.add(x, f32x4.mul(v128.load(matrix), weight));
      y = f32x4.add(y, f32x4.mul(v128.load(matrix, 16), weight));
      z = f32x4.add(z, f32x4.mul(v128.load(matrix, 32), weight));
      origin = f32x4.add(origin, f32x4.mul(v128.load(matrix, 48), weight));
    }
    Vector.store3(positions + target, f32x4.add(Columns.times(x, y, z, vertices, 4), origin));

    let normal = Columns.times(x, y, z, vertices + 16, 4);
    if (idof<Scaling>() === idof<Uneven>()) {
      normal = f32x4.splat(0);
      for (let at = influences + 4; at < last; at += 8) {
        matrix = normalMatrices + load<usize>(at);
        const turned = Columns.times(
          v128.load(matrix),
          v128.load(matrix, 16),
          v128.load(matrix, 32),
          vertices + 16,
          4,
        );
        normal = f32x4.add(normal, f32x4.mul(turned, v128.load32_splat(at, 4)));
      }
    }
    const length = f32x4.sqrt(f32x4.pmax(Vector.dot(normal, normal), f32x4.splat(1e-36)));
    Vector.store3(normals + target, f32x4.div(normal, length));
    influences = last;
    vertices += 32;
  } while (vertices < end);
}

/**
 * Skins `count` vertices, at least one, that each have `perVertex` influences. A vertex is a position and a
 * normal, a vector each. Its influences are its offset in the output, and then pairs of a matrix's offset and a
 * weight. `normalMatrices` is 0 if the skin matrices serve.
 */
export function skin(
  vertices: usize,
  count: i32,
  influences: usize,
  perVertex: i32,
  matrices: usize,
  normalMatrices: usize,
  positions: usize,
  normals: usize,
): void {
  if (normalMatrices === 0) {
    skinAll<Even>(vertices, count, influences, perVertex, matrices, 0, positions, normals);
  } else {
    skinAll<Uneven>(vertices, count, influences, perVertex, matrices, normalMatrices, positions, normals);
  }
}
