import {
  extractLegacyTakes,
  type FBXAnimationLayerData,
  type FBXCurveNodeData,
} from "@babylonjs/loaders/FBX/interpreter/animation.js";
import {
  buildKeyframes,
  FBX_TIME_UNIT,
  type FBXCurveData,
  type FBXExtrapolation,
  parseExtrapolation,
  type Vec3,
} from "@babylonjs/loaders/FBX/interpreter/animationCurve.js";
import { type FBXNode, findChildByName, findDocumentNode } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { clamp } from "../../base/geometry.js";
import { RIG_LIMITS } from "../../rig/data/checks.js";
import { nameOf, numbersOf } from "./document.js";
import { type FbxObject, type FbxScene, propertiesOf } from "./scene.js";

// The library's `extractAnimations` searches all connections for each curve, and holds every key as an object at once.

const PROPERTIES = new Map([
  ["Lcl Translation", "T"],
  ["Lcl Rotation", "R"],
  ["Lcl Scaling", "S"],
]);
const [ADDITIVE, OVERRIDE] = [0, 1];
/** Since FBX 2019.5, a file may count time in these, and says so in its header. */
const NEW_TICKS_PER_SECOND = 141_120_000;
const OLD_TICKS_FLAG = 127;

type Span = readonly [start: number, stop: number];

/** The curves of one property on one layer. They are read when they are needed. */
export interface CurveSource {
  /** The id of a node or of a morph channel. */
  readonly target: number;
  readonly read: () => FBXCurveNodeData;
}

/** A clip, as FBX has it. */
export interface Take {
  readonly name: string;
  /** Its start and its end, in seconds. */
  readonly span: Span;
  readonly layers: readonly FBXAnimationLayerData[];
  readonly sources: readonly CurveSource[];
}

export function readTakes(scene: FbxScene): Take[] {
  const stacks = scene.all("AnimationStack");
  if (stacks.length > 0) {
    return stacks.map((stack) => readStack(stack, scene));
  }
  return extractLegacyTakes(scene.document, scene.map, false).map(
    ({ name, startTime, stopTime, layers, curveNodes }) => ({
      name,
      span: spanOf(
        [startTime, stopTime],
        curveNodes
          .flatMap(({ curves }) => curves)
          .map(({ keys, postExtrapolation }) => ({
            first: keys[0].time,
            last: keys[keys.length - 1].time,
            goesOn: goesOn(postExtrapolation),
          })),
      ),
      layers,
      sources: curveNodes.map((curves) => ({ target: curves.targetModelId, read: () => curves })),
    }),
  );
}

function readStack({ id, node }: FbxObject, scene: FbxScene): Take {
  const header = findDocumentNode(scene.document, "FBXHeaderExtension");
  const flag =
    numbersOf(header && findChildByName(header, "OtherFlags"), "TCDefinition")[0] ?? OLD_TICKS_FLAG;
  const ticks = flag === OLD_TICKS_FLAG ? FBX_TIME_UNIT : NEW_TICKS_PER_SECOND;
  const properties = propertiesOf(node);
  const [start, stop] = ["LocalStart", "LocalStop"].map((name) => Number(properties.get(name) ?? 0) / ticks);
  const curvesOf = (owner: number): FBXCurveData[] =>
    scene.children(owner, "AnimationCurve").map((curve) => readCurve(curve, ticks, scene));
  const objects = scene
    .children(id, "AnimationLayer")
    .filter((layer) => !propertiesOf(layer.node).get("Mute"));
  const ranges: KeyRange[] = [];
  const sources = objects.flatMap((layer, layerIndex) =>
    scene.children(layer.id, "AnimationCurveNode").flatMap((owner) => {
      const [target, type] = targetOf(owner.id, scene) ?? [];
      if (target === undefined || type === undefined) {
        return [];
      }
      for (const curve of scene.children(owner.id, "AnimationCurve")) {
        const times = numbersOf(curve.node, "KeyTime");
        const [first, last] = [times[0] / ticks, times[times.length - 1] / ticks];
        ranges.push({ first, last, goesOn: goesOn(extrapolationOf(curve.node, "Post")) });
      }
      const read = (): FBXCurveNodeData => {
        const given = propertiesOf(owner.node);
        const values = ["d|X", "d|Y", "d|Z"].map((name) => given.get(name));
        const defaultValues = values.every(Number.isFinite) ? (values as Vec3) : undefined;
        return { type, targetModelId: target, layerIndex, defaultValues, curves: curvesOf(owner.id) };
      };
      return { target, read };
    }),
  );
  const layers = objects.map((layer) => {
    const weight = scene
      .children(layer.id, "AnimationCurveNode")
      .find(({ propertyName }) => propertyName === "Weight");
    return { ...readLayer(layer.node), weightCurve: weight && curvesOf(weight.id)[0] };
  });
  return { name: nameOf(node), span: spanOf([start, stop], ranges), layers, sources };
}

