import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import { distance } from "../viewport/geometry.js";
import type { ViewProps } from "../viewport/view-props.js";
import { editingOf } from "./editing.js";
import { type Edge, edgesOf } from "./plane.js";
import { curvesOf } from "./rewrite.js";
import type { Shape } from "./shape.js";
import { edgeId, outlineOf } from "./triangulate.js";

interface WireframeProps extends ViewProps {
  readonly shape: Shape;
  /** "faint" has only the edges, and "plain" adds the selected vertices, so that it hides little of the weights. */
  readonly look: "faint" | "plain" | "handles";
}

/** The width of a vertex in CSS pixels, which is less where they are close together. */
const LEAST_DOT = 2;
const MOST_DOT = 5;

/** A shape's edges and vertices. Each kind is one path, so hundreds cost little. */
export function Wireframe({ editor, camera, shape, look }: WireframeProps): JSX.Element {
  const editing = editingOf(editor);
  const points = editing.positions.value.map((point) => camera.toScreen(point));
  const places = points.map(([x, y]) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`);
  const { inner, outline } = useMemo(
    () => linesOf(shape),
    [shape.spec.type, points.length, shape.spec.type === "mesh" && String(shape.spec.triangles)],
  );
  const spacing =
    inner.reduce((sum, [from, to]) => sum + distance(points[from], points[to]), 0) / inner.length;
  const dot = clamp(spacing / 4 || MOST_DOT, LEAST_DOT, MOST_DOT);
  const lines = (edges: readonly Edge[]): string =>
    edges.map(([from, to]) => `M${places[from]}L${places[to]}`).join("");
  const dots = (vertices: Iterable<number>): string =>
    [...vertices].map((vertex) => `M${places[vertex]}h0`).join("");
  const curves = shape.spec.type === "path" ? curvesOf(shape.spec, places.length) : [];
  const rim =
    lines(outline) +
    curves.map(([from, ...rest]) => `M${places[from]}C${rest.map((at) => places[at])}`).join("");
  const all =
    look === "handles" || (look === "plain" && shape.spec.type !== "mesh") ? dots(places.keys()) : "";
  const chosen = look === "faint" ? "" : dots(editing.selected.value);
  return (
    <svg class={`overlay wireframe ${look}`} style={{ "--dot": `${dot.toFixed(1)}px` }} aria-hidden="true">
      <path class="edges" d={lines(inner)} />
      <path class="rim" d={rim} />
      <path class="vertices behind" d={all} />
      <path class="vertices all" d={all} />
      <path class="vertices chosen behind" d={chosen} />
      <path class="vertices chosen" d={chosen} />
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
