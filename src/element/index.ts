/**
 * Importing this defines the tag `<cel-player>`.
 * @module
 */

import { CelPlayerElement } from "./cel-player.js";

// Only the type: if the package is on a page twice, the class that is registered may be the other copy's.
export type { CelPlayerElement } from "./cel-player.js";
export type { CelPlayerEventMap } from "./events.js";

declare global {
  interface HTMLElementTagNameMap {
    "cel-player": CelPlayerElement;
  }
}

if (globalThis.customElements && !customElements.get("cel-player")) {
  customElements.define("cel-player", CelPlayerElement);
}
