import { LIMITS } from "../../base/limits.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { AttachmentArtSpec, AttachmentSpec, VerticesSpec } from "../../model/skeleton-spec.js";
import { readColor, readPlace, unless } from "./bones.js";
import type { Entry } from "./entry.js";
import type { Attachment, Parts } from "./setup.js";

const TYPES = {
  region: "picture",
  mesh: "mesh",
  linkedmesh: "linkedMesh",
  boundingbox: "box",
  path: "path",
  point: "point",
  clipping: "clipping",
} as const;
const MOST_DIGITS = 20;

/** One that has pictures still lacks its sprites, and the scale that their size calls for. One without a shape is left out. */
export function readAttachment(
  entry: Entry,
  slot: string,
  key: string,
  parts: Parts,
): Attachment | undefined {
  const name = entry.text("name", key);
  const type = entry.choice("type", TYPES);
  entry.ignore("color", "hull", "edges", "width", "height");
  if (type !== "picture" && type !== "mesh" && type !== "linkedMesh") {
    const spec = readShape(entry, type, slot, parts);
    return spec && { entry, slot, spec, regions: [] };
  }
  const path = entry.text("path", name);
  const { regions, frame } = entry.has("sequence")
    ? readSequence(entry.object("sequence"), path)
    : { regions: [path] };
  const art: AttachmentArtSpec = { frame, color: readColor(entry) };
  const spec: AttachmentSpec =
    type === "picture"
      ? { type, ...readPlace(entry) }
      : type === "mesh"
        ? readMesh(entry, parts)
        : readLink(entry);
  return { entry, slot, spec: { ...spec, ...art }, regions };
}

function readSequence(entry: Entry, path: string): { regions: string[]; frame?: number } {
  const count = entry.whole("count", 1, LIMITS.images);
  const start = entry.whole("start", 0, LIMITS.magnitude, 1);
  const digits = entry.whole("digits", 0, MOST_DIGITS, 0);
  return {
    regions: Array.from({ length: count }, (_, index) => path + String(start + index).padStart(digits, "0")),
    frame: unless(0, entry.whole("setup", 0, count - 1, 0)),
  };
}

function readMesh(entry: Entry, parts: Parts): AttachmentSpec {
  const [uvs, triangles] = [entry.numbers("uvs"), entry.numbers("triangles")];
  const count = uvs.length / 2;
  if (count < 3 || !Number.isInteger(count)) {
    entry.fail("must have two numbers for each vertex, and at least three vertices", "uvs");
  }
  if (triangles.length === 0 || triangles.length % 3 !== 0) {
    entry.fail("must have three numbers for each triangle, and at least one triangle", "triangles");
  }
  const stray = triangles.find((vertex) => !isIndex(vertex, count));
  if (stray !== undefined) {
    entry.fail(`there is no vertex ${stray}; the mesh has ${count}, counted from 0`, "triangles");
  }
  return { type: "mesh", uvs, triangles, ...readVertices(entry, count, parts) };
}

function readLink(entry: Entry): AttachmentSpec {
  return {
    type: "linkedMesh",
    mesh: entry.text(entry.either("parent", "source")),
    slot: entry.text("slot", "") || undefined,
    skin: entry.text("skin", "") || undefined,
    sharesKeys: unless(true, entry.flag(entry.either("timelines", "deform"), true)),
  };
}

function readShape(
  entry: Entry,
  type: "box" | "path" | "point" | "clipping",
  slot: string,
  parts: Parts,
): AttachmentSpec | undefined {
  if (type === "point") {
    return { type, ...readPlace(entry) };
  }
  const count = entry.whole(
    "vertexCount",
    0,
    type === "clipping" ? SKELETON_LIMITS.clipping : SKELETON_LIMITS.vertices,
  );
  const closed = type === "path" && entry.flag("closed");
  // The editor exports a shape that was begun and never drawn.
  if (count < (type === "path" && !closed ? 6 : 3)) {
    entry.scope.warn("it has too few vertices to be a shape, and is left out");
    entry.ignore(...entry.keys);
    return undefined;
  }
  const vertices = readVertices(entry, count, parts);
  if (type === "box") {
    return { type, ...vertices };
  }
  if (type === "clipping") {
    // One that ends at its own slot masks all above it.
    return { type, ...vertices, end: unless(slot, entry.reference("end", "slot", parts.slots, slot)) };
  }
  const curves = count / 3 - (closed ? 0 : 1);
  const lengths = entry.numbers("lengths").slice(0, curves);
  const isMeasured = entry.flag("constantSpeed", true);
  if (count % 3 !== 0) {
    entry.fail("must be a multiple of 3: each knot has two handles", "vertexCount");
  }
  if (
    !isMeasured &&
    (lengths.length < curves || lengths.some((length, at) => length < (lengths[at - 1] ?? 0)))
  ) {
    entry.fail(`must have a rising number for each of the ${curves} curves`, "lengths");
  }
  return { type, ...vertices, closed: closed || undefined, lengths: isMeasured ? undefined : lengths };
}

/** Two numbers for each vertex, or else its number of bones and then `bone, x, y, weight` for each of those. */
function readVertices(entry: Entry, count: number, { boneNames }: Parts): VerticesSpec {
  const numbers = entry.numbers("vertices");
  if (numbers.length === 2 * count) {
    return { vertices: flipPairs(numbers) };
  }
  const used = new Map<number, number>();
  const weights: number[][] = [];
  let at = 0;
  while (
    at < numbers.length &&
    numbers[at] > 0 &&
    isIndex(numbers[at] - 1, Math.floor((numbers.length - at - 1) / 4))
  ) {
    const vertex: number[] = [];
    for (const end = at + 4 * numbers[at++]; at < end; at += 4) {
      const bone = numbers[at];
      if (!isIndex(bone, boneNames.length)) {
        entry.fail(
          `there is no bone ${bone}; the skeleton has ${boneNames.length}, counted from 0`,
          "vertices",
        );
      }
      used.set(bone, used.get(bone) ?? used.size);
      vertex.push(used.get(bone) as number, numbers[at + 1], 0 - numbers[at + 2], numbers[at + 3]);
    }
    weights.push(vertex);
  }
  if (at < numbers.length || weights.length !== count) {
    entry.fail(
      `these ${numbers.length} numbers are neither the places nor the weights of ${count} vertices`,
      "vertices",
    );
  }
  return { bones: [...used.keys()].map((bone) => boneNames[bone]), weights };
}

/** Turns the y of each `x, y` over. `from` is how many numbers were left out before these. */
export function flipPairs(numbers: readonly number[], from = 0): number[] {
  return numbers.map((value, index) => ((from + index) % 2 ? 0 - value : value));
}

function isIndex(value: number, count: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < count;
}
