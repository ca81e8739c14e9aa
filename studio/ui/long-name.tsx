import type { JSX } from "preact";

/** Characters at the end that are never cut. */
const KEPT = 7;

/** A name that loses its middle where it does not fit. */
export function LongName({ name }: { readonly name: string }): JSX.Element {
  const characters = [...name];
  return (
    <span class="long-name">
      {characters.length > KEPT && <span class="clipped">{characters.slice(0, -KEPT).join("")}</span>}
      {characters.slice(-KEPT).join("")}
    </span>
  );
}
