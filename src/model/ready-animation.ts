import type { ClipIndex } from "./clip-index.js";
import type { ResolvedClip } from "./resolve-clip.js";
import type { SpriteLibrary } from "./resolve-images.js";
import type { AnimationSpec } from "./spec.js";
import type { StoredTables } from "./stored-tables.js";

/** All that playing needs of one version of some data. Nothing in it ever changes. */
export interface ReadyAnimation {
  readonly spec: AnimationSpec;
  readonly library: SpriteLibrary;
  readonly clips: readonly ResolvedClip[];
  readonly index: ClipIndex;
  /** Only compiled art has these worked out already. */
  readonly extents?: StoredTables["extents"];
}
