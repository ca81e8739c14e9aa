import type { AnimationData, ChannelName } from "celwork";

/** What the inspector shows. Parts are meant by their indices, each within the one before. */
export interface Selection {
  readonly clip: number;
  readonly layer?: number;
  /** With a layer: one of its frames, or one of its channels. */
  readonly frame?: number;
  readonly channel?: ChannelName;
  /** Without a layer: one of the clip's events. */
  readonly event?: number;
  /** The file itself, with its images and sprites, in place of the clip. */
  readonly isFile?: boolean;
}

/** The nearest selection that the data has. */
export function fitSelection(selection: Selection, data: AnimationData): Selection {
  const within = (index: number | undefined, count: number): number | undefined =>
    index === undefined || count === 0 ? undefined : Math.min(index, count - 1);
  const clip = within(selection.clip, data.clips.count);
  if (clip === undefined) {
    return { clip: 0, isFile: true };
  }
  const { layers } = data.clips.get(clip);
  const layer = within(selection.layer, layers.count);
  if (layer === undefined) {
    const event = within(selection.event, data.clips.get(clip).get("events").length);
    return { clip, event, isFile: selection.isFile };
  }
  return {
    clip,
    layer,
    frame: within(selection.frame, layers.get(layer).frames.count),
    channel: selection.channel,
  };
}
