import { CelworkError, grouped } from "../../base/errors.js";
import type { Scope } from "../../model/scope.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";

const TOTALS = {
  attachments: "attachments",
  geometry: "triangles and influences on vertices, counting linked meshes",
  updates: "for constraints × bones",
  parts: "bones, slots and constraints",
  keys: "keys",
  segments: "segments",
  deforms: "for deform keys × influences",
  orders: "for draw order keys × slots",
};

export type Total = keyof typeof TOTALS;

/** Adds up what is limited for all skeletons and clips of some data together. */
export class Budget {
  private readonly totals = new Map<Total, number>();

  fits(total: Total, count: number): boolean {
    return (this.totals.get(total) ?? 0) + count <= SKELETON_LIMITS[total];
  }

  /** Throws once the total is past its limit. */
  add(total: Total, count: number, scope: Scope): void {
    const sum = (this.totals.get(total) ?? 0) + count;
    this.totals.set(total, sum);
    checkTotal(total, sum, scope);
  }
}

export function checkTotal(total: Total, count: number, scope: Scope, holder = "the data has"): void {
  if (count > SKELETON_LIMITS[total]) {
    const reason = `${holder} more than the limit of ${grouped(SKELETON_LIMITS[total])} ${TOTALS[total]}`;
    throw new CelworkError("limit-exceeded", reason, { place: scope.place });
  }
}
