// The game's vectors. They may change between poses, so each is checked whenever it is read.
import { refuse } from "../../base/arguments.js";
import { isUsable } from "../data/checks.js";
import type { Numbers } from "../data/spec.js";
import type { RigRotation, RigTarget, RigVector } from "./options.js";

/** What a target needs of a `RigPlayer`. */
interface Placed {
  readonly parent: object | undefined;
  placement(reader?: object): Numbers;
}

/** A vector or a quaternion as it was last read. */
export class Reading {
  x = 0;
  y = 0;
  z = 0;
  w = 0;

  /** `name` says in an error what it is. A quaternion has the `size` 4. */
  constructor(
    private readonly name: string,
    private readonly size: 3 | 4 = 3,
  ) {}

  /** Returns what it was given, or throws. */
  read<Given extends RigVector | RigRotation>(given: Given): Given {
    const { size } = this;
    const { length } = (given ?? {}) as Numbers;
    if (typeof given !== "object" || given === null || (typeof length === "number" && length !== size)) {
      refuse(this.name, size === 3 ? "[x, y, z] or { x, y, z }" : "[x, y, z, w] or { x, y, z, w }", given);
    }
    if (length === size) {
      const list = given as Numbers;
      this.set(list[0], list[1], list[2], size === 4 ? list[3] : 0);
    } else {
      const fields = given as Exclude<RigRotation, Numbers>;
      this.set(fields.x, fields.y, fields.z, size === 4 ? fields.w : 0);
    }
    return given;
  }

  /** Reads a player's origin too. `reader` is the constraint that asks. */
  readTarget(target: RigTarget, reader: object): RigTarget {
    if (isPlayer(target)) {
      const matrix = target.placement(reader);
      this.set(matrix[12], matrix[13], matrix[14], 0);
    } else {
      this.read(target as RigVector);
    }
    return target;
  }

  set(x: number, y: number, z: number, w: number): void {
    if (!(isUsable(x) && isUsable(y) && isUsable(z) && isUsable(w))) {
      const numbers = [x, y, z, w];
      const axis = numbers.findIndex((value) => !isUsable(value));
      refuse(`${this.name}'s ${"xyzw"[axis]}`, "a finite number within ±1e12", numbers[axis]);
    }
    if (this.size === 4 && x * x + y * y + z * z + w * w < 1e-18) {
      refuse(`${this.name}'s length`, "above 0, as in [0, 0, 0, 1] for no turn", 0);
    }
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
  }

  write(floats: Float32Array, at: number): void {
    floats[at] = this.x;
    floats[at + 1] = this.y;
    floats[at + 2] = this.z;
    floats[at + 3] = this.w;
  }

  /** Writes it as seen from the origin of a character's matrix. */
  writeFrom(matrix: Numbers, floats: Float32Array, at: number): void {
    floats[at] = this.x - matrix[12];
    floats[at + 1] = this.y - matrix[13];
    floats[at + 2] = this.z - matrix[14];
    floats[at + 3] = 0;
  }
}

function isPlayer(target: unknown): target is Placed {
  return typeof (target as Placed | undefined)?.placement === "function";
}

/** Whether a target is a player on a socket, whose place depends on a pose. */
export function isHeld(target: RigTarget | undefined): boolean {
  return isPlayer(target) && target.parent !== undefined;
}

export function writeVector(floats: Float32Array, at: number, vector: readonly number[]): void {
  floats[at] = vector[0];
  floats[at + 1] = vector[1];
  floats[at + 2] = vector[2];
  floats[at + 3] = 0;
}
