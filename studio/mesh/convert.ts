// From a picture to a mesh, and back. `pose` is the set-up pose.
import type { AnimationData } from "celwork";
import type { AttachmentArtSpec, PictureAttachmentSpec } from "celwork/skeleton";
import { localOf, tidyTransform, transformOf, worldOf } from "../setup/bone-space.js";
import { attachmentsAt, DEFAULT_SKIN, skeletonOf } from "../setup/parts.js";
import { mapPoint, pointsOf } from "../viewport/geometry.js";
import { inOldOrder } from "./mesh-edits.js";
import { fitMatrix, mapPlace, mapping, type Point } from "./plane.js";
import { deformTracksOf, rewrite } from "./rewrite.js";
import {
  type Address,
  hasVertices,
  inverseOf,
  linksTo,
  type Pose,
  positionsOf,
  shapeAt,
  specAt,
} from "./shape.js";
import { type Mask, maskOf, sizeOfArt } from "./trace/mask.js";
import { trace } from "./trace/trace.js";
import { bindAutomatically, isAutomatic } from "./weights/binding.js";

const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1];

function artAt(data: AnimationData, address: Address): AttachmentArtSpec {
  const { image, sprite, sequence, frame, color } = specAt(data, address) as AttachmentArtSpec;
  return { image, sprite, sequence, frame, color };
}

/** A picture, and those of other skins that take its place and lie just as it does. The default skin's comes first. */
function withSkinVariants(data: AnimationData, address: Address): Address[] {
  const layoutOf = (each: Address): string | undefined => {
    const spec = attachmentsAt(data, each).has(each.name) ? specAt(data, each) : undefined;
    const isPlain = spec?.type === "picture" && spec.sequence === undefined;
    return isPlain ? String([sizeOfArt(data, spec), JSON.stringify(transformOf(spec))]) : undefined;
  };
  const own = layoutOf(address);
  const variants = [...skeletonOf(data).skins]
    .map(({ name }) => ({ ...address, skin: name }))
    .filter((each) => own !== undefined && each.skin !== address.skin && layoutOf(each) === own);
  return [address, ...variants].sort(
    (one, other) => Number(other.skin === DEFAULT_SKIN) - Number(one.skin === DEFAULT_SKIN),
  );
}

/** What a trace must cover: the attachment's picture, and those of all that share its mesh. */
export function maskAt(data: AnimationData, shown: Address): Mask {
  const address = hasVertices(specAt(data, shown)) ? shapeAt(data, shown).address : shown;
  return maskOf(
    data,
    [...withSkinVariants(data, address), ...linksTo(data, address)].map((each) => artAt(data, each)),
  );
}

/**
 * Gives a picture or a mesh new vertices along its outline. Automatic weights are worked out again, and others carried over.
 * A picture's variants in other skins share its mesh.
 */
export function traceMesh(data: AnimationData, shown: Address, pose: Pose, mask: Mask, detail: number): void {
  const [address, ...variants] = withSkinVariants(data, shown);
  for (const variant of variants) {
    const skin = address.skin === DEFAULT_SKIN ? undefined : address.skin;
    attachmentsAt(data, variant).set(variant.name, {
      type: "linkedMesh",
      ...artAt(data, variant),
      mesh: address.name,
      skin,
    });
  }
  const spec = specAt(data, address);
  if (spec.type === "picture") {
    const [width, height] = sizeOfArt(data, spec);
    const corners = pointsOf(CORNERS).map(([u, v]): Point => [(u - 0.5) * width, (v - 0.5) * height]);
    attachmentsAt(data, address).set(address.name, {
      type: "mesh",
      ...artAt(data, address),
      vertices: corners.flatMap((corner) => mapPoint(worldOf(spec), corner)),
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
    const picture: PictureAttachmentSpec = {
      type: "picture",
      ...art,
      ...tidyTransform(localOf(new DOMMatrix([...matrix]))),
    };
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
