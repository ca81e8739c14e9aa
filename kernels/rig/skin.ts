import { Bones } from "./bones";
import { Columns } from "./matrices";
import { MATRIX_BYTES } from "./records";

// Most vertices have one influence or two, and those get loops of their own.
class One {}
class Two {}
class Many {}
/** Any number of influences, with matrices of their own for the normals. */
class Uneven {}

class Vector {
  /** The dot product of x, y and z, in every lane. The fourth lanes hold 0. */
  @inline static dot(first: v128, second: v128): v128 {
    const products = f32x4.mul(first, second);
    const pairs = f32x4.add(products, f32x4.shuffle(products, products, 2, 3, 0, 1));
    return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
  }

  @inline static length(vector: v128): v128 {
    return f32x4.sqrt(Vector.dot(vector, vector));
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
    for (let column: usize = 0; column < 48; column += 16) {
      const difference = f32x4.abs(
        f32x4.sub(v128.load(out + at + column), v128.load(matrices + at + column)),
      );
      isUneven = isUneven || v128.any_true(f32x4.gt(difference, f32x4.splat(abs(size) * 1e-4)));
    }
  }
  return isUneven;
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

function skinAll<Kind>(
  vertices: usize,
  count: i32,
  influences: usize,
  perVertex: i32,
  matrices: usize,
  normalMatrices: usize,
  positions: usize,
  normals: usize,
): void {
  const end = vertices + count * 24;
  do {
    const target = load<usize>(influences);
    const last =
      influences +
      4 +
      ((idof<Kind>() === idof<One>() ? 1 : idof<Kind>() === idof<Two>() ? 2 : perVertex) << 3);
    let matrix = matrices + load<usize>(influences, 4);
    let x = v128.load(matrix);
    let y = v128.load(matrix, 16);
    let z = v128.load(matrix, 32);
    let origin = v128.load(matrix, 48);
    if (idof<Kind>() === idof<Two>()) {
      matrix = matrices + load<usize>(influences, 12);
      const weight = v128.load32_splat(influences, 16);
      x = Bones.mix(x, v128.load(matrix), weight);
      y = Bones.mix(y, v128.load(matrix, 16), weight);
      z = Bones.mix(z, v128.load(matrix, 32), weight);
      origin = Bones.mix(origin, v128.load(matrix, 48), weight);
    } else if (idof<Kind>() !== idof<One>()) {
      let weight = v128.load32_splat(influences, 8);
      x = f32x4.mul(x, weight);
      y = f32x4.mul(y, weight);
      z = f32x4.mul(z, weight);
      origin = f32x4.mul(origin, weight);
      for (let at = influences + 12; at < last; at += 8) {
        matrix = matrices + load<usize>(at);
        weight = v128.load32_splat(at, 4);
        x = f32x4.add(x, f32x4.mul(v128.load(matrix), weight));
        y = f32x4.add(y, f32x4.mul(v128.load(matrix, 16), weight));
        z = f32x4.add(z, f32x4.mul(v128.load(matrix, 32), weight));
        origin = f32x4.add(origin, f32x4.mul(v128.load(matrix, 48), weight));
      }
    }
    Vector.store3(positions + target, f32x4.add(Columns.times(x, y, z, vertices, 4), origin));

    let normal = Columns.times(x, y, z, vertices + 12, 4);
    if (idof<Kind>() === idof<Uneven>()) {
      normal = f32x4.splat(0);
      for (let at = influences + 4; at < last; at += 8) {
        matrix = normalMatrices + load<usize>(at);
        const turned = Columns.times(
          v128.load(matrix),
          v128.load(matrix, 16),
          v128.load(matrix, 32),
          vertices + 12,
          4,
        );
        normal = f32x4.add(normal, f32x4.mul(turned, v128.load32_splat(at, 4)));
      }
    }
    Vector.store3(normals + target, normal);
    influences = last;
    vertices += 24;
  } while (vertices < end);
}

/**
 * Skins `count` vertices, at least one, that each have `perVertex` influences. A vertex is a position and a
 * normal, three numbers each. Its influences are its offset in the output, and then pairs of a matrix's offset and a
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
  if (normalMatrices !== 0) {
    skinAll<Uneven>(vertices, count, influences, perVertex, matrices, normalMatrices, positions, normals);
  } else if (perVertex === 1) {
    skinAll<One>(vertices, count, influences, 1, matrices, 0, positions, normals);
  } else if (perVertex === 2) {
    skinAll<Two>(vertices, count, influences, 2, matrices, 0, positions, normals);
  } else {
    skinAll<Many>(vertices, count, influences, perVertex, matrices, 0, positions, normals);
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
