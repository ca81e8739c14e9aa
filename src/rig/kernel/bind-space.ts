// A skin matrix is a bone's world matrix times its inverse bind matrix, which is two products for each bone. But with
// each local transform L rewritten as parentBind × L × inverseBind, the hierarchy's own products are the skin matrices.
// That is again a translation, a rotation and a scale, now about the bone's place in the bind pose, and it blends in
// just the same way. It takes even scales, since an uneven one does not commute with a rotation.
import { mat4, quat, vec3 } from "gl-matrix";
import { type Property, Track } from "../data/track.js";
import { compose, identity } from "../data/transforms.js";
import type { RigData } from "../rig-data.js";

/** A bone's bind pose, from its own space to that of its vertices. */
interface Bind {
  /** The skin matrix that it belongs to, or -1 for a bone that stays in its own space. */
  readonly index: number;
  readonly matrix: number[];
  readonly rotation: number[];
  readonly inverseRotation: number[];
  readonly scale: number;
}

const UNBOUND: Bind = {
  index: -1,
  matrix: identity(),
  rotation: [0, 0, 0, 1],
  inverseRotation: [0, 0, 0, 1],
  scale: 1,
};
/** The share by which rounding may have made an even scale uneven, or sheared it. */
const EVEN = 4e-6;
/** A bone hands the rounding errors of its bind pose on to its children, so its scale and its place are bounded. */
const MOST_SCALE = 1e4;
const MOST_DISTANCE = 1e4;
/** Two rotations whose dot product is smaller than this are half a turn apart, but for rounding. */
const HALF_TURN = 1e-5;

/** A rig's transforms, rewritten so that one product for each bone gives its skin matrix. */
export class BindSpace {
  private readonly binds: Bind[];
  private readonly parentBinds: Bind[];

  constructor({ bones, palette }: RigData) {
    this.binds = bones.map(() => UNBOUND);
    palette.bones.forEach((bone, index) => {
      if (this.binds[bone] === UNBOUND && isEven(bones[bone].scale)) {
        this.binds[bone] = bindOf(palette.inverseBinds[index], index);
      }
    });
    this.parentBinds = bones.map(({ parent }) => this.of(parent));
  }

  /** A slot of morph weights, and -1, have none. */
  of(slot: number): Bind {
    return this.binds[slot] ?? UNBOUND;
  }

  /** The matrix that takes a slot's translations here. */
  outerMatrix(slot: number): readonly number[] {
    return (this.parentBinds[slot] ?? UNBOUND).matrix;
  }

  /** Rewrites a value in place. A tangent is a difference of values. */
  convert(slot: number, property: Property, value: number[], isTangent = false): number[] {
    const own = this.of(slot);
    const outer = this.parentBinds[slot] ?? UNBOUND;
    if (property === "rotation") {
      quat.multiply(value, quat.multiply(value, outer.rotation, value), own.inverseRotation);
    } else if (property === "scale") {
      vec3.scale(value, value, outer.scale / own.scale);
    } else {
      const { matrix } = outer;
      const [x, y, z] = value;
      for (let axis = 0; axis < 3; axis++) {
        value[axis] =
          matrix[axis] * x +
          matrix[4 + axis] * y +
          matrix[8 + axis] * z +
          (isTangent ? 0 : matrix[12 + axis]);
      }
    }
    return value;
  }

  /** Gives undefined if one of them scales a bone unevenly. */
  convertTracks(tracks: readonly Track[]): Track[] | undefined {
    const fits = ({ slot, property, values }: Track): boolean =>
      property !== "scale" ||
      this.of(slot) === UNBOUND ||
      values.every((_, at) => at % 4 > 0 || isEven(values, at));
    return tracks.every(fits) ? tracks.map((track) => this.convertTrack(splitHalfTurns(track))) : undefined;
  }

  private convertTrack({ slot, property, interpolation, times, values }: Track): Track {
    const converted = new Float32Array(values.length);
    const value = [0, 0, 0, 0];
    for (let at = 0; at < values.length; at += 4) {
      for (let axis = 0; axis < 4; axis++) {
        value[axis] = values[at + axis];
      }
      converted.set(this.convert(slot, property, value, interpolation === "cubic" && at % 12 !== 4), at);
    }
    return new Track(slot, property, interpolation, times, converted);
  }
}

/** Puts a key between any two that are half a turn apart. Once they are converted, rounding would choose the way round. */
function splitHalfTurns(track: Track): Track {
  const { slot, property, interpolation, times, values } = track;
  const rotationAt = (key: number): Float32Array => values.subarray(key * 4, key * 4 + 4);
  const endsHalfTurn = (time: number, key: number): boolean =>
    time > times[key - 1] && Math.abs(quat.dot(rotationAt(key - 1), rotationAt(key))) < HALF_TURN;
  if (property !== "rotation" || interpolation !== "linear" || !times.some(endsHalfTurn)) {
    return track;
  }
  const [splitTimes, splitValues]: number[][] = [[], []];
  times.forEach((time, key) => {
    if (endsHalfTurn(time, key)) {
      const middle = (times[key - 1] + time) / 2;
      splitTimes.push(middle);
      splitValues.push(...track.valueAt(middle, []));
    }
    splitTimes.push(time);
    splitValues.push(...rotationAt(key));
  });
  return new Track(
    slot,
    property,
    interpolation,
    new Float64Array(splitTimes),
    new Float32Array(splitValues),
  );
}

function isEven(scales: ArrayLike<number>, at = 0): boolean {
  const x = scales[at];
  return Math.max(Math.abs(scales[at + 1] - x), Math.abs(scales[at + 2] - x)) <= EVEN * Math.abs(x);
}

/** A matrix that is more than a translation, a rotation and an even scale leaves its bone in its own space. */
function bindOf(inverseBind: ArrayLike<number>, index: number): Bind {
  const given = [...(mat4.invert([], Array.from(inverseBind)) ?? [])];
  const translation = given.slice(12, 15);
  const scale = Math.sqrt(given[0] ** 2 + given[1] ** 2 + given[2] ** 2) * Math.sign(mat4.determinant(given));
  const size = Math.abs(scale);
  if (
    !(
      size < MOST_SCALE &&
      size > 1 / MOST_SCALE &&
      translation.every((part) => Math.abs(part) < MOST_DISTANCE)
    )
  ) {
    return UNBOUND;
  }
  const axes = [0, 1, 2, 4, 5, 6, 8, 9, 10];
  const rotation = [
    ...quat.normalize(
      [],
      quat.fromMat3(
        [],
        axes.map((at) => given[at] / scale),
      ),
    ),
  ];
  const matrix = compose({ translation, rotation, scale: [scale, scale, scale] });
  return axes.every((at) => Math.abs(matrix[at] - given[at]) <= EVEN * size)
    ? { index, matrix, rotation, inverseRotation: [...quat.conjugate([], rotation)], scale }
    : UNBOUND;
}
