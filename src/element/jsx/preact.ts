/**
 * Defines `<cel-player>`, and types it for Preact.
 * @module
 */

import type { HTMLAttributes } from "preact";
import type { CelPlayerElement } from "../index.js";
import type { Handlers, Props } from "./props.js";

export type { CelPlayerElement, CelPlayerEventMap } from "../index.js";

/** The props of a `<cel-player>` in Preact. */
export type CelPlayerProps = HTMLAttributes<CelPlayerElement> & Props & Handlers;

declare module "preact" {
  namespace JSX {
    interface IntrinsicElements {
      "cel-player": CelPlayerProps;
    }
  }
}
