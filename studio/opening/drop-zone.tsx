import type { JSX } from "preact";
export function DropZone(): JSX.Element {
  return <div />;
}
