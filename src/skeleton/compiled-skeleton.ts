import { knownOptions, refuse } from "../base/arguments.js";
import type { Matrix } from "../base/matrix.js";
import type { DrawList } from "../draw/draw-list.js";
import type { ReadyAnimation } from "../model/ready-animation.js";
import type { SkeletonSpec } from "../model/skeleton-spec.js";
import type { Extent } from "../model/stored-tables.js";
import type { TimelineSpec } from "../model/timeline-spec.js";
import { type LayerChoice, NO_CHOICE } from "../pose/sample-layer.js";
import type { Ik, IkOptions, LookAt, LookAtOptions } from "../stage/aims.js";
import type { LayerOverride, Overrides } from "../stage/overrides.js";
import type { ShownBone, ShownSlot } from "../stage/shown-skeleton.js";
import type { Mark, Skeletal, SkeletalParts, SkeletalSprite } from "../stage/skeletal.js";
import type { Springs } from "../stage/springs.js";
import type { MarkKind } from "../tables/layer-table.js";
import { type Aim, IkAim, LookAtAim } from "./aims.js";
import { reachInBone } from "./attachment-reach.js";
import { Changes, findSwap } from "./changes.js";
import { SlotDrawer } from "./draw-slots.js";
import { skeletonFeatures } from "./features.js";
import { changesOf } from "./jumps.js";
import { NestedSkeletons } from "./nested.js";
import type { PlayerSprings, SprungSprite } from "./physics.js";
import { SpritePoser } from "./pose-sprite.js";
import { Poser } from "./poser.js";
import { describeBones, describeSlots, findMark, markNamesOf } from "./queries.js";
import { Binding } from "./tables/binding.js";
import { DEFAULT_SKIN } from "./tables/skeleton-index.js";
import { SkeletonTable } from "./tables/skeleton-table.js";

/** Bindings of skins that are kept for other players. Those in use live on with their players. */
const MOST_KEPT = 256;

/** The skeleton of one version of some data, as the stage uses it. */
export class CompiledSkeleton implements Skeletal {
  private readonly poser: Poser;
  private readonly spritePoser: SpritePoser;
  private readonly nested: NestedSkeletons;
  private readonly drawer: SlotDrawer;
  private readonly mostNestedItems: number;
  private readonly bindings = new Map<string, Binding>();
  private readonly timelines: readonly TimelineSpec[];
  private readonly makeSprings: ((sprite: SprungSprite) => Springs) | undefined;
  /** By the number of additive layers. */
  private readonly extents: Extent<number | null>[];
  /** These two are of the latest `listItems`. */
  private itemCount = 0;
  private choices: readonly LayerChoice[] | undefined = undefined;

  private constructor(source: ReadyAnimation, before: CompiledSkeleton | undefined) {
    const earlier = before?.poser.table;
    const spec = source.spec.skeleton as SkeletonSpec;
    this.timelines = source.spec.clips.flatMap(({ timeline }) => timeline ?? []);
    const current = new Set(this.timelines);
    for (const timeline of before?.timelines ?? []) {
      if (!current.has(timeline)) earlier?.forget(timeline);
    }
    const isKept =
      earlier?.index.spec === spec &&
      earlier.library === source.library &&
      earlier.layout.suits(this.timelines);
    this.poser = new Poser(isKept ? earlier : new SkeletonTable(spec, this.timelines, source));
    this.spritePoser = new SpritePoser(this.poser);
    this.nested = new NestedSkeletons(source);
    this.drawer = new SlotDrawer(this.nested);
    this.mostNestedItems = this.nested.mostItemsIn(this.poser.table);
    this.extents = [...(source.extents ?? [])];
    this.makeSprings = skeletonFeatures.springs?.(
      this.poser,
      this.timelines,
      (sprite) => this.pose(sprite),
      (sprite) => this.bindingOf(sprite).hasSprings,
    );
  }

  static of(source: ReadyAnimation, earlier: object | undefined): CompiledSkeleton {
    return new CompiledSkeleton(source, earlier as CompiledSkeleton | undefined);
  }

  springsFor(sprite: SprungSprite): Springs | undefined {
    return this.makeSprings?.(sprite);
  }

  pose(sprite: SkeletalSprite): void {
    (sprite.extras?.springs as PlayerSprings | undefined)?.prepare();
    this.spritePoser.pose(sprite, this.bindingOf(sprite));
  }

  get isMoving(): boolean {
    return this.spritePoser.isMoving || this.drawer.hasNested;
  }

  get until(): number {
    return this.spritePoser.until;
  }

  findMark(kind: MarkKind, name: string, mark: Mark, overrides?: Overrides): boolean {
    return findMark(this.poser, kind, name, mark, this.nested, overrides?.choicesFor(this.poser.slots));
  }

  listItems({ extras }: SkeletalSprite, matrix: Matrix, alpha: number): number {
    const { poser } = this;
    const overrides = extras?.overrides;
    const choices = overrides?.choicesFor(poser.slots);
    const first = choices?.[0] ?? NO_CHOICE;
    // The kernel applies a tint that is all that the player changes.
    const onlyTints = overrides === undefined || (overrides.isUniform && first.recoloring === undefined);
    this.choices = onlyTints ? undefined : choices;
    this.drawer.isSolid = overrides !== undefined && overrides.coloring.flash >>> 24 === 255;
    this.itemCount = poser.listItems(matrix, onlyTints ? first.tint : NO_CHOICE.tint, alpha, false);
    return this.itemCount + this.mostNestedItems;
  }

