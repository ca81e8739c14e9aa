import { Matrix } from "../base/matrix.js";

import type { OwnClip } from "../compile/compiled-animation.js";
import type { DrawList } from "../draw/draw-list.js";
import { Entries } from "../playback/entries.js";
import {
  BASE,
  dropEndedCrossfade,
  holdsUntil,
  nowOf,
  PAUSED,
  type Playhead,
  positionAt,
  ROW_LENGTH,
  SINCE,
  SPEED,
  STILL_MARGIN,
  STOPPED,
  stillUntil,
} from "../playback/playhead.js";
import { PoseBlender } from "../pose/blend-poses.js";
import { Pose, type PosedLayer, placeLayers, UNPLACED } from "../pose/place-layers.js";
import { type LayerChoice, NO_CHOICE } from "../pose/sample-layer.js";
import type { LayerTable, MarkKind } from "../tables/layer-table.js";
import type { LayerTree } from "./layer-tree.js";
import { type Mark, skeletonOf } from "./skeletal.js";
import type { Sprite } from "./sprite.js";
import { findToWorld, LocalMatrix } from "./tree.js";

const NO_LAYERS: readonly never[] = [];

/** Finds sockets and boxes, for an evaluator that has just been given the sprite's parent. */
export interface MarkFinder {
  find(evaluator: Evaluator, sprite: Sprite, kind: MarkKind, name: string): Mark | undefined;
  /** Sets the evaluator's `socket`, and makes that the pose's parent. */
  enter(evaluator: Evaluator, socket: Mark): void;
}

/** Each is there once some data needs it. */
export const evaluation: { LayerTree?: typeof LayerTree; MarkFinder?: new () => MarkFinder } = {};

/** Whether the layers are all that a sprite shows, and none has a parent. */
function isFlat(sprite: Sprite, layers: readonly LayerTable[]): boolean {
  return skeletonOf(sprite) === undefined && layers.every(({ parent }) => parent === undefined);
}

/**
 * Takes a sprite from its playhead to the stage: find its clips and their times, sample, blend, and place.
 * Drawing, picking, bounds, sockets and boxes all go through it.
 */
export class Evaluator {
  readonly pose = new Pose();
  /** Left by `draw`: the latest time of the clock for which the items hold. */
  until = 0;
  /** Left by `draw`: the sprite's one layer, if that only flips and it loops forwards on its space's clock. */
  loop: LayerTable | undefined = undefined;
  loopChoice = NO_CHOICE;
  /** Left by `findSocket`: from the socket to the world, or to the screen. */
  readonly socket = new Matrix();
  private readonly offset = new LocalMatrix();
  private marks: MarkFinder | undefined = undefined;
  private tree: LayerTree | undefined = undefined;
  private entries: Entries<OwnClip> | undefined = undefined;
  private blender: PoseBlender | undefined = undefined;
  /** For a player's layer: its pose, and that at the start of its clips. */
  private upper: [PoseBlender, PoseBlender] | undefined = undefined;
  /** The latest time of the clock for which those layers stay as they are. */
  private layersHold = Infinity;

  /** It places sprites in the world, or with `isForScreen` on the screen, by their spaces as those were last updated. */
  constructor(private readonly isForScreen = false) {}

