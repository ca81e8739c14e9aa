import type { JSX } from "preact";
import type { ViewProps } from "../viewport/view-props.js";

export function BoneOverlay(_props: ViewProps): JSX.Element | null {
  return null;
}
