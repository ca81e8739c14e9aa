import type { Scope } from "../../model/scope.js";
import { type Context, clamp01, tidy } from "./context.js";
import type { Color } from "./schema.js";

export const LIGHT_CHANNELS = ["red", "green", "blue", "alpha"] as const;
export const DARK_CHANNELS = ["darkRed", "darkGreen", "darkBlue"] as const;
export type Tint = Record<(typeof LIGHT_CHANNELS | typeof DARK_CHANNELS)[number], number>;

const WHITE: Color = { rM: 100, gM: 100, bM: 100, aM: 100, rO: 0, gO: 0, bO: 0, aO: 0 };

/** A channel is multiplied and then offset, so black becomes the offset and white the sum of the two. */
export function readColor(color: Color | undefined, place: Scope, context: Context): Tint {
  const { rM, gM, bM, aM, rO, gO, bO, aO } = color ?? WHITE;
  const exact = [
    rM / 100 + rO / 255,
    gM / 100 + gO / 255,
    bM / 100 + bO / 255,
    aM / 100 + aO / 255,
    rO / 255,
    gO / 255,
    bO / 255,
  ];
  if (aO !== 0 || exact.some((value) => Math.abs(value - clamp01(value)) > 0.01)) {
    context.warn(
      place,
      "a colour that goes past black or white, or that offsets alpha, is shown only roughly",
    );
  }
  const [red, green, blue, alpha, darkRed, darkGreen, darkBlue] = exact.map((value) => tidy(clamp01(value)));
  return { red, green, blue, alpha, darkRed, darkGreen, darkBlue };
}

export function hexOf(...channels: number[]): string {
  return `#${channels
    .map((value) =>
      Math.round(255 * value)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}
