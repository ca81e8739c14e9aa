import {
  extractNodeTransform,
  type FBXNodeTransformData,
} from "@babylonjs/loaders/FBX/interpreter/nodeTransform.js";
import { getPropertyTemplate } from "@babylonjs/loaders/FBX/interpreter/propertyTemplates.js";
import { vec3 } from "gl-matrix";
import { CelworkError, grouped, invalidData } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import { isUsable, RIG_LIMITS } from "../../rig/data/checks.js";
import { compose, identity, type Parts, product } from "../../rig/data/transforms.js";
import { kindOf, nameOf } from "./document.js";
import { type FbxObject, type FbxScene, propertiesOf } from "./scene.js";
import { convert, levelledSpace, type Poser, poserOf, type Space, sceneSpace } from "./spaces.js";

/** The cameras of the editor's own views, which 6.1 saves in every file. */
const VIEW = /^(Producer \w+|Camera Switcher)$/;
const JOINT = /^(LimbNode|Root)$/;
const VECTORS = [
  "translation",
  "rotation",
  "scale",
  "preRotation",
  "postRotation",
  "rotationPivot",
  "scalingPivot",
  "rotationOffset",
  "scalingOffset",
  "geometricTranslation",
  "geometricRotation",
  "geometricScaling",
] as const;
/** The `InheritType` of a node that ignores its parent's scale. */
export const IGNORES_SCALE = 2;

/** An object of the scene's hierarchy, which becomes a bone. */
export interface FbxNode extends FbxObject {
  readonly name: string;
  /** That of its bone. */
  readonly index: number;
  readonly parent: FbxNode | undefined;
  readonly transform: FBXNodeTransformData;
  /** Gives its bone's transform. */
  readonly pose: Poser;
  readonly rest: Parts;
  /** Its bone's matrix at rest, in the rig's world. */
  readonly world: readonly number[];
  readonly space: Space;
  /** The uniform scale that was taken out of it, and put into its space. */
  readonly foldedScale: number;
  /** Neither it nor any node above it is a joint. */
  readonly isOutsideSkeleton: boolean;
  /** Its mesh is left out, for the reason given. */
  readonly hidden: string | undefined;
}

/** By their ids, each parent before its children. */
export function readNodes(scene: FbxScene): Map<number, FbxNode> {
  const objects = scene
    .all("Model")
    .filter(({ node }) => !(kindOf(node).startsWith("Camera") && VIEW.test(nameOf(node))));
  if (objects.length > RIG_LIMITS.bones) {
    throw new CelworkError("limit-exceeded", `a model may have at most ${grouped(RIG_LIMITS.bones)} nodes`);
  }
  const ids = new Set(objects.map(({ id }) => id));
  const children = groupBy(
    objects,
    ({ id }) =>
      scene.parents(id, "Model").findLast((parent) => !parent.propertyName && ids.has(parent.id))?.id,
  );
  const root = sceneSpace(scene);
  const nodes = new Map<number, FbxNode>();
  const waiting: [FbxObject, FbxNode?][] = (children.get(undefined) ?? [])
    .toReversed()
    .map((object) => [object]);
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const [object, parent] = next;
    const isLowerDetail =
      parent !== undefined && kindOf(parent.node) === "LodGroup" && parent.index < nodes.size - 1;
    const hidden = parent?.hidden ?? (isLowerDetail ? "a lower level of detail" : hiddenBy(object, scene));
    const node = readNode(object, { parent, index: nodes.size, hidden }, parent?.space ?? root, scene);
    nodes.set(object.id, node);
    for (const child of children.get(object.id)?.toReversed() ?? []) {
      waiting.push([child, node]);
    }
  }
  const stray = objects.find(({ id }) => !nodes.has(id));
  if (stray !== undefined) {
    throw invalidData(
      "is on or below a cycle in the hierarchy; export the file again",
      placeOf(nameOf(stray.node)),
    );
  }
  return nodes;
}

export function placeOf(name: string): string {
  return `node ${quote(name)}`;
}

function readNode(
  object: FbxObject,
  { parent, index, hidden }: Pick<FbxNode, "parent" | "index" | "hidden">,
  outer: Space,
  scene: FbxScene,
): FbxNode {
  const name = nameOf(object.node);
  const transform = extractNodeTransform(object.node, getPropertyTemplate(scene.templates, "Model"));
  for (const field of VECTORS) {
    if (transform[field].some((value) => !isUsable(value))) {
      scene.file.warn(
        `${placeOf(name)}: its ${field} is ${transform[field].join(", ")}, and is read as its default`,
      );
      transform[field].fill(/^scale|Scaling$/.test(field) ? 1 : 0);
    }
  }
  const inFile = poserOf(transform);
  const local: Poser =
    transform.inheritType === IGNORES_SCALE && parent && parent.foldedScale !== 1
      ? (...values) => {
          const parts = inFile(...values);
          vec3.scale(parts.scale, parts.scale, 1 / parent.foldedScale);
          return parts;
        }
      : inFile;
  const values = [transform.translation, transform.rotation, transform.scale] as const;
  const isOutsideSkeleton = !JOINT.test(kindOf(object.node)) && (parent?.isOutsideSkeleton ?? true);
  const space =
    isOutsideSkeleton || !parent
      ? levelledSpace(local(...values), outer, isOutsideSkeleton)
      : { unit: outer.unit };
  const pose: Poser = (translation, rotation, scale) =>
    convert(local(translation, rotation, scale), outer, space);
  const rest = pose(...values);
  const world = product(parent?.world ?? identity(), compose(rest));
  const foldedScale = space.unit === outer.unit ? 1 : transform.scale[0];
  return {
    id: object.id,
    node: object.node,
    name,
    index,
    hidden,
    parent,
    transform,
    pose,
    rest,
    world,
    space,
    foldedScale,
    isOutsideSkeleton,
  };
}

/** A hidden joint hides nothing: riggers hide skeletons to work. */
function hiddenBy({ id, node }: FbxObject, scene: FbxScene): string | undefined {
  const isHidden =
    kindOf(node) === "Mesh" &&
    propertiesOf(node).get("Visibility") === 0 &&
    !scene.children(id, "AnimationCurveNode").some(({ propertyName }) => propertyName === "Visibility");
  return isHidden ? "hidden" : undefined;
}
