import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { EPSILON } from "../../time/cursor.js";
import { checkParents } from "../layer-parents.js";
import { type ResolvedAnimation, resolveAnimation } from "../resolve-animation.js";
import { Scope } from "../scope.js";
import type { CheckedSkeleton } from "../skeleton-support.js";
import type { ClipSpec, FrameSpec, LayerSpec } from "../spec.js";
import type { ListChanges } from "./list-changes.js";
import { Multimap } from "./multimap.js";
import type { Contents } from "./version.js";

/**
 * Checks an edit by loading an excerpt: a small animation made of the parts that changed, and of those that share a
 * name with them. So the rules are the loader's alone, and this only keeps track of which parts mention each name.
 */
export class Excerpts {
  /** By `name:` for a name or an alias, and by `next:`. */
  readonly clips = new Multimap<ClipSpec>();
  /** The layers of a clip by their names. They pass from each version of the clip to the next. */
  private readonly layers = new WeakMap<ClipSpec, Multimap<LayerSpec>>();
  /** How each image and sprite is used. A user that cuts a part from it depends on its size. */
  private readonly uses = new Multimap<"whole" | "cut">();
  /** The clips that are known to take time. */
  private readonly timed = new WeakSet<ClipSpec>();
  private readonly skeleton: CheckedSkeleton | undefined;
  /** The number of layers that have a parent. */
  private children = 0;
  /** The clips in which this edit has changed the name or the parent of a layer. */
  private readonly relinked = new Set<ClipSpec>();
  // These two only grow, so they are at least the true totals.
  private steps: number;
  private pixels: number;

  /** `resolved` is what `contents` come to. */
  constructor(
    public contents: Contents,
    resolved: ResolvedAnimation,
    private readonly lists: ListChanges,
  ) {
    this.steps = resolved.steps;
    this.skeleton = resolved.skeleton;
    this.pixels = [...new Set(resolved.bitmaps.values())].reduce((sum, each) => sum + each.heldPixels, 0);
    for (const sprite of contents.sprites.map.values()) {
      this.fileUse(sprite, true, 1);
    }
    for (const clip of contents.fields.clips) {
      this.changeClip(undefined, clip);
    }
    this.noteTimed(contents.fields.clips, resolved);
    this.relinked.clear();
  }

  /**
   * Whether new contents with the same skeleton are sure to load. `names` are those of the images and sprites that may have changed.
   * After a no, only loading all of them can tell, and this object is of no further use.
   */
  passes(contents: Contents, names: readonly string[]): boolean {
    const before = this.contents;
    this.contents = contents;
    const changes = this.lists.between(before.fields.clips, contents.fields.clips);
    const parts = new Map(changes.flatMap(([old, clip]) => this.changeClip(old, clip)));
    const clipNames = changes.flat().flatMap(namesOf);
    this.addNeighbours(parts, clipNames);
    for (const name of names) {
      this.fileUse(before.sprites.get(name), true, -1);
      this.fileUse(contents.sprites.get(name), true, 1);
      this.pixels += contents.bitmaps.get(name)?.heldPixels ?? 0;
    }
    const excerpt = this.load([...parts.values()], names);
    if (
      excerpt === undefined ||
      !this.parentsPass() ||
      names.some((name) => this.affectsUsers(name, before))
    ) {
      return false;
    }
    this.noteTimed([...parts.keys()], excerpt);
    this.steps += excerpt.steps;
    return this.steps <= LIMITS.totalSteps && this.pixels <= LIMITS.totalPixels;
  }

  /** Files the change, and gives the new clip with its excerpt. */
  private changeClip(old: ClipSpec | undefined, clip: ClipSpec | undefined): [ClipSpec, ClipSpec][] {
    this.fileClip(old, -1);
    this.fileClip(clip, 1);
    const byName = (old && this.layers.get(old)) ?? new Multimap<LayerSpec>();
    const changes = this.lists.between(old?.layers, clip?.layers);
    const fresh = new Map(changes.flatMap(([oldLayer, layer]) => this.changeLayer(oldLayer, layer, byName)));
    if (clip === undefined) {
      return [];
    }
    this.layers.set(clip, byName);
    if (changes.some(([was, is]) => was?.name !== is?.name || was?.parent !== is?.parent)) {
      this.relinked.add(clip);
    }
    // Every layer bears on when a clip ends. Else the first stands for those that are unchanged.
    const endsAlike = old?.next === clip.next && old?.duration === clip.duration;
    const namesakes = [...fresh.keys()].flatMap(({ name = "" }) => byName.membersOf(name));
    const layers = new Set([
      ...clip.layers.slice(0, endsAlike ? 1 : undefined),
      ...fresh.keys(),
      ...namesakes,
    ]);
    return [[clip, { ...clip, layers: [...layers].map((layer) => excerptOf(layer, fresh.get(layer))) }]];
  }