  /**
   * Writes a sprite's items into a list: from `first` if they are sure to fit in `room`, and else at its end.
   * Returns where they start, and leaves the list's `count` where they end.
   */
  draw(sprite: Sprite, list: DrawList, first = 0, room = -1): number {
    const { pose } = this;
    const { extras, numbers, row, schedule, clock, localClock } = sprite;
    const at = row * ROW_LENGTH;
    this.loop = undefined;
    if (extras === undefined) {
      const { animation } = schedule.firstClip;
      this.findSpace(sprite);
      pose.anchorX = animation.anchorX;
      pose.anchorY = animation.anchorY;
    } else if (!(extras.visible && this.findParent(sprite))) {
      this.until = Infinity;
      list.count = room < 0 ? list.count : first;
      return list.count;
    }
    let now = NaN;
    let localNow = NaN;
    let rate = 1;
    if (clock !== undefined) {
      now = clock.now;
      localNow = localClock === undefined ? now : localClock.at(now);
      rate = localClock === undefined ? 1 : localClock.rate;
    }
    const overrides = extras?.overrides;
    const flash = overrides?.showFlash(now) ? overrides.flash : undefined;
    const speed = numbers[at + SPEED];
    const elapsed = localNow - numbers[at + SINCE];
    let clip = schedule.steadyClip;
    const isLooping =
      clip !== undefined &&
      speed > 0 &&
      elapsed >= 0 &&
      !(sprite.flags & (STOPPED | PAUSED)) &&
      (extras?.crossfade ?? extras?.layers) === undefined;
    if (isLooping) {
      pose.time = numbers[at + BASE] + elapsed * speed;
      pose.still = Infinity;
    } else {
      clip = this.locate(sprite);
    }
    const { layers } = clip ?? this.blend(sprite);
    const choices = clip === undefined ? this.blender?.choices : overrides?.choicesFor(clip);
    let start = first;
    let held = isLooping ? Infinity : this.layersHold;
    if (clip === undefined ? isFlat(sprite, layers) : clip.isFlat) {
      if (layers.length <= room) {
        list.count = first;
      } else {
        start = list.count;
        list.reserve(start + layers.length);
      }
      placeLayers(layers, choices, numbers, at, pose, list);
    } else {
      const tree = this.placeTree(sprite, layers, choices, true);
      start = tree.draw(sprite, list, first, room);
      held = tree.until < held ? tree.until : held;
    }
    // In milliseconds of its local clock.
    let still = isLooping ? 0 : this.until - localNow;
    if (pose.still > STILL_MARGIN && speed > 0 && schedule.tick === 0) {
      still += (pose.still - STILL_MARGIN) / speed;
    }
    this.until = rate === 0 ? Infinity : rate === 1 ? now + still : now + still / rate;
    this.until = held < this.until ? held : this.until;
    if (flash !== undefined) {
      this.until = Math.min(this.until, flash.until(now));
    } else if (
      isLooping &&
      clip?.isFlat &&
      layers.length === 1 &&
      layers[0].onlyFlips &&
      localClock === sprite.space?.clock
    ) {
      this.loop = layers[0];
      this.loopChoice = choices === undefined ? NO_CHOICE : choices[0];
    }
    return start;
  }

  /** The layers that a sprite shows, bottom first, in its clip's space. The next query reuses them. */
  layersOf(sprite: Sprite): PosedLayer[] {
    const { pose } = this;
    pose.hasParent = false;
    pose.anchorX = 0;
    pose.anchorY = 0;
    this.describe(sprite, false);
    return pose.layers.slice(0, pose.count);
  }

  /** A socket or a box of the topmost layer that shows it, or else of the skeleton. The next query reuses it. */
  findMark(sprite: Sprite, kind: MarkKind, name: string): Mark | undefined {
    this.marks ??= evaluation.MarkFinder && new evaluation.MarkFinder();
    return this.findParent(sprite) ? this.marks?.find(this, sprite, kind, name) : undefined;
  }

  /** Sets `socket`. Returns false if no layer shows that socket now. */
  findSocket(sprite: Sprite, name: string): boolean {
    const found = this.findMark(sprite, "sockets", name);
    if (found !== undefined) {
      this.marks?.enter(this, found);
    }
    return found !== undefined;
  }

  /** Sets the pose's parent and anchor. False if the sprite is attached to a socket that does not show. */
  findParent(sprite: Sprite): boolean {
    const { pose } = this;
    const { extras, schedule } = sprite;
    const attachments = extras?.attachments;
    const parent = attachments?.parent;
    if (
      attachments &&
      parent &&
      !(parent.extras?.visible !== false && this.findSocket(parent, attachments.socket))
    ) {
      return false;
    }
    const own = extras?.anchor;
    const { animation } = schedule.firstClip;
    pose.hasParent = true;
    if (parent === undefined) {
      this.findSpace(sprite);
    }
    pose.anchorX = own === undefined ? animation.anchorX : own[0];
    pose.anchorY = own === undefined ? animation.anchorY : own[1];
    return true;
  }

  /** Sets the pose's parent, for a sprite that is not attached. */
  private findSpace({ space }: Sprite): void {
    const { pose } = this;
    pose.hasParent = space !== undefined && (this.isForScreen ? !space.isPlain : space.node !== undefined);
    if (space !== undefined && pose.hasParent) {
      pose.parent = this.isForScreen ? space.toScreen : this.socket;
      pose.parentAlpha = this.isForScreen ? space.alpha : findToWorld(space, this.socket, this.offset);
    }
  }

