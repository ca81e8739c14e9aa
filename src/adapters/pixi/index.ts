/**
 * A player or a whole stage as a PixiJS object.
 * @module
 */

export type { HostSocket } from "../hosting/sockets.js";
export { CelSprite, type CelSpriteOptions } from "./cel-sprite.js";
export { CelStage, type CelStageOptions } from "./cel-stage.js";
