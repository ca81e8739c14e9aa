/**
 * 3D skeletal animation: rigs, their players, constraints and crowds.
 * @module
 */

export type {
  BlendOptions as RigBlendOptions,
  PlayOptions as RigPlayOptions,
  QueueOptions as RigQueueOptions,
} from "../playback/cue.js";
export type { RigEvents } from "../time/events.js";
export type {
  BonePose,
  BonePoseOptions,
  FootPlacement,
  FootPlacementOptions,
  Ground,
  RigConstraint,
  RigIk,
  RigIkOptions,
  RigLookAt,
  RigLookAtOptions,
  RigRotation,
  RigTarget,
  RigVector,
} from "./constraints/options.js";
export { Crowd, type CrowdOptions } from "./crowd.js";
export type { HumanoidBones } from "./data/humanoid-map.js";
export type { RigMesh, RigSkin } from "./data/meshes.js";
export type { RigClip } from "./data/rig-clip.js";
export type { RigBone } from "./data/skeleton.js";
export type { BoneKey, RigClipSpec, RigEventSpec, RigSpec, RigTransform } from "./data/spec.js";
export type { SkinnedVertices } from "./kernel/skinner.js";
export type { RigBounds } from "./posed-meshes.js";
export type { BoneMatch } from "./retarget/transfer.js";
export { type AddClipsOptions, RigData, type RigSocketOptions } from "./rig-data.js";
export type { RigLayer, RigLayerOptions } from "./rig-layer.js";
export { RigPlayer, type RigPlayerOptions } from "./rig-player.js";