  /** Finds the one clip that a sprite shows, and sets the pose's time. Undefined if the mixer has to say what shows. */
  private locate(sprite: Sprite): OwnClip | undefined {
    const { pose } = this;
    const { schedule } = sprite;
    const now = nowOf(sprite);
    dropEndedCrossfade(sprite);
    pose.time = positionAt(sprite, now);
    const { direct } = schedule.locate(pose);
    this.until = stillUntil(sprite, now);
    const isCovered = this.isCovered(sprite);
    // Early in a span, the one before it may still be fading out.
    const mayFade = schedule.longestFade > 0 && pose.time < schedule.longestFade;
    return sprite.crossfade === undefined && !mayFade && !isCovered ? direct : undefined;
  }

  /** Whether any playhead that `addLayer` made shows sprite layers. It sets `layersHold`. */
  private isCovered({ extras }: Sprite): boolean {
    let isCovered = false;
    this.layersHold = Infinity;
    for (let index = 0; extras?.layers !== undefined && index < extras.layers.length; index++) {
      const layer = extras.layers[index];
      if (!(layer.flags & STOPPED) && layer.weight > 0) {
        this.entries ??= new Entries();
        this.entries.fill(layer);
        this.layersHold = Math.min(this.layersHold, holdsUntil(layer));
        for (let entry = 0; entry < this.entries.count; entry++) {
          isCovered ||= this.entries.list[entry].clip.layers.length > 0;
        }
      }
    }
    return isCovered;
  }

  /** Leaves its layers in the pose: where the sprite is with `isPlaced`, else in clip space. Returns the tree, if it is one. */
  describe(sprite: Sprite, isPlaced: boolean): LayerTree | undefined {
    const { pose } = this;
    const clip = this.locate(sprite);
    const blender = clip === undefined ? this.blend(sprite) : undefined;
    const { layers } = clip ?? (blender as PoseBlender);
    const choices = clip === undefined ? blender?.choices : sprite.extras?.overrides?.choicesFor(clip);
    const tree =
      (clip?.isFlat ?? isFlat(sprite, layers))
        ? undefined
        : this.placeTree(sprite, layers, choices, isPlaced);
    if (tree === undefined) {
      pose.count = 0;
      placeLayers(
        layers,
        choices,
        isPlaced ? sprite.numbers : UNPLACED,
        isPlaced ? sprite.row * ROW_LENGTH : 0,
        pose,
        undefined,
      );
    }
    for (let index = 0; blender !== undefined && index < pose.count; index++) {
      pose.layers[index].index = blender.order[pose.layers[index].index].index;
    }
    return tree;
  }

  private placeTree(
    sprite: Sprite,
    layers: readonly LayerTable[],
    choices: readonly LayerChoice[] | undefined,
    isPlaced: boolean,
  ): LayerTree {
    this.tree ??= new (evaluation.LayerTree as typeof LayerTree)(this.pose);
    this.tree.place(sprite, layers, choices, isPlaced);
    return this.tree;
  }

  /** Blends all the clips that the mixer gives for a sprite, and then those of its layers. */
  private blend(sprite: Sprite): PoseBlender {
    this.blender ??= new PoseBlender();
    const blender = this.mix(sprite, sprite, this.blender, 1);
    for (const layer of sprite.extras?.layers ?? NO_LAYERS) {
      if (!(layer.flags & STOPPED)) {
        this.upper ??= [new PoseBlender(), new PoseBlender()];
        const { settings, weight } = layer;
        const start =
          settings.isAdditive && !settings.fromRest ? this.mix(sprite, layer, this.upper[1], 0) : undefined;
        blender.cover(this.mix(sprite, layer, this.upper[0], 1), settings, weight, start);
      }
    }
    blender.finish();
    this.pose.still = 0;
    return blender;
  }

  /** Adds the clips of one playhead. With a `pace` of 0, each is at its start. */
  private mix({ extras }: Sprite, head: Playhead<OwnClip>, blender: PoseBlender, pace: number): PoseBlender {
    this.entries ??= new Entries();
    const { pose, entries } = this;
    entries.fill(head);
    blender.begin();
    for (let index = 0; index < entries.count; index++) {
      const { clip, time, weight } = entries.list[index];
      pose.time = time * pace;
      blender.add(clip.layers, extras?.overrides?.choicesFor(clip), pose, weight, entries.rankOf(index));
    }
    return blender;
  }
}
