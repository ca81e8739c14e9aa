/**
 * Defines `<cel-player>`, and types it for Vue.
 * @module
 */

import type { HTMLAttributes, ReservedProps } from "vue";
import type { CelPlayerElement } from "../index.js";
import type { Handler, OwnEvent, Props } from "./props.js";

export type { CelPlayerElement, CelPlayerEventMap } from "../index.js";

/** Listeners under the names that Vue gives them, as in `onClipevent`. */
type Handlers = { [Type in OwnEvent as `on${Capitalize<Type>}`]?: Handler<Type> | undefined };

/** The props of a `<cel-player>` in Vue, where `@clipevent` is `onClipevent`. */
export type CelPlayerProps = Omit<HTMLAttributes, keyof Handlers> & Props & Handlers;

declare module "vue" {
  // For JSX.
  interface IntrinsicElementAttributes {
    "cel-player": CelPlayerProps;
  }

  // For templates, which are checked as if each tag that is not HTML were a component.
  interface GlobalComponents {
    "cel-player": new () => CelPlayerElement & { $props: CelPlayerProps & ReservedProps };
  }
}
