// How far a skeleton can reach in any mix of its clips, worked out from the keys alone. It errs on the large side, and
// is `Infinity` where there is no bound, as for a bone that stretches from a size of nothing.
import type { AttachmentSpec, NestedAttachmentSpec, VerticesSpec } from "../model/skeleton-spec.js";
import type { Extent } from "../model/stored-tables.js";
import type { TimelineSpec } from "../model/timeline-spec.js";
import { reachInBone } from "./attachment-reach.js";
import { BoneBounds } from "./extent-bones.js";
import { type PathBounds, Widener } from "./extent-constraints.js";
import { KeyRanges, mixed, progressOf, times } from "./extent-ranges.js";
import type { NestedSkeletons } from "./nested.js";
import type { AttachmentTable } from "./tables/attachment-table.js";
import type { SkeletonTable } from "./tables/skeleton-table.js";

/** A share, and pixels, that are more than single floats are out by. */
const ROUNDING = 1e-3;
/** A Bézier curve within a circle is no longer than this many times its radius. */
const LONGEST_CURVE = 6;

const greatest = (numbers: readonly number[], least = 0): number =>
  numbers.reduce((most, each) => Math.max(most, each), least);

/** `additive` counts the additive layers. Borrowed pictures are left out. */
export function extentOf(
  table: SkeletonTable,
  timelines: readonly TimelineSpec[],
  additive: number,
  nested: NestedSkeletons,
  known = new Map<string, Extent>(),
): Extent {
  const extentOfNested = ({ skeleton: name }: NestedAttachmentSpec): Extent => {
    const clips = Object.values(nested.specOf(name).clips ?? {});
    const extent = known.get(name) ?? extentOf(nested.poserOf(name).table, clips, 0, nested, known);
    known.set(name, extent);
    return extent;
  };
  const { index } = table;
  const ranges = new KeyRanges(timelines, additive);
  const bounds = new BoneBounds(index, ranges);
  const deforms = new Map<AttachmentSpec | undefined, number>();
  for (const { skin, slot, name, deform = [] } of timelines.flatMap(({ attachments = [] }) => attachments)) {
    const spec = index.attachment(skin, slot, name);
    const overshoot = greatest(deform.map((key) => mixed(1, 1, progressOf(key))));
    const most = greatest(deform.map(({ value }) => greatest(value.map(Math.abs))));
    deforms.set(spec, Math.max(deforms.get(spec) ?? 0, Math.SQRT2 * most * overshoot * (1 + 2 * additive)));
  }
  const radiusOf = ({ slot, spec }: { slot: number; spec: AttachmentSpec }): number => {
    const deform = Math.max(deforms.get(spec) ?? 0, deforms.get(index.sourceOf(spec, slot)) ?? 0);
    const { bones = [], weights } = index.sourceOf(spec, slot) as VerticesSpec;
    const worlds = weights ? bones.map((name) => bounds.worlds[index.bone(name)]) : bounds.worlds;
    const ofVertex = (vertex: readonly number[]): number => {
      let sum = 0;
      for (let at = 0; at < vertex.length; at += 4) {
        const { radius, most } = worlds[vertex[at]];
        const lever = Math.sqrt(vertex[at + 1] ** 2 + vertex[at + 2] ** 2) + deform;
        sum += times(Math.abs(vertex[at + 3]), radius + times(most, lever));
      }
      return sum;
    };
    const { radius, most } = bounds.worlds[index.boneOfSlot(slot)];
    const own = reachInBone(
      table.attachments.get(spec) as AttachmentTable,
      spec.type === "skeleton" ? extentOfNested(spec).radius : 0,
    );
    return greatest((weights ?? index.influencesOf(spec, slot)).map(ofVertex), radius + times(most, own));
  };
  const attachments = [...index.attachments()];
  const paths = attachments.flatMap(({ slot, spec }) => (spec.type === "path" ? [{ slot, spec }] : []));
  const pathsOf = (slot: number): PathBounds => {
    const own = paths.filter((path) => path.slot === slot);
    const radius = greatest(own.map(radiusOf));
    const lengths = own.map(
      ({ spec }) =>
        spec.lengths?.at(-1) ?? (LONGEST_CURVE * radius * index.influencesOf(spec, slot).length) / 3,
    );
    return { radius, length: greatest(lengths), isClosed: own.every(({ spec }) => spec.closed) };
  };
  const widener = new Widener(index, ranges, bounds, pathsOf);
  for (const spec of index.constraints) {
    widener.add(spec);
  }
  const inner = attachments.map(({ spec }) =>
    spec.type === "skeleton"
      ? times(extentOfNested(spec).scale, Math.hypot(spec.scaleX ?? 1, spec.scaleY ?? 1))
      : 1,
  );
  const radius = greatest([...attachments.map(radiusOf), ...bounds.worlds.map((world) => world.radius)]);
  return {
    radius: radius * (1 + ROUNDING) + ROUNDING,
    scale:
      greatest(
        bounds.worlds.map(({ most }) => most),
        1,
      ) * greatest(inner, 1),
    reshaped: [...widener.reshaped],
  };
}
