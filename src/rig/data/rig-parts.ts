import type { HumanoidBones } from "./humanoid-map.js";
import type { Palette, RigMesh, RigSkin } from "./meshes.js";
import type { RigClip } from "./rig-clip.js";
import type { Skeleton } from "./skeleton.js";

/** A `RigData`, as the code that it calls itself sees it. */
export interface RigParts {
  readonly skeleton: Skeleton;
  readonly skins: readonly RigSkin[];
  readonly meshes: readonly RigMesh[];
  readonly palette: Palette;
  readonly clips: readonly RigClip[];
  readonly givenHumanoid: HumanoidBones;
}
