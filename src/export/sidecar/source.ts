import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { loadPngEncoder } from "../../codecs/png/encode-png.js";
import { FOLLOWERS, ORIGINALS } from "../../importers/sidecar/applied.js";
import type { Applied } from "../../importers/sidecar/apply.js";
import { type Loaded, type Original, originalOf } from "../../importers/sidecar/original.js";
import { AnimationData, type Checkpoint } from "../../model/animation-data.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { ClipSpec } from "../../model/spec.js";
import { cutsFromAtlas, differencesOf } from "./differences.js";
import type { LinkedSource, Recorded } from "./linked-source.js";
import { haveSameKeys } from "./match.js";
import { type FoundMisfit, type Misfit, type MisfitPlace, misfitsOf } from "./misfits.js";
import { settle } from "./settle.js";
import { applyText, refreshed, SidecarEdit } from "./sidecar-edit.js";
import { isSame, merge } from "./values.js";
import { type EncodePng, writeSidecar } from "./write-sidecar.js";

const BLANK = '{\n  "sidecar": 1\n}\n';

export async function sourceOf(data: AnimationData, loaded: Loaded): Promise<LinkedSource> {
  const [original, { sidecar } = { sidecar: undefined }] = [
    ORIGINALS.get(data) ?? originalOf(loaded),
    FOLLOWERS.get(data),
  ];
  if (sidecar?.isOverridden) {
    throw new CelworkError(
      "invalid-argument",
      "the art was cut by other options than its sidecar's; load it without those",
    );
  }
  return new Source(original, applyText(original, sidecar?.text ?? BLANK), await loadPngEncoder());
}

class Source implements LinkedSource {
  readonly checkpoint: Checkpoint;
  readonly misfits: readonly FoundMisfit[];
  readonly renames: ReadonlyMap<string, string>;
  private readonly applied: Applied;
  /** The text as it was before it was brought up to date. */
  private readonly stored: string;

  constructor(
    private readonly original: Original,
    applied: Applied,
    private readonly encodePng: EncodePng,
    renames: ReadonlyMap<string, string> = applied.follower.renames,
  ) {
    this.stored = applied.follower.sidecar.text;
    this.renames = renames;
    this.applied = refreshed(original, applied);
    this.checkpoint = this.toData().checkpoint();
    this.misfits = misfitsOf(this.applied);
  }

  get text(): string {
    return this.applied.follower.sidecar.text;
  }

  toData(): AnimationData {
    const { format, warnings } = this.original;
    const data = AnimationData.from(this.applied.resolved, format, warnings);
    data.restore(this.checkpoint ?? data.checkpoint());
    return data;
  }

  shows(checkpoint: Checkpoint): boolean {
    return differencesOf(this.applied.resolved, resolvedAt(checkpoint)).length === 0;
  }

  hasOtherBones({ spec }: Checkpoint): boolean {
    const { skeleton, nested } = this.applied.resolved.spec;
    const { clips } = this.original.resolved.spec;
    const byName = new Map(clips.map((clip) => [clip.name, clip]));
    const isKnown = (clip: ClipSpec): boolean =>
      [byName.get(clip.name) ?? [], clips].flat().some((other) => haveSameKeys(clip, other));
    return (
      !isSame(skeleton, spec.skeleton) ||
      !isSame(nested, spec.nested) ||
      spec.clips.some((clip) => clip.timeline && !isKnown(clip))
    );
  }

  record(checkpoint: Checkpoint): Recorded {
    const { original, applied } = this;
    const edited = resolvedAt(checkpoint);
    if (differencesOf(applied.resolved, edited).length === 0) {
      return { source: this.stored === this.text ? this : this.with(applied), unheld: [] };
    }
    const edit = new SidecarEdit(original, applied);
    try {
      const spec = writeSidecar(edit, edited, this.encodePng);
      const source = this.with(refreshed(original, edit.apply()));
      const differences = differencesOf(source.applied.resolved, { spec, bitmaps: edited.bitmaps });
      return {
        source,
        unheld: [...differences, ...cutsFromAtlas(original.resolved.spec, applied.resolved.spec, spec)],
      };
    } catch (error) {
      if (!(error instanceof CelworkError)) throw error;
      return { source: this, unheld: [`edits that would not load again (${error.faults[0].reason})`] };
    }
  }

  moveTo(fresh: LinkedSource, saved: LinkedSource): { source: LinkedSource; isMerged: boolean } {
    if (!(fresh instanceof Source && saved instanceof Source)) {
      refuse("a source", "what linkSource gave", fresh instanceof Source ? saved : fresh);
    }
    const { original } = fresh;
    for (const [src, bitmap] of this.original.images) {
      if (!original.images.has(src)) original.images.set(src, bitmap);
    }
    const mine = fresh.with(applyText(original, this.text));
    const base = refreshed(original, applyText(original, saved.stored));
    if (base.follower.sidecar.text === fresh.text) {
      return { source: mine, isMerged: false };
    }
    const [earlier, own, theirs] = [base, mine.applied, fresh.applied].map(
      (each) => new SidecarEdit(original, each),
    );
    merge(earlier.json, own.json, theirs.json);
    return { source: new Source(original, theirs.apply(), this.encodePng, mine.renames), isMerged: true };
  }

  settle(misfit: Misfit, choice: MisfitPlace | "keep" | "drop"): LinkedSource {
    const found =
      this.misfits.find((each) => each === misfit) ?? refuse("the misfit", "one of this source's", misfit);
    const edit = new SidecarEdit(this.original, this.applied);
    const edits = settle(edit, found, choice);
    const source = this.with(edit.apply());
    if (edits === undefined) {
      return source;
    }
    const data = source.toData();
    edits(data);
    return source.record(data.checkpoint()).source;
  }

  private with(applied: Applied): Source {
    return new Source(this.original, applied, this.encodePng);
  }
}

function resolvedAt(checkpoint: Checkpoint): ResolvedAnimation {
  const data = new AnimationData();
  data.restore(checkpoint);
  return data.resolved;
}
