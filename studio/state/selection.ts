import type { AnimationData, ChannelName } from "celwork";
import { eventsIn } from "./events.js";

/** One thing that can be selected. A clip's parts go by their indices, and the skeleton's by their names. */
export interface Part {
  readonly layer?: number;
  /** With a layer: one of its frames, or one of its channels. */
  readonly frame?: number;
  readonly channel?: ChannelName;
  /** One of the clip's events, or after those one of its timeline's. */
  readonly event?: number;
  readonly bone?: string;
  readonly slot?: string;
  readonly skin?: string;
  /** With a slot and a skin: one of the attachments there. */
  readonly attachment?: string;
  readonly constraint?: string;
}

/** Its own fields are the part that was selected last, which the inspector shows. */
export interface Selection extends Part {
  readonly clip: number;
  /** Further parts that are selected with it. */
  readonly others?: readonly Part[];
  /** The file itself, with its images and sprites, in place of the clip. */
  readonly isFile?: boolean;
}

const FIELDS = [
  "layer",
  "frame",
  "channel",
  "event",
  "bone",
  "slot",
  "skin",
  "attachment",
  "constraint",
] as const satisfies readonly (keyof Part)[];

/** Equal for equal parts. */
export function idOf(part: Part): string {
  return JSON.stringify(FIELDS.map((field) => part[field]));
}

/** Whether the keys that are held make a click add to the selection. */
export function extendsSelection(
  keys: Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey"> | undefined,
): boolean {
  return keys !== undefined && (keys.shiftKey || keys.ctrlKey || keys.metaKey);
}

/** Every part that is selected, the latest last. */
export function partsOf({ clip: _clip, isFile: _isFile, others = [], ...latest }: Selection): Part[] {
  return isEmpty(latest) ? [] : [...others, latest];
}

/** The last of the parts is the one that the inspector shows. */
export function selectionOf(clip: number, parts: readonly Part[]): Selection {
  const distinct = [...new Map(parts.map((part) => [idOf(part), part])).values()];
  return { ...distinct.at(-1), clip, others: distinct.length > 1 ? distinct.slice(0, -1) : undefined };
}

/** The nearest selection that the data has. */
export function fitSelection(selection: Selection, data: AnimationData): Selection {
  const clip = within(selection.clip, data.clips.count);
  const fit = (part: Part): Part =>
    fitSkeletonPart(part, data) ?? (clip === undefined ? {} : fitClipPart(part, clip, data));
  const parts = partsOf(selection)
    .map(fit)
    .filter((part) => !isEmpty(part));
  return parts.length > 0
    ? selectionOf(clip ?? 0, parts)
    : { clip: clip ?? 0, isFile: clip === undefined || selection.isFile };
}

function fitClipPart(part: Part, index: number, data: AnimationData): Part {
  const clip = data.clips.get(index);
  const layer = within(part.layer, clip.layers.count);
  return layer === undefined
    ? { event: within(part.event, eventsIn(clip).length) }
    : { layer, frame: within(part.frame, clip.layers.get(layer).frames.count), channel: part.channel };
}

function fitSkeletonPart(part: Part, { skeleton }: AnimationData): Part | undefined {
  const { bone, slot, skin, attachment, constraint } = part;
  const worn = skin === undefined ? undefined : skeleton?.skins.find({ name: skin });
  if (bone !== undefined && skeleton?.bones.find({ name: bone })) {
    return { bone };
  }
  if (slot !== undefined && skeleton?.slots.find({ name: slot })) {
    return attachment !== undefined && worn?.attachments(slot).has(attachment)
      ? { slot, skin, attachment }
      : { slot };
  }
  if (constraint !== undefined && skeleton?.constraints.find({ name: constraint })) {
    return { constraint };
  }
  return worn && { skin };
}

function isEmpty(part: Part): boolean {
  return FIELDS.every((field) => part[field] === undefined);
}

function within(index: number | undefined, count: number): number | undefined {
  return index === undefined || count === 0 ? undefined : Math.min(index, count - 1);
}
