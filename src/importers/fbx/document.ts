import {
  cleanFBXName,
  type FBXNode,
  findChildByName,
  getNodeArray,
} from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { Numbers } from "../../rig/data/spec.js";

// An FBX file is a tree of records, each with a name, some values and some children.

/** What a whole file may come to, each with its words for a message. `docs/reference/limits.md` lists them. */
const TOTALS = {
  values: [12_000_000, "values outside of arrays, where a record counts as four"],
  arrayBytes: [LIMITS.fileBytes, "bytes of unpacked arrays"],
  links: [10_000_000, "uses of connections between objects"],
  corners: [12_000_000, "corners of polygons"],
  /** Splitting a polygon of n corners can take n² steps. */
  polygonWork: [400_000_000, "pairs of corners within concave polygons"],
  meshNumbers: [2 ** 27, "numbers in weights and morph targets"],
  keys: [30_000_000, "keys, once its curves are sampled"],
} as const;

/** A record takes about as much memory as this many values. */
export const RECORD_COST = 4;

/** Counts work before it is done, since a small file can unpack to much, or use one object many times. */
export class Budget {
  private readonly totals = Object.fromEntries(
    Object.entries(TOTALS).map(([kind, [most]]) => [kind, { left: most as number }]),
  );

  spend(kind: keyof typeof TOTALS, amount: number): void {
    const total = this.totals[kind];
    total.left -= amount;
    if (!(total.left >= 0)) {
      const [most, what] = TOTALS[kind];
      throw new CelworkError("limit-exceeded", `an FBX file may have at most ${grouped(most)} ${what}`);
    }
  }
}

/** In 6.1 these are plain lists, which would take an object for each number. */
export const LIST =
  /^(Vertices|PolygonVertexIndex|Edges|Normals|UV|Colors|Materials|Smoothing|TextureId|Indexes|Weights|\w+Index)$/;

export function checkDepth(depth: number): void {
  if (depth >= LIMITS.depth) {
    throw new CelworkError("limit-exceeded", `an FBX file's records may nest at most ${LIMITS.depth} deep`);
  }
}

/** `version` is as files write it: 7400 is 7.4. */
export function checkVersion(version: number): void {
  if (version < 6100 || version >= 8000) {
    const name = `${Math.floor(version / 1000)}.${Math.floor(version / 100) % 10}`;
    const reason = `this is FBX ${name}, which is too ${version < 6100 ? "old" : "new"}: Celwork reads 6.1 and 7.x; export it again as FBX 2013 to 2020, or convert it with Autodesk's FBX Converter`;
    throw new CelworkError("unsupported-format", reason);
  }
}

const NONE = new Float64Array(0);

/** The numbers of a record's child. Empty if it has none. */
export function numbersOf(record: FBXNode | undefined, child: string): Numbers {
  return getNodeArray(record && findChildByName(record, child)) ?? NONE;
}

/** The text of a record's child, or "". */
export function textOf(record: FBXNode | undefined, child: string): string {
  return textAt(record && findChildByName(record, child), 0);
}

/** An object's name, without its class. */
export function nameOf(object: FBXNode): string {
  return cleanFBXName(textAt(object, 1));
}

/** An object's subclass, such as "Mesh", "LimbNode" or "Cluster". */
export function kindOf(object: FBXNode): string {
  return textAt(object, 2);
}

function textAt(record: FBXNode | undefined, index: number): string {
  const value = record?.properties[index]?.value;
  return typeof value === "string" ? value : "";
}
