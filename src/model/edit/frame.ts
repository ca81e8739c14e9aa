import { DEFAULT_FRAME_DURATION } from "../channel-steps.js";
import { FRAME_ENTRIES, frameSchema } from "../schema/animation.js";
import { isCompact } from "../schema/text-forms.js";
import { inOrder } from "../schema/tidy.js";
import type { FrameSpec, LayerSpec } from "../spec.js";
import { type Changes, Part, unset } from "./part.js";
import { parseAt, parseChanges, type Slot } from "./slot.js";

/** What a compact string says all there is to say about. */
const COMPACT_FIELDS = {
  sprite: undefined,
  rect: undefined,
  offset: undefined,
  blend: undefined,
  keyed: undefined,
};

/** One picture of a layer. */
export class Frame extends Part<FrameSpec, "offset" | "duration" | "blend" | "userData"> {
  private readonly layer: Slot<LayerSpec>;

  /** @internal */
  constructor(slot: Slot<FrameSpec>, layer: Slot<LayerSpec>) {
    super(slot);
    this.layer = layer;
  }

  /** Sets several fields as one edit. An `image` replaces a `sprite`, and the other way round. */
  update(changes: Changes<FrameSpec> | string): void {
    const { slot } = this;
    const parsed = isCompact(changes)
      ? { ...COMPACT_FIELDS, ...parseAt(slot.path(), frameSchema, changes) }
      : parseChanges(slot.path(), FRAME_ENTRIES, changes);
    slot.write(inOrder({ ...slot.read(), ...replacedBy(parsed), ...parsed }, FRAME_ENTRIES));
  }

  /** @internal */
  protected defaults(): Partial<FrameSpec> {
    const { blend = "normal", keyed } = this.layer.read();
    return {
      ...unset(FRAME_ENTRIES),
      offset: [0, 0],
      duration: DEFAULT_FRAME_DURATION,
      blend,
      keyed,
      userData: 0,
    };
  }
}

function replacedBy({ image, sprite }: Partial<FrameSpec>): Partial<FrameSpec> {
  if (sprite !== undefined) {
    return { image: undefined, rect: undefined };
  }
  return image === undefined ? {} : { sprite: undefined };
}
