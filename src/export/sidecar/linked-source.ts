import type { AnimationData, Checkpoint } from "../../model/animation-data.js";
import type { Misfit, MisfitPlace } from "./misfits.js";

/** Imported art with a sidecar, which may be empty. It never changes: each method gives another. */
export interface LinkedSource {
  /** The sidecar, up to date with the art. Write it beside the art, under the art's whole name and `.cel.json`. */
  readonly text: string;
  /** What loading the art with that gives. */
  readonly checkpoint: Checkpoint;
  /** What the sidecar holds that does not fit the art. */
  readonly misfits: readonly Misfit[];
  /** The new name of each clip that the sidecar names, and that the art has just renamed. */
  readonly renames: ReadonlyMap<string, string>;
  /** New data at `checkpoint`, to edit. Its warnings are those of the art alone. */
  toData(): AnimationData;
  /** Whether some data is the same as `checkpoint`, but for the order of events and the paths of images. */
  shows(checkpoint: Checkpoint): boolean;
  /** Whether some data has a skeleton or keys that the art lacks, which no sidecar holds. It is quicker than `record`. */
  hasOtherBones(checkpoint: Checkpoint): boolean;
  /** Puts edits into the sidecar. What they do not touch keeps its text, and so do its misfits. */
  record(checkpoint: Checkpoint): Recorded;
  /**
   * The same additions on art that was loaded again. `saved` has the sidecar as it was last read or written. If that has
   * been edited since, the result has both sets of changes, and `isMerged` is true.
   */
  moveTo(fresh: LinkedSource, saved: LinkedSource): { source: LinkedSource; isMerged: boolean };
  /** Puts one of `misfits` on what it `needs`, keeps it as it is, or drops it. */
  settle(misfit: Misfit, choice: MisfitPlace | "keep" | "drop"): LinkedSource;
}

/** What `record` gives. */
export interface Recorded {
  /** The art, with the edits in its sidecar. */
  readonly source: LinkedSource;
  /** The edits that its sidecar lacks, in words such as "the pixels of the image “sheet”". Save a copy to keep those. */
  readonly unheld: readonly string[];
}
