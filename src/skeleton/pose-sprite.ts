import { Matrix } from "../base/matrix.js";
import type { OwnClip } from "../compile/compiled-animation.js";
import { Entries } from "../playback/entries.js";
import type { LayerSettings } from "../playback/layer-options.js";
import { STOPPED } from "../playback/playhead.js";
import type { AimTarget } from "../stage/aims.js";
import { Evaluator } from "../stage/evaluator.js";
import type { Group } from "../stage/group.js";
import type { Hosting } from "../stage/host-object.js";
import type { PoseLayer, SkeletalSprite } from "../stage/skeletal.js";
import type { Sprite } from "../stage/sprite.js";
import { LocalMatrix } from "../stage/tree.js";
import { type Aim, IkAim, type LookAtAim, pointOf } from "./aims.js";
import type { Changes } from "./changes.js";
import type { PlayerSprings } from "./physics.js";
import { type Poser, timeInPass } from "./poser.js";
import type { Binding } from "./tables/binding.js";
import { Block } from "./tables/block.js";

// How the kernel applies a clip.
const OVERRIDE = 0;
const ADD_FROM_START = 1;
const ADD_FROM_SETUP = 2;

const NOWHERE = { a: 0, b: 0, c: 0, d: 0, e: NaN, f: NaN };

/** The row of a target that is a player or a group, whose `x, y` are within what holds it. */
function spriteOf(target: AimTarget): Sprite | undefined {
  if (!("placeInWorld" in target)) {
    return undefined;
  }
  return "schedule" in target ? (target as unknown as Sprite) : (target as Group).node;
}

/** Gives the kernel what the mixer says of a sprite and of its layers, and then its aims. */
export class SpritePoser {
  /** As in `Skeletal`. */
  isMoving = false;
  until = Infinity;
  private readonly entries = new Entries<OwnClip>();
  /** By the bones and the weights, since a crowd's layers are alike. */
  private readonly masks = new Map<string, Block>();
  private readonly masksOfLayers = new WeakMap<LayerSettings<string>, Block>();
  private readonly evaluator = new Evaluator();
  private readonly toWorld = new LocalMatrix();
  private readonly anchor = new Matrix();
  private readonly inHost = new Matrix();

  constructor(private readonly poser: Poser) {}

  pose(sprite: SkeletalSprite, binding: Binding): void {
    const { poser, entries } = this;
    const { extras } = sprite;
    const changes = extras?.skeleton as Changes | undefined;
    const aims = changes?.aims;
    let toWorld: Matrix | undefined;
    if (changes !== undefined && changes.aims.length > 0 && !changes.isFindingTargets) {
      // These may pose what the targets and the sprite are attached to, which may have the same skeleton.
      this.findTargets(changes);
      toWorld = this.findPlacement(sprite as Sprite);
    }
    poser.arena.sweep();
    entries.fill(sprite);
    const lead = entries.count === 1 ? 0 : this.findLead();
    const { clip, time } = entries.list[lead];
    const { timeline } = clip.source.spec;
    this.isMoving = entries.count > 1 || (timeline !== undefined && timeline.duration > 0);
    this.until = Infinity;
    poser.begin(binding, entries.count === 1 ? timeline : undefined, time, clip.length);
    if (entries.count > 1) {
      poser.timeline = timeline;
      this.addEntries(lead, OVERRIDE, 1, undefined);
    }
    for (let index = 0; extras?.layers !== undefined && index < extras.layers.length; index++) {
      this.addLayer(extras.layers[index]);
    }
    if (extras?.springs !== undefined) {
      (extras.springs as PlayerSprings).load();
      this.until = extras.springs.until;
    }
    poser.arena.space.kernel.solve(poser.address, Number(toWorld !== undefined));
    if (aims !== undefined && toWorld !== undefined) {
      // A target may move while the clock stands still.
      this.until = -Infinity;
      for (const aim of aims) {
        this.applyAim(aim, toWorld);
      }
    }
  }

  private findLead(): number {
    const { entries } = this;
    let lead = 0;
    for (let index = 0, highest = 0; index < entries.count; index++) {
      const rank = entries.rankOf(index);
      lead = rank >= highest ? index : lead;
      highest = Math.max(highest, rank);
    }
    return lead;
  }

