import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ViewProps } from "../viewport/view-props.js";
import { editingOf } from "./editing.js";
import { type Edge, edgesOf } from "./plane.js";
import { curvesOf } from "./rewrite.js";
import type { Shape } from "./shape.js";
import { edgeId, outlineOf } from "./triangulate.js";

interface WireframeProps extends ViewProps {
  readonly shape: Shape;
  readonly hasHandles: boolean;
}

/** A shape's edges and vertices. Each kind is one path, so hundreds cost little. */
export function Wireframe({ editor, camera, shape, hasHandles }: WireframeProps): JSX.Element {
  const editing = editingOf(editor);
  const places = editing.positions.value.map((point) =>
    camera
      .toScreen(point)
      .map((value) => Math.round(value * 10) / 10)
      .join(" "),
  );
  const { inner, outline } = useMemo(() => linesOf(shape), [shape]);
  const lines = (edges: readonly Edge[]): string =>
    edges.map(([from, to]) => `M${places[from]}L${places[to]}`).join("");
  const dots = (vertices: Iterable<number>): string =>
    [...vertices].map((vertex) => `M${places[vertex]}h0`).join("");
  const curves = shape.spec.type === "path" ? curvesOf(shape.spec, places.length) : [];
  const rim =
    lines(outline) +
    curves.map(([from, ...rest]) => `M${places[from]}C${rest.map((at) => places[at])}`).join("");
  const [edges, all, chosen] = [lines(inner), dots(places.keys()), dots(editing.selected.value)];
  return (
    <svg class={hasHandles ? "overlay wireframe" : "overlay wireframe faint"} aria-hidden="true">
      <path class="edges" d={edges} />
      <path class="rim" d={rim} />
      {hasHandles && (
        <>
          <path class="vertices behind" d={all} />
          <path class="vertices all" d={all} />
          <path class="vertices chosen behind" d={chosen} />
          <path class="vertices chosen" d={chosen} />
        </>
      )}
    </svg>
  );
}

/** The inner lines of a path are its handles. */
function linesOf({ spec, uvs, triangles, influences }: Shape): { inner: Edge[]; outline: Edge[] } {
  const all = [...influences.keys()];
  if (spec.type === "path") {
    return {
      inner: all.filter((vertex) => vertex % 3 > 0).map((vertex) => [vertex - 1, vertex]),
      outline: [],
    };
  }
  const edges = triangles.flatMap(edgesOf).map(([from, to]): Edge => (from < to ? [from, to] : [to, from]));
  return {
    inner: [...new Map(edges.map((edge) => [edgeId(...edge), edge])).values()],
    outline: spec.type === "mesh" ? outlineOf(uvs, triangles) : edgesOf(all),
  };
}
