import type { JSX } from "preact";
export function AddinButtons(): JSX.Element {
  return <div />;
}