  private addEntries(lead: number, mode: number, weight: number, mask: Block | undefined): void {
    const { entries } = this;
    const { arena, table, address } = this.poser;
    for (let index = 0, total = 0; index < entries.count; index++) {
      const { clip, time, weight: share } = entries.list[index];
      const { timeline } = clip.source.spec;
      const block = timeline === undefined ? 0 : arena.addressOf(table.clip(timeline));
      const within = timeline === undefined ? 0 : timeInPass(timeline, time, clip.length);
      // Blending each into the mean of those before gives every clip its share.
      total += share;
      arena.space.kernel.addClip(address, block, within, mode, share / total, Number(index === lead));
    }
    const masked = mask === undefined ? 0 : arena.addressOf(mask);
    arena.space.kernel.applyLayer(address, weight, masked);
  }

  private addLayer(layer: PoseLayer): void {
    const { settings, weight } = layer;
    if (!(layer.flags & STOPPED) && weight > 0) {
      const mode = settings.isAdditive ? (settings.fromRest ? ADD_FROM_SETUP : ADD_FROM_START) : OVERRIDE;
      this.entries.fill(layer);
      this.addEntries(this.findLead(), mode, weight, this.maskOf(settings));
    }
  }

  private maskOf(settings: LayerSettings<string>): Block | undefined {
    const { mask: given } = settings;
    let mask = given && this.masksOfLayers.get(settings);
    if (given !== undefined && mask === undefined) {
      const { index, layout } = this.poser.table;
      const key = JSON.stringify([...given]);
      const weights: number[] = [];
      index.bones.forEach(({ name }, bone) => {
        weights[bone] = given.get(name) ?? weights[index.parents[bone]] ?? 0;
      });
      mask = this.masks.get(key) ?? new Block(new Int32Array(layout.maskOf(weights).buffer));
      // Those that layers still use live on in the other map.
      if (this.masks.size >= 64) this.masks.clear();
      this.masks.set(key, mask);
      this.masksOfLayers.set(settings, mask);
    }
    return mask;
  }

  private findTargets(changes: Changes): void {
    changes.isFindingTargets = true;
    try {
      for (const aim of changes.aims) {
        const { target } = aim;
        // Reading a player's place brings it up to date.
        const point = pointOf(target);
        aim.x = point.x;
        aim.y = point.y;
        const sprite = spriteOf(target);
        if (sprite !== undefined) {
          const { a, b, c, d, e, f } = this.findPlacement(sprite) ?? NOWHERE;
          aim.x = e - a * this.anchor.e - c * this.anchor.f;
          aim.y = f - b * this.anchor.e - d * this.anchor.f;
        }
      }
    } finally {
      changes.isFindingTargets = false;
    }
  }

  /** From clip space to the world. Undefined while it is attached to a socket that does not show. */
  private findPlacement(sprite: Sprite): Matrix | undefined {
    const { toWorld, anchor } = this;
    // What it is attached to may have aims too, and come here in the middle of this.
    const evaluator = sprite.extras?.attachments?.parent === undefined ? this.evaluator : new Evaluator();
    const { pose } = evaluator;
    if (!evaluator.findParent(sprite)) {
      return undefined;
    }
    anchor.e = -pose.anchorX;
    anchor.f = -pose.anchorY;
    toWorld.setProduct(toWorld.read(sprite), anchor);
    if (pose.hasParent) {
      toWorld.setProduct(pose.parent, toWorld);
    }
    // In a host, the world is the space of its object's `x, y`.
    const host = (sprite.clock as Hosting | undefined)?.hostOf?.(sprite);
    if (host !== undefined) {
      host.findPlacement(this.inHost);
      toWorld.setProduct(this.inHost, toWorld);
    }
    return toWorld;
  }

  /** An aim has no effect if an edit has taken its bone, its target is not finite, or the sprite is flattened. */
  private applyAim(aim: Aim, { a, b, c, d, e, f }: Matrix): void {
    const { arena, table, address } = this.poser;
    const bone = table.index.boneNumbers.get(aim.bone);
    const x = (d * (aim.x - e) - c * (aim.y - f)) / (a * d - b * c);
    const y = (a * (aim.y - f) - b * (aim.x - e)) / (a * d - b * c);
    if (bone === undefined || aim.weight === 0 || !(Math.abs(x) + Math.abs(y) < 1e15)) {
      return;
    }
    if (!(aim instanceof IkAim)) {
      const { angle, limit } = aim as LookAtAim;
      arena.space.kernel.look(address, bone, angle, x, y, limit, aim.weight);
    } else if (aim.bonesThatCanTurn(table.index, bone, aim.chain).length === aim.chain) {
      arena.space.kernel.reach(address, bone, Number(aim.tip), aim.chain, x, y, aim.bend, aim.weight);
    }
  }
}
