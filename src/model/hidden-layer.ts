import type { LayerSpec } from "./spec.js";

/**
 * Format 1 has no field for a hidden layer. The fade keeps it out of the picture in any reader, and the extension tells
 * it from a layer that is only meant to be clear.
 */
export const HIDDEN_LAYER = {
  fade: { values: [0] },
  extensions: { celwork: { hidden: true } },
} satisfies Partial<LayerSpec>;

/** Whether a layer shows only for a player that switches it on. */
export function isHiddenLayer({ fade, extensions }: LayerSpec): boolean {
  const own = extensions?.celwork as { hidden?: unknown } | null | undefined;
  const isClear = fade?.enabled !== false && fade?.values.length === 1 && fade.values[0] === 0;
  return isClear && own?.hidden === true;
}
