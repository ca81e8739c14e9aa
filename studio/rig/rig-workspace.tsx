import type { JSX } from "preact";
import type { Model } from "../state/work.js";
export function RigWorkspace(_: { readonly model: Model }): JSX.Element {
  return <div />;
}
