export type { RigEvents } from "../time/events.js";
export { Crowd, type CrowdOptions } from "./crowd.js";
export type { RigClip } from "./data/rig-clip.js";
export type { RigClipSpec, RigSpec, Transform } from "./data/spec.js";
export type { SkinnedMesh } from "./kernel/skinner.js";
export type { BlendOptions, RigPlayOptions } from "./play/recipe.js";
export type { LayerOptions, RigLayer } from "./play/rig-layer.js";
export { RigData } from "./rig-data.js";
export { type RigBounds, RigPlayer, type RigPlayerOptions } from "./rig-player.js";
