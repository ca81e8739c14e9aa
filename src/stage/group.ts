import { assignGiven, finite, knownOptions } from "../base/arguments.js";
import type { Point } from "../base/geometry.js";
import { FixedVersions, PlayableData } from "../model/playable-data.js";
import type { Course } from "../paths/course.js";
import { Container } from "./container.js";
import { ordering } from "./draw-order.js";
import { Player } from "./player.js";
import type { PlayerOptions } from "./player-options.js";
import { reparent } from "./reparent.js";
import { retimeSubtree } from "./retiming.js";
import type { Scene } from "./scene.js";
import { Space } from "./space.js";
import { subtreeOf } from "./tree.js";
import { TreeOrder } from "./tree-order.js";

/** Each option is also a property of the group, and can be set later. */
export interface GroupOptions
  extends Pick<PlayerOptions, "x" | "y" | "rotation" | "scaleX" | "scaleY" | "alpha" | "z" | "visible"> {
  /** Among its members of equal `z`, draws the one with the greater `y` on top. Default false. */
  readonly sortByY?: boolean;
  /** The share of the camera's scrolling that it follows. 0 ignores the camera altogether, as for a HUD. Default 1. */
  readonly parallax?: number;
  /** Multiplies the pace of all that it holds. 0 or more. Default 1. */
  readonly speed?: number;
}

const OPTIONS = [
  "x",
  "y",
  "rotation",
  "scaleX",
  "scaleY",
  "alpha",
  "z",
  "visible",
  "sortByY",
  "parallax",
  "speed",
];

/** What every group's node shows. Nothing can reach it to edit it. */
let noClips: PlayableData | undefined;

/**
 * Players and other groups that move, fade, sort and pause as one. The places of its members are within it.
 *
 * @example
 * const hud = stage.add(new Group({ parallax: 0, z: 1 }));
 * hud.add(new Player(hearts, { x: 8, y: 8 }));
 */
export class Group extends Container {
  /** @internal */
  readonly space: Space<Player>;
  /** It holds the group's row, so that a group is placed, sorted and timed as a player is. */
  /** @internal */
  readonly node: Player;

  /** It is empty, and shows nothing until it is added to a stage. */
  constructor(options: GroupOptions = {}) {
    super();
    knownOptions(options, OPTIONS);
    ordering.TreeOrder = TreeOrder;
    noClips ??= new PlayableData(new FixedVersions());
    this.node = new Player(noClips);
    this.space = new Space(this.node, () => retimeSubtree(this.node), this);
    Object.assign(this.node.ownExtras, { contents: this.space, clocks: this.space.clocks });
    assignGiven<Group>(this, options);
  }

  /** Pixels, within what holds it. Default 0. */
  get x(): number {
    return this.node.x;
  }

  set x(x: number) {
    this.node.x = x;
    this.scene?.noteGroup(this.node.row);
  }

  /** Pixels down. Default 0. */
  get y(): number {
    return this.node.y;
  }

  set y(y: number) {
    this.node.y = y;
    this.scene?.noteGroup(this.node.row);
  }

  /** Degrees clockwise about its `x, y`. Default 0. */
  get rotation(): number {
    return this.node.rotation;
  }

  set rotation(rotation: number) {
    this.node.rotation = rotation;
    this.scene?.noteGroup(this.node.row);
  }

  /** About its `x, y`; a negative scale flips. Default 1. */
  get scaleX(): number {
    return this.node.scaleX;
  }

  set scaleX(scaleX: number) {
    this.node.scaleX = scaleX;
    this.scene?.noteGroup(this.node.row);
  }

  /** Like `scaleX`. Default 1. */
  get scaleY(): number {
    return this.node.scaleY;
  }

  set scaleY(scaleY: number) {
    this.node.scaleY = scaleY;
    this.scene?.noteGroup(this.node.row);
  }

  /** Multiplies the opacity of each picture in it. It is kept within 0..1. Default 1. */
  get alpha(): number {
    return this.node.alpha;
  }

  set alpha(alpha: number) {
    this.node.alpha = alpha;
    this.scene?.noteGroup(this.node.row);
  }

  /** Its members are drawn together, where a player with this `z` would be. Default 0. */
  get z(): number {
    return this.node.z;
  }

  set z(z: number) {
    this.node.z = z;
  }

  /** What a hidden group holds is neither drawn nor hit, but its time and its events go on. Default true. */
  get visible(): boolean {
    return this.node.visible;
  }

  set visible(visible: boolean) {
    this.node.visible = visible;
    this.scene?.noteGroup(this.node.row);
  }

  /**
   * The share of the camera's scrolling that it follows, times that of the groups above it: 0.5 for far hills.
   * At 0 it ignores the camera's zoom, rotation and shake too, so its pixels are the screen's. Default 1.
   */
  get parallax(): number {
    return this.space.parallax;
  }

  set parallax(parallax: number) {
    this.space.parallax = finite(parallax, "parallax");
    this.scene?.noteGroup(this.node.row);
  }

  /** The players and groups that were added to it, in that order. */
  get children(): readonly (Player | Group)[] {
    return [...this.space.members].map((member) => (member.extras?.contents?.owner as Group) ?? member);
  }

  /** Leaves its stage, and disposes of all that it holds. */
  dispose(): void {
    reparent<Player>(this.node, undefined, undefined);
    for (const member of subtreeOf(this.node).reverse()) {
      member.dispose();
    }
  }

  /** @internal */
  get scene(): Scene<Player> | undefined {
    return this.node.clock;
  }

  /**
   * So that a mover that chases it knows its space.
   * @internal
   */
  get course(): Course {
    return this.node.course;
  }

  /** @internal */
  placeInWorld(): Point {
    return this.node.placeInWorld();
  }
}
