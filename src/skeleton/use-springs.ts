import { skeletonFeatures } from "./features.js";
import { Physics, PlayerSprings } from "./physics.js";
import { PhysicsTable } from "./physics-table.js";

/**
 * Lets skeletons have physics constraints.
 * @internal
 */
export function useSprings(): void {
  skeletonFeatures.springs = (poser, timelines, pose, hasSprings) => {
    if (!poser.table.index.constraints.some(({ type }) => type === "physics")) {
      return undefined;
    }
    const physics = new Physics(new PhysicsTable(poser, timelines), pose, hasSprings);
    return (sprite) => new PlayerSprings(sprite, physics);
  };
}
