/**
 * Defines `<cel-player>`, and types it for React.
 * @module
 */

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { CelPlayerElement } from "../index.js";
import type { Handlers, OwnEvent, Props } from "./props.js";

export type { CelPlayerElement, CelPlayerEventMap } from "../index.js";

type HtmlProps = DetailedHTMLProps<HTMLAttributes<CelPlayerElement>, CelPlayerElement>;

/** React calls `onEnded` and the like only on a `<video>` or an `<audio>`, so here they are type errors. */
type Heard = {
  [Name in keyof HtmlProps as Lowercase<Name> extends `on${OwnEvent}` ? never : Name]: HtmlProps[Name];
};

/** The props of a `<cel-player>` in React 19 or later. */
export type CelPlayerProps = Heard & Props & Handlers;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "cel-player": CelPlayerProps;
    }
  }
}