/** The seconds of a curve's first and last keys, and whether it moves after that. */
interface KeyRange {
  readonly first: number;
  readonly last: number;
  readonly goesOn: boolean;
}

/** A take often states the editor's whole timeline, so it lasts only for as much of that as has keys. */
function spanOf([start, stop]: Span, curves: readonly KeyRange[]): Span {
  let [first, last] = [Infinity, -Infinity];
  for (const curve of curves.filter((each) => Number.isFinite(each.first + each.last))) {
    first = Math.min(first, curve.first);
    last = Math.max(last, curve.goesOn && stop > start ? Math.max(stop, curve.last) : curve.last);
  }
  if (!(first <= last)) {
    return [0, 0];
  }
  return stop > start && first <= stop && last >= start
    ? [Math.max(first, start), Math.min(last, stop)]
    : [first, last];
}

export function goesOn(extrapolation: FBXExtrapolation | undefined): boolean {
  return extrapolation !== undefined && extrapolation.mode !== "constant";
}

function targetOf(id: number, scene: FbxScene): [id: number, type: string | undefined] | undefined {
  const [node] = scene.parents(id, "Model");
  if (node !== undefined) {
    return [node.id, PROPERTIES.get(node.propertyName ?? "")];
  }
  // 7.1 animates a property of the geometry, which has the channel's name.
  const [geometry] = scene.parents(id, "Geometry");
  const channel = geometry
    ? scene
        .children(geometry.id, "Deformer", "BlendShape")
        .flatMap((deformer) => scene.children(deformer.id, "Deformer"))
        .find((each) => nameOf(each.node) === geometry.propertyName)
    : scene.parents(id, "Deformer")[0];
  return channel && [channel.id, "DeformPercent"];
}

function readLayer(node: FBXNode): FBXAnimationLayerData {
  const properties = propertiesOf(node);
  const [weight, blendMode] = [
    Number(properties.get("Weight") ?? 100),
    Number(properties.get("BlendMode") ?? ADDITIVE),
  ];
  const blend = {
    blended: blendMode !== OVERRIDE,
    additive: blendMode === ADDITIVE,
    composeRotation: !properties.get("RotationAccumulationMode"),
    composeScale: !properties.get("ScaleAccumulationMode"),
    weight: clamp(weight / 100, 0, 1),
  };
  const unused = { curveNodes: [], unsupportedCurveNodes: [], diagnostics: [] };
  return { name: nameOf(node), weight, normalizedWeight: blend.weight, blendMode, blend, ...unused };
}

function readCurve({ node, propertyName = "d|X" }: FbxObject, ticks: number, scene: FbxScene): FBXCurveData {
  const [given, values] = [numbersOf(node, "KeyTime"), numbersOf(node, "KeyValueFloat")];
  const [flags, data] = [numbersOf(node, "KeyAttrFlags"), numbersOf(node, "KeyAttrDataFloat")];
  const runs = numbersOf(node, "KeyAttrRefCount");
  const count = Math.min(given.length, values.length);
  if (count > RIG_LIMITS.keys) {
    throw new CelworkError("limit-exceeded", `a curve may have at most ${grouped(RIG_LIMITS.keys)} keys`);
  }
  scene.budget.spend("keys", 1 + count / 3);
  const times: number[] = [];
  const runOf: number[] = [];
  // Keys that follow each other share their flags and their four numbers for tangents.
  for (let key = 0, run = 0, end = runs[0]; key < count; key++) {
    if (key >= end && run + 1 < runs.length) {
      end += runs[++run];
    }
    runOf[key] = run;
    times[key] = given[key] * (FBX_TIME_UNIT / ticks);
  }
  const keys = buildKeyframes(times, values, (key) => {
    const at = runOf[key] * 4;
    return {
      flags: flags[runOf[key]] ?? 0,
      data: [data[at] || 0, data[at + 1] || 0, data[at + 2] || 0, data[at + 3] || 0],
    };
  });
  const [preExtrapolation, postExtrapolation] = ["Pre", "Post"].map((side) => extrapolationOf(node, side));
  return { channel: propertyName, keys, preExtrapolation, postExtrapolation };
}

function extrapolationOf(curve: FBXNode, side: string): FBXExtrapolation | undefined {
  const record = findChildByName(curve, `${side}-Extrapolation`);
  return (
    record &&
    parseExtrapolation(
      findChildByName(record, "Type")?.properties[0]?.value,
      numbersOf(record, "Repetition")[0],
    )
  );
}
