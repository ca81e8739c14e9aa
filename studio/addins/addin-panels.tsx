import type { JSX } from "preact";
export function AddinPanels(): JSX.Element {
  return <div />;
}
