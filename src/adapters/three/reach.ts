import { Matrix4 } from "three";
import { BonePoseConstraint } from "../../rig/constraints/bone-pose.js";
import { FootPlacementConstraint } from "../../rig/constraints/foot-placement.js";
import type { Track } from "../../rig/data/track.js";
import type { RigData } from "../../rig/rig-data.js";
import type { RigPlayer } from "../../rig/rig-player.js";
import { type ModelBounds, stretchOf } from "./model-bounds.js";

/** The extremes that a slot takes at rest or in any clip. */
interface Extremes {
  translation: number;
  leastScale: number;
  mostScale: number;
}

/**
 * How far a vertex can be from a character's origin, from the keys of the rig's clips alone. It allows for any turn
 * of any bone, and a mix of clips lies between their extremes, so it holds for blends, layers and aims with no posing.
 */
export class Reach {
  private extremes: Extremes[] | undefined = undefined;
  /** By the number of additive layers. */
  private readonly radii: number[] = [];

  constructor(
    private readonly rig: RigData,
    private readonly bounds: ModelBounds,
  ) {}

  /** In the character's own units. `Infinity` if the game can put its bones anywhere. */
  of(player: RigPlayer): number {
    const { layers, constraints } = player;
    let additions = 0;
    for (let index = 0; index < layers.length; index++) {
      additions += Number(layers[index].isAdditive);
    }
    this.radii[additions] ??= this.measure(additions);
    // Playing in place gives the root a part of one of its translations, and the rest of another.
    let radius = this.radii[additions] * (player.rootMotion ? 2 : 1);
    for (let index = 0; index < constraints.length; index++) {
      const constraint = constraints[index];
      if (constraint instanceof FootPlacementConstraint) {
        // The hips and a foot may each move by a foot's length, and by a share of a leg's.
        radius *= 3 + 2 * constraint.reach;
      } else if (
        constraint instanceof BonePoseConstraint &&
        (constraint.translation ?? constraint.scale) !== undefined
      ) {
        return Infinity;
      }
    }
    return player.parent === undefined ? radius : Infinity;
  }

  /** An additive layer adds the difference of two translations, and multiplies by the ratio of two scales. */
  private measure(additions: number): number {
    const { skeleton, bones, palette } = this.rig;
    this.extremes ??= extremesOf(this.rig);
    const lengths = this.extremes.map(({ translation }) => translation * (1 + 2 * additions));
    const [distances, scales]: number[][] = [[], []];
    for (const bone of skeleton.order) {
      const { parent } = bones[bone];
      const { leastScale, mostScale } = this.extremes[bone];
      distances[bone] = (distances[parent] ?? 0) + (scales[parent] ?? 1) * lengths[bone];
      scales[bone] = (scales[parent] ?? 1) * mostScale * (mostScale / leastScale) ** additions;
    }
    const morphWeight = lengths.slice(bones.length).reduce((most, length) => Math.max(most, length), 1);
    let farthest = 0;
    for (const { matrix, center, radius, morphMargin } of this.bounds.spheres) {
      const toBone = new Matrix4().fromArray(palette.inverseBinds[matrix]);
      const around = (radius + morphMargin * morphWeight) * stretchOf(toBone.elements, 0);
      const bone = palette.bones[matrix];
      const far = distances[bone] + scales[bone] * (center.clone().applyMatrix4(toBone).length() + around);
      farthest = Math.max(farthest, far);
    }
    return Number.isNaN(farthest) ? Infinity : farthest;
  }
}

function extremesOf({ skeleton, clips }: RigData): Extremes[] {
  const all = skeleton.slots.map(({ translation, scale }) => ({
    translation: Math.hypot(...translation),
    leastScale: Math.min(...scale.map(Math.abs)),
    mostScale: Math.max(...scale.map(Math.abs)),
  }));
  for (const track of clips
    .flatMap(({ tracks }) => tracks)
    .filter(({ property }) => property !== "rotation")) {
    const extremes = all[track.slot];
    forEachControlPoint(track, (x, y, z) => {
      if (track.property === "translation") {
        extremes.translation = Math.max(extremes.translation, Math.hypot(x, y, z));
      } else {
        extremes.leastScale = Math.min(extremes.leastScale, Math.abs(x), Math.abs(y), Math.abs(z));
        extremes.mostScale = Math.max(extremes.mostScale, Math.abs(x), Math.abs(y), Math.abs(z));
      }
    });
  }
  return all;
}

/** A track stays within its keys, and a cubic one within those and its Bézier handles. */
function forEachControlPoint(
  { times, values, interpolation }: Track,
  visit: (x: number, y: number, z: number) => void,
): void {
  const isCubic = interpolation === "cubic";
  for (let key = 0; key < times.length; key++) {
    const at = isCubic ? key * 12 + 4 : key * 4;
    visit(values[at], values[at + 1], values[at + 2]);
    for (const side of isCubic ? [-1, 1] : []) {
      // Tangents are in units a second, and a handle lies a third of the way to the next key.
      const seconds = ((times[key + side] ?? times[key]) - times[key]) / 3000;
      const [x, y, z] = [0, 1, 2].map((axis) => values[at + axis] + values[at + side * 4 + axis] * seconds);
      visit(x, y, z);
    }
  }
}
