// From a picture to a mesh, and back. `pose` is the set-up pose.
import type { AnimationData } from "celwork";
import type { AttachmentArtSpec, PictureAttachmentSpec, TransformSpec } from "celwork/skeleton";
import { pointsOf } from "../viewport/geometry.js";
import { inOldOrder } from "./mesh-edits.js";
import { fitMatrix, type Matrix, mapPlace, mapping, type Point } from "./plane.js";
import { deformTracksOf, rewrite } from "./rewrite.js";
import {
  type Address,
  attachmentsAt,
  hasVertices,
  inverseOf,
  linksTo,
  type Pose,
  positionsOf,
  rounded,
  shapeAt,
  specAt,
} from "./shape.js";
import { type Mask, maskOf, sizeOfArt } from "./trace/mask.js";
import { trace } from "./trace/trace.js";
import { bindAutomatically, isAutomatic } from "./weights/binding.js";

const DEGREE = Math.PI / 180;
const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1];

function artAt(data: AnimationData, address: Address): AttachmentArtSpec {
  const { image, sprite, sequence, frame, color } = specAt(data, address) as AttachmentArtSpec;
  return { image, sprite, sequence, frame, color };
}

/** What a trace must cover: the attachment's picture, and those of all that share its mesh. */
export function maskAt(data: AnimationData, shown: Address): Mask {
  const address = hasVertices(specAt(data, shown)) ? shapeAt(data, shown).address : shown;
  return maskOf(
    data,
    [address, ...linksTo(data, address)].map((each) => artAt(data, each)),
  );
}

/** Gives a picture or a mesh new vertices along its outline. Automatic weights are worked out again, and others carried over. */
export function traceMesh(
  data: AnimationData,
  address: Address,
  pose: Pose,
  mask: Mask,
  detail: number,
): void {
  const spec = specAt(data, address);
  if (spec.type === "picture") {
    const [width, height] = sizeOfArt(data, spec);
    const corners = pointsOf(CORNERS).map(([u, v]): Point => [(u - 0.5) * width, (v - 0.5) * height]);
    attachmentsAt(data, address).set(address.name, {
      type: "mesh",
      ...artAt(data, address),
      vertices: corners.flatMap((corner) => mapPlace(matrixFrom(spec), corner)),
      uvs: CORNERS,
      triangles: [0, 1, 2, 0, 2, 3],
    });
  }
  const shape = shapeAt(data, address);
  const { uvs, triangles } = trace(mask, detail);
  const toStage = mapping(shape.uvs, positionsOf(shape, pose), shape.triangles);
  const wasAutomatic = shape.bones.length > 0 && isAutomatic(data, shape, pose);
  rewrite(data, shape, pose, {
    vertices: uvs.map((uv) => {
      const { blend, point } = toStage(uv);
      return { from: blend, position: point, uv };
    }),
    triangles: inOldOrder(uvs, triangles, shape.uvs, shape.triangles),
  });
  if (wasAutomatic) {
    bindAutomatically(data, shapeAt(data, address), pose, shape.bones);
  }
}

/** Turns a mesh, and those that are linked to it, into the pictures that lie most nearly as they do. Deform keys go. */
export function turnIntoPicture(data: AnimationData, shown: Address, pose: Pose): void {
  const mesh = shapeAt(data, shown).address;
  const shapes = [mesh, ...linksTo(data, mesh)].map((address) => ({
    address,
    shape: shapeAt(data, address),
  }));
  for (const track of deformTracksOf(data, mesh)) {
    track.set(undefined);
  }
  for (const { address, shape } of shapes) {
    const art = artAt(data, address);
    const [width, height] = sizeOfArt(data, art);
    const matrix = fitMatrix(
      shape.uvs.map(([u, v]) => [(u - 0.5) * width, (v - 0.5) * height]),
      positionsOf(shape, pose).map((point) => mapPlace(inverseOf(pose, shape.slotBone), point)),
    );
    const picture: PictureAttachmentSpec = { type: "picture", ...art, ...transformFrom(matrix) };
    attachmentsAt(data, address).set(address.name, picture);
    // A sequence that followed the keys of the mesh now needs its own.
    const last = (art.sequence?.length ?? 0) - 1;
    for (const { timeline } of last < 0 ? [] : data.clips) {
      const keys = timeline?.attachmentTrack(shape.keyed, "frame").get() ?? [];
      if (keys.length > 0) {
        timeline
          ?.attachmentTrack(address, "frame")
          .set(keys.map((key) => ({ ...key, value: Math.min(key.value, last) })));
      }
    }
  }
}

function matrixFrom(transform: TransformSpec): Matrix {
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0 } = transform;
  const [across, down] = [(rotation + shearX) * DEGREE, (rotation + shearY) * DEGREE];
  return [
    Math.cos(across) * scaleX,
    Math.sin(across) * scaleX,
    -Math.sin(down) * scaleY,
    Math.cos(down) * scaleY,
    x,
    y,
  ];
}

function transformFrom([a, b, c, d, x, y]: Matrix): TransformSpec {
  const mirror = a * d - b * c < 0 ? -1 : 1;
  const unless = (usual: number, value: number, digits: number): number | undefined =>
    rounded(value, digits) === usual ? undefined : rounded(value, digits);
  return {
    x: unless(0, x, 3),
    y: unless(0, y, 3),
    rotation: unless(0, Math.atan2(b, a) / DEGREE, 2),
    scaleX: unless(1, Math.hypot(a, b), 4),
    scaleY: unless(1, mirror * Math.hypot(c, d), 4),
    shearY: unless(0, Math.atan2(-mirror * (a * c + b * d), mirror * (a * d - b * c)) / DEGREE, 2),
  };
}
