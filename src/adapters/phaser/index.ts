/**
 * A player or a whole stage as a Phaser game object.
 * @module
 */

export type { HostSocket } from "../hosting/sockets.js";
export { CelSprite } from "./cel-sprite.js";
export { CelStage } from "./cel-stage.js";
