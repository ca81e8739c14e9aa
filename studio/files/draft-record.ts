import type { AnimationSpec } from "celwork";
import type { BakeSettings } from "celwork/formats";
import type { BakeOptions } from "celwork/web";
import * as v from "valibot";
import type { Vector } from "../rig/space.js";
import { CHANNELS } from "../state/channels.js";
import type { Mode } from "../state/mode.js";
import type { Origin } from "../state/origin.js";
import type { Selection } from "../state/selection.js";

/** Every later release must read this version. */
export const DRAFT_VERSION = 1;
/** A model's draft has another layout since then. */
export const MODEL_DRAFT_VERSION = 2;

/** An animation with unsaved edits, but for its pixels. */
export interface EditsRecord {
  readonly origin: Origin;
  readonly spec: AnimationSpec;
  readonly selection: Selection;
  readonly mode?: Mode;
  /** The kinds of edit that it holds, the latest first: "move frame". */
  readonly changes?: readonly string[];
}

/** A model's unsaved bake settings. */
export interface ModelRecord {
  readonly version: typeof MODEL_DRAFT_VERSION;
  readonly origin: Origin;
  readonly settings: BakeSettings;
  /** Of the settings file that the edits were made on. */
  readonly settingsStamp: string;
  /** Those that are only in memory: the path in the settings, the bundle's folder, and the main file in that. */
  readonly files: readonly {
    readonly path: string;
    readonly folder: number;
    readonly main: string;
    readonly isAdded?: boolean;
  }[];
}

/** What version 1 kept of a model, but for its props' files. It is only read. */
export interface SetUpRecord {
  readonly origin: Origin;
  /** The names of the model's bones at the time. */
  readonly bones: readonly string[];
  readonly setUp: {
    /** `prop` is the path of a model in the bundle. */
    readonly sockets: readonly {
      readonly name: string;
      readonly bone: number;
      readonly position: Vector;
      readonly rotation: Vector;
      readonly scale: number;
      readonly prop?: string;
    }[];
    readonly hidden: readonly string[];
    readonly inPlace: boolean;
    readonly picture: BakeOptions;
    readonly pages: BakeOptions;
    readonly output: {
      readonly stem?: string;
      readonly format?: string;
      readonly clips?: readonly string[];
      readonly normals?: boolean;
      readonly layers?: readonly string[];
      readonly loops: readonly (readonly [clip: string, loops: boolean])[];
    };
  };
}

/** A draft is work that no file of the user's holds, and that the studio keeps by itself. This is how it is stored. */
export type DraftRecord = (
  | ModelRecord
  | ((EditsRecord | SetUpRecord) & { readonly version: typeof DRAFT_VERSION })
) & {
  /** When it last changed, as `Date.now` gives. */
  readonly time: number;
  /** The absolute path of the server's folder, from which the origin's path starts. */
  readonly folder?: string;
};

/** A stored draft. One that cannot be read has a `problem` in place of its record, and is left as it is. */
export interface Draft {
  readonly id: string;
  readonly title: string;
  readonly record?: DraftRecord;
  readonly problem?: string;
}

const INDEX = v.pipe(v.number(), v.integer(), v.minValue(0));
const ORIGIN = v.object({ name: v.string(), path: v.optional(v.string()), stamp: v.optional(v.string()) });
const NAME = v.optional(v.string());
const PART = {
  layer: v.optional(INDEX),
  frame: v.optional(INDEX),
  channel: v.optional(v.picklist(CHANNELS)),
  event: v.optional(INDEX),
  bone: NAME,
  slot: NAME,
  skin: NAME,
  attachment: NAME,
  constraint: NAME,
};
const SELECTION = v.object({
  ...PART,
  clip: INDEX,
  others: v.optional(v.array(v.object(PART))),
  isFile: v.optional(v.boolean()),
});
const VECTOR = v.tuple([v.number(), v.number(), v.number()]);
const TEXTS = v.array(v.string());
// Baking checks each option.
const OPTIONS = v.custom<BakeOptions>((options) => v.is(v.object({}), options));
const SET_UP = v.object({
  sockets: v.array(
    v.object({
      name: v.string(),
      bone: INDEX,
      position: VECTOR,
      rotation: VECTOR,
      scale: v.number(),
      prop: v.optional(v.string()),
    }),
  ),
  hidden: TEXTS,
  inPlace: v.boolean(),
  picture: OPTIONS,
  pages: OPTIONS,
  output: v.object({
    stem: v.optional(v.string()),
    format: v.optional(v.string()),
    clips: v.optional(TEXTS),
    normals: v.optional(v.boolean()),
    layers: v.optional(TEXTS),
    loops: v.array(v.tuple([v.string(), v.boolean()])),
  }),
});
const SHARED = {
  version: v.literal(DRAFT_VERSION),
  origin: ORIGIN,
  time: v.number(),
  folder: v.optional(v.string()),
};
const RECORD = v.union([
  v.object({
    ...SHARED,
    // Loading checks the rest.
    spec: v.custom<AnimationSpec>((spec) => v.is(v.object({ celwork: v.number() }), spec)),
    selection: v.fallback(SELECTION, { clip: 0 }),
    mode: v.fallback(v.optional(v.picklist(["setup", "animate", "states"])), undefined),
    changes: v.fallback(v.optional(TEXTS), undefined),
  }),
  v.object({ ...SHARED, bones: TEXTS, setUp: SET_UP }),
  v.object({
    ...SHARED,
    version: v.literal(MODEL_DRAFT_VERSION),
    // Restoring checks the rest.
    settings: v.custom<BakeSettings>((settings) => v.is(v.object({ model: v.string() }), settings)),
    settingsStamp: v.string(),
    files: v.array(
      v.object({ path: v.string(), folder: INDEX, main: v.string(), isAdded: v.optional(v.boolean()) }),
    ),
  }),
]);
const NAMED = v.object({ origin: ORIGIN });
const NEWER = v.object({ version: v.pipe(v.number(), v.gtValue(MODEL_DRAFT_VERSION)) });

export function readDraft(id: string, stored: unknown): Draft {
  const title = v.is(NAMED, stored) ? (stored.origin.path ?? stored.origin.name) : `Draft ${id}`;
  const record = v.safeParse(RECORD, stored);
  if (record.success) {
    return { id, title, record: record.output };
  }
  const problem = v.is(NEWER, stored)
    ? "A newer Celwork kept this. Update Celwork to restore it."
    : "This is damaged, and cannot be restored.";
  return { id, title, problem };
}
