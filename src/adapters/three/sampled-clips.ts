import { Matrix4, Vector3 } from "three";
import { REST, type RigClip } from "../../rig/data/rig-clip.js";
import type { RigData } from "../../rig/rig-data.js";
import { FloatTexture, SAFE_SIZE } from "./float-texture.js";
import { type ModelBounds, stretchOf } from "./model-bounds.js";
import { type Sample, sampleClip } from "./sample-clip.js";

/** 32 MiB in all, of which one clip may take a quarter. */
const MOST_TEXELS = SAFE_SIZE * 1024;
const MOST_CLIP_TEXELS = MOST_TEXELS / 4;
/** The steps of `sampleClip` in one update, which take a few milliseconds. A longer clip takes several updates. */
const STEPS_PER_UPDATE = 256;

export interface SampledClip {
  readonly tracks: RigClip["tracks"];
  readonly root: number;
  /** Its first texel. */
  address: number;
  /** How many poses it has: 0 while it is being sampled, and if there is no room for it. */
  count: number;
  /** How far its vertices get from the character's origin. */
  radius: number;
  /** Whether it has been asked for since the latest sweep. */
  isUsed: boolean;
}

/**
 * The poses of the clips that a crowd plays, in one texture. A clip of `count` poses starts with `count` texels, of
 * which the nth has the progress at pose n and at the next, 1 over their difference, and the pose from which to search
 * for a progress of n / count. Then come the poses: three rows of each skin matrix, and the morph weights.
 */
export class SampledClips {
  readonly texture = new FloatTexture();
  /** The texels of one pose. */
  readonly stride: number;
  /** In the order of their addresses. */
  private all: SampledClip[] = [];
  private byTracks = new Map<RigClip["tracks"], SampledClip[]>();
  private used = 0;
  private stepsLeft = 0;
  private pending: { clip: SampledClip; duration: number; steps: ReturnType<typeof sampleClip> } | undefined;

  /** `notePose` is shown the skin matrices of each sample. */
  constructor(
    private readonly rig: RigData,
    private readonly bounds: ModelBounds,
    private readonly notePose: (skinMatrices: Float32Array) => void,
  ) {
    this.stride = rig.matrixCount * 3 + Math.ceil(rig.morphCount / 4);
  }

  /** Whether a clip that `find` did not give may be ready at a later update. */
  get isBusy(): boolean {
    return this.pending !== undefined;
  }

  startUpdate(): void {
    this.stepsLeft = STEPS_PER_UPDATE;
    this.work();
  }

  /** A clip's samples, if they are ready. `root` is the bone that plays in place, or -1. */
  find(source: RigClip, root: number): SampledClip | undefined {
    const clip =
      this.byTracks.get(source.tracks)?.find((known) => known.root === root) ?? this.add(source, root);
    if (clip !== undefined) {
      clip.isUsed = true;
    }
    return clip?.count ? clip : undefined;
  }

  /** Drops the clips that nobody has asked for since the last sweep. The others may get new addresses. */
  sweep(): void {
    const freesRoom = this.all.some(({ isUsed, count }) => !isUsed && count > 0);
    const unfinished = this.pending?.clip;
    // Those that found no room get another try.
    this.all = this.all.filter(
      (clip) => clip.isUsed && (clip.count > 0 || !freesRoom || clip === unfinished),
    );
    this.pending = unfinished?.isUsed ? this.pending : undefined;
    this.byTracks = new Map();
    this.used = 0;
    for (const clip of this.all) {
      const texels = clip.count * (1 + this.stride);
      if (freesRoom) {
        this.texture.numbers.copyWithin(this.used * 4, clip.address * 4, (clip.address + texels) * 4);
        this.texture.refresh((this.used + texels) * 4);
      }
      clip.address = this.used;
      clip.isUsed = false;
      this.used += texels;
      this.index(clip);
    }
  }

  private index(clip: SampledClip): void {
    this.byTracks.set(clip.tracks, [...(this.byTracks.get(clip.tracks) ?? []), clip]);
  }

  private add(source: RigClip, root: number): SampledClip | undefined {
    const { rig } = this;
    // Until its crowd's next update, a character may still play a clip that has been replaced.
    if (this.pending !== undefined || (source !== REST && rig.clip(source.name).tracks !== source.tracks)) {
      return undefined;
    }
    const clip = { tracks: source.tracks, root, address: this.used, count: 0, radius: 0, isUsed: true };
    const most = Math.min(MOST_CLIP_TEXELS, MOST_TEXELS - this.used) / (1 + this.stride);
    this.pending = {
      clip,
      duration: source.duration,
      steps: sampleClip(rig, source, root, this.bounds, most),
    };
    this.all.push(clip);
    this.index(clip);
    // The first step binds the clip by its name, so it cannot wait.
    this.stepsLeft = Math.max(this.stepsLeft, 1);
    this.work();
    return clip;
  }

  private work(): void {
    for (; this.pending !== undefined && this.stepsLeft > 0; this.stepsLeft--) {
      const { clip, duration, steps } = this.pending;
      const step = steps.next();
      if (step.done) {
        this.pending = undefined;
        if (step.value !== undefined) {
          this.write(clip, step.value, duration);
        }
      }
    }
  }

  private write(clip: SampledClip, samples: readonly Sample[], duration: number): void {
    const count = samples.length;
    clip.count = count;
    this.used += count * (1 + this.stride);
    this.texture.reserve(this.used * 4);
    const { numbers } = this.texture;
    const starts = samples.map(({ time }) => Math.fround(time / duration || 0));
    let first = 0;
    samples.forEach((sample, index) => {
      // The search starts a little early, since the shader's rounding may pick the next part of the clip.
      while (starts[first + 1] <= (index - 0.05) / count) {
        first++;
      }
      const [start, end = Infinity] = starts.slice(index, index + 2);
      numbers.set(
        [start, Math.min(end, 2), end > start ? 1 / (end - start) : 0, first],
        (clip.address + index) * 4,
      );
      let at = (clip.address + count + index * this.stride) * 4;
      for (let matrix = 0; matrix < sample.skinMatrices.length; matrix += 16) {
        for (let number = 0; number < 12; number++) {
          numbers[at++] = sample.skinMatrices[matrix + (number & 3) * 4 + (number >> 2)];
        }
      }
      numbers.set(sample.morphWeights, at);
      clip.radius = Math.max(clip.radius, this.radiusOf(sample));
      this.notePose(sample.skinMatrices);
    });
    this.texture.refresh(this.used * 4);
  }

  private radiusOf({ skinMatrices, morphWeights }: Sample): number {
    const morphWeight = morphWeights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1);
    const [skin, point] = [new Matrix4(), new Vector3()];
    let farthest = 0;
    for (const { matrix, center, radius, morphMargin } of this.bounds.spheres) {
      point.copy(center).applyMatrix4(skin.fromArray(skinMatrices, matrix * 16));
      const around = (radius + morphMargin * morphWeight) * stretchOf(skin.elements, 0);
      farthest = Math.max(farthest, point.length() + around);
    }
    return farthest;
  }
}