  draw(list: DrawList): void {
    this.drawer.hasNested = false;
    this.drawer.draw(this.poser, this.itemCount, this.choices, NO_CHOICE, list);
  }

  describe(sprite: SkeletalSprite): { bones: ShownBone[]; slots: ShownSlot[] } {
    const { poser } = this;
    const choices = sprite.extras?.overrides?.choicesFor(poser.slots);
    const shows = (slot: number): boolean =>
      sprite.extras?.visible !== false && choices?.[slot].visible !== false;
    this.pose(sprite);
    return { bones: describeBones(poser), slots: describeSlots(poser, this.nested, shows) };
  }

  namesOf(kind: MarkKind): string[] {
    return markNamesOf(this.nested.source.spec, kind);
  }

  reachOf(sprite: SkeletalSprite, margin: number): number {
    const { extras } = sprite;
    const { table } = this.poser;
    const additive = extras?.layers?.filter(({ settings }) => settings.isAdditive).length ?? 0;
    const { radius, scale, reshaped } = this.extentWith(additive);
    for (const aim of this.aimsOf(extras)) {
      const bone = table.index.boneNumbers.get(aim.bone) ?? -1;
      const turned = aim instanceof IkAim ? aim.bonesThatCanTurn(table.index, bone, aim.chain) : [bone];
      if (turned.some((each) => reshaped.includes(each))) return Infinity;
    }
    const isSwapped = (extras?.skeleton as Changes | undefined)?.swaps !== undefined;
    const borrowed = isSwapped
      ? this.bindingOf(sprite).shown.filter((shown) => shown && shown.record < 0)
      : [];
    const own = borrowed.reduce((most, shown) => Math.max(most, shown ? reachInBone(shown) : 0), margin);
    return (radius ?? Infinity) + (own > 0 ? (scale ?? Infinity) * own : 0);
  }

  extentWith(additive: number): Extent<number | null> {
    this.extents[additive] ??= skeletonFeatures.extentOf(
      this.poser.table,
      this.timelines,
      additive,
      this.nested,
    );
    return this.extents[additive];
  }

  readonly changesOf = changesOf;

  aimsOf(parts: SkeletalParts | undefined): readonly Aim[] {
    return (parts?.skeleton as Changes | undefined)?.aims ?? [];
  }

  hasSlot(name: string): boolean {
    return this.poser.table.index.slotNumbers.has(name);
  }

  checkBone(name: string): void {
    this.poser.table.index.checkedBone(name);
  }

  skinOf(parts: SkeletalParts | undefined): string | readonly string[] {
    const { index } = this.poser.table;
    const { wears = [] } = index.spec;
    return (
      (parts?.skeleton as Changes | undefined)?.skinIn(index) ??
      (wears.length > 1 ? wears : (wears[0] ?? DEFAULT_SKIN))
    );
  }

  wear(parts: SkeletalParts, skin: string | readonly string[] | undefined): void {
    Changes.of(parts).wear(skin, this.poser.table.index);
  }

  override(
    parts: SkeletalParts,
    slot: string,
    override: LayerOverride | null,
    setRest: (rest: LayerOverride | null) => void,
  ): void {
    if (override !== null) {
      knownOptions(override, ["attachment", "from", "visible", "tint", "frame", "cell"]);
    }
    const { attachment, from, ...rest } = override ?? { attachment: null };
    if (from !== undefined && typeof attachment !== "string") {
      refuse('the attachment to take "from" other data', "a name", attachment);
    }
    const swap =
      attachment === undefined || attachment === null
        ? undefined
        : findSwap(this.poser.table.index, slot, attachment, from);
    setRest(override && rest);
    if (attachment !== undefined) {
      Changes.of(parts).swap(slot, swap);
    }
  }

  addIk(sprite: SkeletalSprite, parts: SkeletalParts, options: IkOptions): Ik {
    return addAim(parts, new IkAim(sprite, Changes.of(parts), options, this.poser.table.index));
  }

  addLookAt(sprite: SkeletalSprite, parts: SkeletalParts, options: LookAtOptions): LookAt {
    return addAim(parts, new LookAtAim(sprite, Changes.of(parts), options, this.poser.table.index));
  }

  private bindingOf({ extras }: SkeletalSprite): Binding {
    const { table, ownBinding } = this.poser;
    const changes = extras?.skeleton as Changes | undefined;
    if (changes === undefined || changes.binding?.table === table) {
      return changes?.binding ?? ownBinding;
    }
    const skins = [this.skinOf(extras)].flat();
    const swaps = [...(changes.swaps ?? [])];
    const key = swaps.every(([, shown]) => typeof shown === "string")
      ? JSON.stringify([skins, swaps])
      : undefined;
    changes.binding = (key && this.bindings.get(key)) || new Binding(table, skins, changes.swaps);
    if (this.bindings.size >= MOST_KEPT) this.bindings.clear();
    if (key !== undefined) this.bindings.set(key, changes.binding);
    return changes.binding;
  }
}

function addAim<Added extends Aim>(parts: SkeletalParts, aim: Added): Added {
  const changes = Changes.of(parts);
  changes.aims = [...changes.aims, aim];
  return aim;
}
