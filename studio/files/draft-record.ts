import type { AnimationSpec } from "celwork";
import * as v from "valibot";
import { CHANNELS } from "../state/channels.js";
import type { Selection } from "../state/selection.js";
import type { Origin } from "../state/work.js";

/** Every later release must read this version. */
export const DRAFT_VERSION = 1;

/** Unsaved work as it is stored, but for its pixels. */
export interface DraftRecord {
  readonly version: typeof DRAFT_VERSION;
  readonly origin: Origin;
  /** When it was kept, as `Date.now` gives. */
  readonly time: number;
  readonly spec: AnimationSpec;
  readonly selection: Selection;
}

/** A stored draft. One that cannot be read has a `problem` in place of its record, and is left as it is. */
export interface Draft {
  readonly id: string;
  readonly title: string;
  readonly record?: DraftRecord;
  readonly problem?: string;
}

const INDEX = v.pipe(v.number(), v.integer(), v.minValue(0));
const ORIGIN = v.object({ name: v.string(), path: v.optional(v.string()), stamp: v.optional(v.string()) });
const SELECTION = v.object({
  clip: INDEX,
  layer: v.optional(INDEX),
  frame: v.optional(INDEX),
  channel: v.optional(v.picklist(CHANNELS)),
  event: v.optional(INDEX),
  isFile: v.optional(v.boolean()),
});
const RECORD = v.object({
  version: v.literal(DRAFT_VERSION),
  origin: ORIGIN,
  time: v.number(),
  // Loading checks the rest.
  spec: v.custom<AnimationSpec>((spec) => v.is(v.object({ celwork: v.number() }), spec)),
  selection: v.fallback(SELECTION, { clip: 0 }),
});
const NAMED = v.object({ origin: ORIGIN });
const NEWER = v.object({ version: v.pipe(v.number(), v.gtValue(DRAFT_VERSION)) });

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