  /** Files the change, and gives the new layer with those of its frames that need checking. */
  private changeLayer(
    old: LayerSpec | undefined,
    layer: LayerSpec | undefined,
    byName: Multimap<LayerSpec>,
  ): [LayerSpec, FrameSpec[]][] {
    this.children += Number(layer?.parent !== undefined) - Number(old?.parent !== undefined);
    if (old?.name !== undefined) {
      byName.file(old.name, old, -1);
    }
    if (layer?.name !== undefined) {
      byName.file(layer.name, layer, 1);
    }
    // The cells are counted in the first frame, and are cut from every frame.
    const hasSameCells = old?.cells === layer?.cells && (!old?.cells || old.frames[0] === layer?.frames[0]);
    const changes = hasSameCells
      ? this.lists.between(old?.frames, layer?.frames)
      : [...this.lists.between(old?.frames, []), ...this.lists.between([], layer?.frames)];
    for (const [oldFrame, frame] of changes) {
      this.fileUse(oldFrame, old?.cells !== undefined, -1);
      this.fileUse(frame, layer?.cells !== undefined, 1);
    }
    return layer ? [[layer, changes.flatMap(([, frame]) => frame ?? [])]] : [];
  }

  /** Excerpts leave parents out, since any layer of the clip may be one. */
  private parentsPass(): boolean {
    const scope = Scope.root();
    for (const { layers } of this.children > 0 ? this.relinked : []) {
      checkParents(layers, this.skeleton?.bones, scope);
    }
    this.relinked.clear();
    return scope.isSound;
  }

  /** Adds the outlines of the clips that have these names, of one that leads to each, and of where all of them lead. */
  private addNeighbours(parts: Map<ClipSpec, ClipSpec>, names: readonly string[]): void {
    const add = (clip: ClipSpec | undefined, next?: string): void => {
      if (clip !== undefined && !parts.has(clip)) {
        const outline = { name: clip.name, aliases: clip.aliases, heading: clip.heading, layers: [] };
        parts.set(clip, {
          ...outline,
          ...(this.timed.has(clip) ? { duration: 1, next } : { next: clip.next }),
        });
      }
    };
    for (const name of names) {
      add(this.clips.get(`next:${name}`)?.keys().next().value, name);
    }
    for (const namesake of names.flatMap((name) => this.clips.membersOf(`name:${name}`))) {
      add(namesake);
    }
    // The loop also meets what it adds.
    for (const { next } of parts.values()) {
      for (const follower of next === undefined ? [] : this.clips.membersOf(`name:${next}`)) {
        add(follower);
      }
    }
  }

  /** Loads some clips and sprites with what they show. The images' settings are left out: their schema checks them. */
  private load(clips: ClipSpec[], spriteNames: readonly string[]): ResolvedAnimation | undefined {
    const { contents } = this;
    const frames = clips.flatMap(({ layers }) => layers.flatMap((layer) => layer.frames));
    const sprites = contents.sprites.pick([...spriteNames, ...frames.map(({ sprite }) => sprite)]);
    const bitmaps = contents.bitmaps.pick([...frames, ...sprites.values()].map(({ image }) => image));
    const images = Object.fromEntries([...bitmaps.keys()].map((name) => [name, name]));
    const spec = { ...contents.fields, images, sprites: Object.fromEntries(sprites), clips };
    try {
      return resolveAnimation(spec, bitmaps, Scope.root(), undefined, contents.easings, this.skeleton);
    } catch (error) {
      if (error instanceof CelworkError) {
        return undefined;
      }
      throw error;
    }
  }

  /** Whether a change of the image or the sprite bears on parts that the excerpt may lack. */
  private affectsUsers(name: string, before: Contents): boolean {
    const [oldBitmap, bitmap] = [before, this.contents].map(({ bitmaps }) => bitmaps.get(name));
    const [oldSprite, sprite] = [before, this.contents].map(({ sprites }) => sprites.get(name));
    const isResized = oldBitmap?.width !== bitmap?.width || oldBitmap?.height !== bitmap?.height;
    const affects = (picture: string, remains: unknown): boolean =>
      this.uses.membersOf(picture).some((use) => use === "cut" || !remains) ||
      (!remains && this.skeleton?.pictures.has(picture) === true);
    return (
      (isResized && affects(`image:${name}`, bitmap)) ||
      (oldSprite !== sprite && affects(`sprite:${name}`, sprite))
    );
  }

  private noteTimed(specs: readonly ClipSpec[], { clips }: ResolvedAnimation): void {
    for (const spec of specs.filter((_, index) => clips[index].length >= EPSILON)) {
      this.timed.add(spec);
    }
  }

  private fileClip(clip: ClipSpec | undefined, times: number): void {
    if (clip === undefined) {
      return;
    }
    for (const name of namesOf(clip)) {
      this.clips.file(`name:${name}`, clip, times);
    }
    if (clip.next !== undefined) {
      this.clips.file(`next:${clip.next}`, clip, times);
    }
  }

  private fileUse(user: FrameSpec | undefined, isCut: boolean, times: number): void {
    if (user !== undefined) {
      const picture = user.sprite === undefined ? `image:${user.image}` : `sprite:${user.sprite}`;
      this.uses.file(picture, isCut || user.rect ? "cut" : "whole", times);
    }
  }
}

function namesOf(clip: ClipSpec | undefined): string[] {
  return clip ? [clip.name, ...(clip.aliases ?? [])] : [];
}

/** Two frames imply a play list. Besides those, only the frames in its order and the fresh ones can matter. */
function excerptOf(layer: LayerSpec, fresh: readonly FrameSpec[] = []): LayerSpec {
  const leading = (layer.playlist?.order ?? []).reduce((most, frame) => Math.max(most, frame + 1), 2);
  const isWhole = layer.frames.length <= leading + fresh.length;
  const frames = isWhole ? layer.frames : [...layer.frames.slice(0, leading), ...fresh];
  return { ...layer, parent: undefined, frames };
}
