// What "celwork" and "celwork/runtime" both export.
export type { Blend } from "../base/color.js";
export { CelworkError, type ErrorCode, type Fault } from "../base/errors.js";
export type { Point, Rect } from "../base/geometry.js";
export type { RgbaImage } from "../base/rgba-image.js";
export type { Damage } from "../draw/damage.js";
export type { HitOptions } from "../draw/hit-test.js";
export type { DrawOptions, Renderer } from "../draw/renderer.js";
export { Actor } from "../entities/actor.js";
export { Entity } from "../entities/entity.js";
export type { EntityEvents, EntityState } from "../entities/entity-events.js";
export type { Explanation, MachineEvent } from "../machine/events.js";
export {
  type InputOptions,
  type MachineOptions,
  type MachinePlayer,
  StateMachine,
  type TriggerOptions,
} from "../machine/state-machine.js";
export type {
  BlendSpaceSpec,
  ConditionSpec,
  MachineLayerSpec,
  MachineSpec,
  StateSpec,
  TransitionSpec,
} from "../model/machine-spec.js";
export { type AnimationNames, PlayableData } from "../model/playable-data.js";
export type { Motion, MotionState } from "../paths/motion.js";
export type { PathPoint } from "../paths/outline.js";
export { Path } from "../paths/path.js";
export type { Ellipse, PathOptions } from "../paths/path-arguments.js";
export type { BlendOptions, PlayOptions, QueueOptions } from "../playback/cue.js";
export type { LayerOptions } from "../playback/layer-options.js";
export type { PlayState } from "../playback/playback.js";
export type { Ik, IkOptions, LookAt, LookAtOptions } from "../stage/aims.js";
export type { Camera } from "../stage/camera.js";
export type { CameraFollowOptions } from "../stage/camera-follower.js";
export type { Palette } from "../stage/coloring.js";
export type { Container, SpawnOptions } from "../stage/container.js";
export { Group, type GroupOptions } from "../stage/group.js";
export type { Socket, StageBox } from "../stage/marks.js";
export type { OverlapEvent } from "../stage/overlap/overlap-event.js";
export type { LayerOverride } from "../stage/overrides.js";
export { Player } from "../stage/player.js";
export type { PlayerLayer } from "../stage/player-layer.js";
export type { FollowOptions, PlayerDrawOptions, PlayerOptions } from "../stage/player-options.js";
export type { ShakeOptions } from "../stage/shake.js";
export type { Showing, ShownLayer } from "../stage/showing.js";
export type { ShownBone, ShownSlot } from "../stage/shown-skeleton.js";
export { Stage, type StageOptions } from "../stage/stage.js";
export type { ChaseOptions, FleeOptions } from "../steering/goals.js";
export { Mover, type MoverOptions } from "../steering/mover.js";
export type { Json, PlayerEvents } from "../time/events.js";
export type { Direction } from "../time/passes.js";
