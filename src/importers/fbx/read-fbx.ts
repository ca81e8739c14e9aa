import { throwIfAborted } from "../../base/errors.js";
import { listNames } from "../../base/suggest.js";
import { decodeText } from "../../codecs/text.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { BoneSpec, MeshSpec, RigSpec } from "../../rig/data/spec.js";
import type { RigData } from "../../rig/rig-data.js";
import { buildRig } from "../model/build-rig.js";
import { isBinaryFbx } from "../model/recognise.js";
import { Budget, kindOf } from "./document.js";
import { inheritScales } from "./inherit-scale.js";
import { parseAscii } from "./parse-ascii.js";
import { parseBinary } from "./parse-binary.js";
import { readClips } from "./read-clips.js";
import { Materials } from "./read-materials.js";
import { readMeshes } from "./read-meshes.js";
import { type MorphChannel, readMorphChannels, weightsAt } from "./read-morphs.js";
import { type FbxNode, readNodes } from "./read-nodes.js";
import { Skins } from "./read-skins.js";
import { FbxScene } from "./scene.js";
import { sceneSpace } from "./spaces.js";

/** Reads FBX 6.1 and 7.x, binary or ASCII, into metres with y up. */
export async function readFbx(file: SourceFile): Promise<RigData> {
  const budget = new Budget();
  // Old exporters write names in the machine's code page, and such a name is no reason to refuse a model.
  const document = isBinaryFbx(file.bytes)
    ? parseBinary(file.bytes, budget)
    : parseAscii(decodeText(file.bytes, file.warnOnce), budget, file.warnOnce);
  return buildRig(await readScene(new FbxScene(document, budget, file)), "fbx", file);
}

async function readScene(scene: FbxScene): Promise<RigSpec> {
  const nodes = readNodes(scene);
  const context = {
    scene,
    skins: new Skins(scene, nodes, sceneSpace(scene)),
    materials: new Materials(scene),
  };
  const morphs = new Map<FbxNode, MorphChannel[]>();
  const meshes: MeshSpec[][] = [];
  const leftOut = new Map<string, string[]>();
  for (const node of nodes.values()) {
    throwIfAborted(scene.file.options.signal);
    const [geometry] = scene.children(node.id, "Geometry");
    const why = geometry && (kindOf(geometry.node) === "Mesh" ? node.hidden : "not made of polygons");
    if (why) {
      leftOut
        .set(why, leftOut.get(why) ?? [])
        .get(why)
        ?.push(node.name);
    } else if (geometry) {
      const channels = readMorphChannels(node, geometry.id, scene);
      morphs.set(node, channels);
      meshes.push(await readMeshes(node, geometry, channels, context));
    }
  }
  for (const [why, names] of leftOut) {
    scene.file.warn(`what is ${why} is left out: ${listNames(names)}`);
  }
  const bones = [...nodes.values()].map(
    (node): BoneSpec => ({
      name: node.name,
      parent: node.parent?.index,
      ...node.rest,
      morphWeights: morphs.get(node)?.flatMap((channel) => weightsAt(channel, channel.restPercent)),
    }),
  );
  const clips = inheritScales([...nodes.values()], bones, readClips(scene, nodes, morphs), scene.budget);
  return { bones, skins: context.skins.specs, meshes: meshes.flat(), clips };
}
