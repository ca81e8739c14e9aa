/** One bone of a player's pose. */
export interface ShownBone {
  /** The bone's name. */
  readonly name: string;
  /** `[a, b, c, d, e, f]`, from the bone to clip space. */
  readonly matrix: readonly [number, number, number, number, number, number];
}

/** A slot that shows a picture. One of a nested skeleton is named after the slot that holds it: "weapon/barrel". */
export interface ShownSlot {
  /** The slot's name. */
  readonly name: string;
  /** The name of what it shows. */
  readonly attachment: string;
  /** `x, y` in clip space: for each vertex of a mesh, or for a picture's untrimmed corners, clockwise from its top-left. */
  readonly vertices: readonly number[];
}
