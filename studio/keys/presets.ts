import { type Ease, NAMED_CURVES } from "./easing.js";
import { smoothed } from "./handles.js";
import { takesEasing } from "./key.js";
import { changed } from "./key-edits.js";
import type { Picked } from "./key-selection.js";

export interface Preset {
  readonly title: string;
  /** What its button shows. */
  readonly ease: Ease | undefined;
  apply(picked: Picked): Picked;
}

/** Gives the selected keys an easing, which shapes the way to the key after each. */
export function eased(picked: Picked, ease: Ease | undefined): Picked {
  if (!takesEasing(picked.track)) {
    return picked;
  }
  if (typeof ease === "string" && ease !== "step" && !("layer" in picked.track)) {
    throw new Error(
      "a skeleton's key takes linear, step, ease, ease-in, ease-out, ease-in-out or four numbers",
    );
  }
  return changed(picked, () => ({ ease, segments: undefined }));
}

function preset(title: string, ease: Ease | undefined): Preset {
  return { title, ease, apply: (picked) => eased(picked, ease) };
}

export const PRESETS: readonly Preset[] = [
  preset("Linear", undefined),
  preset("Step", "step"),
  preset("Ease in", NAMED_CURVES["ease-in"]),
  preset("Ease out", NAMED_CURVES["ease-out"]),
  preset("Ease in and out", NAMED_CURVES["ease-in-out"]),
  preset("Anticipate", [0.4, -0.6, 0.7, 0.3]),
  preset("Overshoot", [0.3, 0.7, 0.6, 1.6]),
  {
    title: "Smooth",
    ease: undefined,
    apply: (picked) => (takesEasing(picked.track) ? smoothed(picked) : picked),
  },
];
