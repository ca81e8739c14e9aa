import { quote } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import type { AttachmentSpec } from "../../model/skeleton-spec.js";
import { defaultClipOf, isPlay, nameOfAction } from "./actions.js";
import { type Context, refuseAt, tidy } from "./context.js";
import { checkTriangles, plainVertices, readVertices, type Vertices } from "./read-vertices.js";
import type { Region } from "./regions.js";
import type { Action, Armature, Display } from "./schema.js";
import { affineOf, channelsOf, movePoint, transformSpecOf } from "./transforms.js";

const ELLIPSE_CORNERS = 32;

/** One entry of a slot's list in a skin. */
export interface PlacedDisplay {
  readonly display: Display;
  readonly skin: string;
  readonly slot: string;
  /** That of its attachment. */
  readonly name: string;
  /** What a nested armature is told when it is shown. */
  readonly actions: readonly Action[];
  readonly place: Scope;
  /** Set once it is read, if it has vertices of its own. */
  vertices?: Vertices;
}

/** The region or the armature that a display shows. */
export const sourceOf = ({ path, name }: Display): string => path || name;

/** `findShared` gives the mesh whose vertices a display borrows. */
export function readDisplay(
  placed: PlacedDisplay,
  armature: Armature,
  context: Context,
  findShared: (placed: PlacedDisplay) => PlacedDisplay,
): AttachmentSpec | undefined {
  const { display, place } = placed;
  const region = (): Region =>
    context.regions.get(sourceOf(display)) ??
    refuseAt(place, context.regions.describeMissing(sourceOf(display), placed.slot));
  switch (display.type) {
    case "image":
      return readPicture(display, region());
    case "mesh": {
      const sprite = context.regions.forMesh(region().name);
      if (display.share !== "") {
        const { name: mesh, slot, skin, display: shared } = findShared(placed);
        const [own, other] = [display, shared].map(({ transform }) => `${affineOf(channelsOf(transform))}`);
        if (shared.weights.length === 0 && own !== other) {
          context.warn(
            place.at("transform"),
            "a shared mesh is shown with the transform of the one that it shares",
          );
        }
        const sharesKeys = display.inheritDeform && display.inheritFFD ? undefined : false;
        return { type: "linkedMesh", sprite, mesh, slot, skin, sharesKeys };
      }
      placed.vertices = readVertices(display, armature, place);
      checkTriangles(display, placed.vertices.spaces.length, place);
      return {
        type: "mesh",
        sprite,
        ...placed.vertices.spec,
        uvs: display.uvs,
        triangles: display.triangles,
      };
    }
    case "boundingbox":
      return { type: "box", ...plainVertices(outlineOf(display, place), display, place).spec };
    case "path": {
      placed.vertices = readVertices(display, armature, place);
      const { length: count } = placed.vertices.spaces;
      if (count % 3 !== 0 || count < 6) {
        refuseAt(
          place.at("vertices"),
          `must hold three points for each of two knots or more, not ${count} in all`,
        );
      }
      const curves = count / 3 - (display.closed ? 0 : 1);
      const isMeasured = display.constantSpeed || display.lengths.length < curves;
      const lengths = isMeasured ? undefined : display.lengths.slice(0, curves);
      return { type: "path", ...placed.vertices.spec, closed: display.closed, lengths };
    }
    case "armature":
      return readNested(placed, context);
    default:
      context.warn(place.at("type"), `a display of the type ${quote(display.type)} is not shown`);
      return undefined;
  }
}

function readPicture({ transform, pivot = { x: 0.5, y: 0.5 } }: Display, region: Region): AttachmentSpec {
  const { name: sprite, size, middle, scale } = region;
  const channels = channelsOf(transform);
  channels.scaleX *= scale;
  channels.scaleY *= scale;
  const centre = movePoint(affineOf(channels), middle[0] - pivot.x * size[0], middle[1] - pivot.y * size[1]);
  const [x, y] = centre.map(tidy);
  return { type: "picture", sprite, ...transformSpecOf({ ...channels, x, y }) };
}

function outlineOf({ subType, vertices, width, height }: Display, place: Scope): readonly number[] {
  const [x, y] = [width / 2, height / 2];
  if (subType === "ellipse") {
    const angles = Array.from({ length: ELLIPSE_CORNERS }, (_, at) => (2 * Math.PI * at) / ELLIPSE_CORNERS);
    return angles.flatMap((angle) => [x * Math.cos(angle), y * Math.sin(angle)]);
  }
  if (subType !== "rectangle" && subType !== "polygon") {
    refuseAt(place.at("subType"), `must be "rectangle", "ellipse" or "polygon", not ${quote(subType)}`);
  }
  return subType === "polygon" ? vertices : [-x, -y, x, -y, x, y, -x, y];
}

function readNested(
  { display, slot, actions, place }: PlacedDisplay,
  context: Context,
): AttachmentSpec | undefined {
  const skeleton = sourceOf(display);
  const inner = context.armatures.get(skeleton);
  if (inner === undefined) {
    place.warn(`the slot ${quote(slot)} shows the armature ${quote(skeleton)}, which is not in this file`);
    return undefined;
  }
  const wanted = actions.filter((action) => isPlay(action, true)).map(nameOfAction);
  // The runtime starts a display's actions last first.
  const clip =
    actions.length > 0
      ? wanted.find((name) => context.clipsOf(inner).has(name))
      : defaultClipOf(inner, context);
  return { type: "skeleton", skeleton, clip, ...transformSpecOf(channelsOf(display.transform)) };
}
