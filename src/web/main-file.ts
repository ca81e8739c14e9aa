import { decodeText } from "../codecs/text.js";
import { IMAGE_EXTENSION, JUNK } from "../importers/sequence/file-kinds.js";
import { naturalOrder } from "../loader/name-order.js";

export type Kind = "animation" | "rig" | "scene";

type PathAndFile = readonly [path: string, file: File];

/** A pattern for a file's path, and one for its text where the name says too little. */
type Clue = readonly [path: RegExp, text?: RegExp];

/** The best come first. An export goes before its source, since its images were chosen with it. */
const CLUES: Readonly<Record<Kind, readonly Clue[]>> = {
  animation: [
    [/\.(cel\.json|celz)$/i],
    [/\.json$/i, /"spine"\s*:\s*"\d|"armature"\s*:/],
    [/(?<!\.anims)\.json$/i, /"(celwork|clips|frames|textures|ATLAS)"\s*:/],
    // These are refused by name, which helps more than the loose parts of their atlas.
    [/\.(skel|dbbin)$/i],
    [/\.(atlas|atlas\.txt|plist)$/i],
    [/\.xml$/i, /<(TextureAtlas|action)\b/],
    [/\.(aseprite|ase|psd|psb)$/i],
    [/\.json$/i, /"SubTexture"\s*:/],
  ],
  rig: [[/\.(glb|gltf|vrm)$/i], [/\.fbx$/i], [/\.bvh$/i]],
  scene: [[/\.xml$/i, /<scene\b|\sfile\s*=/]],
};
/** Loading one of these says what is wrong with it, which helps more than a complaint about a README. */
const LAST_RESORT = /\.(json|xml|zip|glb|gltf|vrm|fbx|bvh)$/i;
const PEEKED_BYTES = 2 ** 20;

/** The path of the file to load, or else the images that form a sequence. Among equals, the shallowest and first. */
export async function chooseMain(
  files: ReadonlyMap<string, File>,
  kind: Kind,
): Promise<string | readonly PathAndFile[]> {
  const depthOf = (path: string): number => path.split("/").length;
  const all = [...files].sort(([a], [b]) => depthOf(a) - depthOf(b) || naturalOrder(a, b));
  const visible = all.filter(([path]) => !JUNK.test(path));
  for (const [pathClue, textClue] of CLUES[kind]) {
    for (const [path, file] of visible) {
      if (pathClue.test(path) && (textClue === undefined || textClue.test(await startOf(file)))) {
        return path;
      }
    }
  }
  const images = kind === "animation" ? visible.filter(([path]) => IMAGE_EXTENSION.test(path)) : [];
  if (images.length > 1) {
    return images;
  }
  return (images[0] ?? visible.find(([path]) => LAST_RESORT.test(path)) ?? visible[0] ?? all[0])[0];
}

/** Empty if the file cannot be read. */
async function startOf(file: File): Promise<string> {
  const start = await file
    .slice(0, PEEKED_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return decodeText(new Uint8Array(start), () => undefined);
}
