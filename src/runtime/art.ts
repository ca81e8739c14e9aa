import type { PicturePlace } from "../compile/read-tables.js";
import type { AnimationNames } from "../model/playable-data.js";
import type { StoredTables } from "../model/stored-tables.js";

/** What a module from `celwork compile` exports. Give it to `load`. */
export interface Art<Names extends AnimationNames = AnimationNames> {
  /** The source's path within the folder that was compiled. */
  readonly name: string;
  /** It only carries the type. */
  readonly names?: Names;
  /**
   * The `TABLES_VERSION` of the Celwork that compiled it.
   * @internal
   */
  readonly version: string;
  /** @internal */
  readonly tables: StoredTables;
  /**
   * PNG files. One URL always means the same pixels.
   * @internal
   */
  readonly pages: readonly (URL | string)[];
  /**
   * One for each picture of the tables.
   * @internal
   */
  readonly places: readonly PicturePlace[];
  /**
   * Each brings in some code that the tables need.
   * @internal
   */
  readonly features: readonly (() => void)[];
}

/**
 * The names in some compiled art.
 * @example let knight: Player<NamesOf<typeof hero>>;
 */
export type NamesOf<Source extends Art> = NonNullable<Source["names"]>;
