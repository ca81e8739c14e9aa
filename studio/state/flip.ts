import type { Signal } from "@preact/signals";

/** The handler that switches a setting on or off. */
export function flip(setting: Signal<boolean>): () => void {
  return () => {
    setting.value = !setting.peek();
  };
}
