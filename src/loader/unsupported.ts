import { hasSignature } from "../codecs/image-kind.js";
import { PEEKED_BYTES, peekText } from "../codecs/text.js";
import { isObject } from "../model/schema/parts.js";

/** A format that people bring and Celwork does not read: what it is, and the way in. */
type Unsupported = readonly [what: string, hint: string];

const AS_FRAMES = "export it as a sprite sheet, or as numbered PNG images";
const AS_PNG = "export it as PNG";
const AS_GLTF = "export it as glTF or FBX";
const AS_ATLAS = 'export the atlas as "JSON (Hash)"';

const AS_SPINE_JSON = "export it from Spine 3.8 to 4.3 as JSON (Export > Data > JSON), and pack its atlas";

const SPINE: Unsupported = ["a Spine skeleton that does not say its version", AS_SPINE_JSON];
const SPINE_BINARY: Unsupported = ["a binary Spine skeleton (.skel)", AS_SPINE_JSON];
const DRAGON_BONES: Unsupported = [
  "DragonBones data in binary or XML",
  "export it as JSON, with the data version 5.5",
];
const LOTTIE: Unsupported = ["a Lottie animation", "render it to numbered PNG images, or to a GIF"];
const TILED: Unsupported = ["a Tiled map or tile set", "load its image with a cell size"];
const SPRITER: Unsupported = ["a Spriter project", AS_FRAMES];
const ANIMATE: Unsupported = [
  "an Adobe Animate timeline (Animation.json)",
  'use "Generate Sprite Sheet" in Animate; the sprite map beside this file loads as loose parts',
];

const compressed = (kind: string): Unsupported => [`a compressed texture (${kind})`, AS_PNG];

/** Bytes that a file has, at offset 0 unless another is given. */
const SIGNATURES: readonly (readonly [string, Unsupported, number?])[] = [
  ["bplist0", ["a binary property list", 'convert it with "plutil -convert xml1"']],
  ["RIVE", ["a Rive animation", AS_FRAMES]],
  ["DBDT", DRAGON_BONES],
  ["8BPS", ["a Photoshop document in place of an image", AS_PNG]],
  ["gimp xcf", ["a GIMP image", AS_FRAMES]],
  ["mimetypeapplication/x-kra", ["a Krita document", AS_FRAMES], 30],
  ["BLENDER", ["a Blender file", AS_GLTF]],
  ["MOC3", ["a Live2D model", AS_FRAMES]],
  ["RSRC", ["a Godot resource", "load the image that it was made from"]],
  ["%PDF", ["a PDF or Illustrator document", AS_PNG]],
  ["II*\0", ["a TIFF image", AS_PNG]],
  ["MM\0*", ["a TIFF image", AS_PNG]],
  ["ftypavi", ["an AVIF image", AS_PNG], 4],
  ["ftyphei", ["a HEIF image", AS_PNG], 4],
  ["ftyp", ["an MP4 or QuickTime video", "turn it into numbered PNG images with ffmpeg"], 4],
  ["\x1aE\xdf\xa3", ["a WebM or Matroska video", "turn it into numbered PNG images with ffmpeg"]],
  ["\xabKTX ", compressed("KTX")],
  ["DDS |", compressed("DDS")],
  ["PVR\x03", compressed("PVR")],
  ["PVR!", compressed("PVR"), 44],
  ["CCZ!", compressed("PVR.CCZ")],
  ["CCZp", compressed("encrypted PVR.CCZ")],
  ["PKM ", compressed("ETC")],
  ["\x13\xab\xa1\x5c", compressed("ASTC")],
  ["sB\x13\0", compressed("Basis")],
  ["\x1f\x8b\x08", ["a gzip archive", "unpack it first"]],
];

/** Tried on the start of a text file. */
const OPENINGS: readonly (readonly [RegExp, Unsupported])[] = [
  [/^\[gd_(resource|scene)\b/, ["a Godot resource or scene", "load its image with a cell size"]],
  [/^%YAML[^%]*%TAG !u!|^fileFormatVersion: /, ["a Unity asset", "load its image with a cell size"]],
  [/^(?:<[?!][^>]*>\s*)*<(?:svg[\s/>]|!DOCTYPE svg)/, ["an SVG drawing", AS_PNG]],
];

/** Fields that a JSON object has all of. */
const JSON_FIELDS: readonly (readonly [readonly string[], Unsupported])[] = [
  [["skeleton", "bones"], SPINE],
  [["bones", "slots"], SPINE],
  [["fr", "op", "layers"], LOTTIE],
  [["ANIMATION"], ANIMATE],
  [["AN"], ANIMATE],
  [["tilewidth", "tileheight"], TILED],
  [["scon_version"], SPRITER],
  [["piskel"], ["a Piskel project", AS_FRAMES]],
  [["FileReferences"], ["a Live2D model", AS_FRAMES]],
  [
    ["images", "frames"],
    ["an EaselJS sprite sheet", AS_ATLAS],
  ],
  [
    ["mc", "res"],
    ["an Egret movie clip", AS_ATLAS],
  ],
  [["anims"], ["a list of Phaser animations", "load the atlas that it plays"]],
];

const XML_ROOTS: ReadonlyMap<string, Unsupported> = new Map([
  ["svg", ["an SVG drawing", AS_PNG]],
  ["tileset", TILED],
  ["spriter_data", SPRITER],
  ["dragonBones", DRAGON_BONES],
  ["COLLADA", ["a COLLADA model", AS_GLTF]],
  ["DOMDocument", ["an Adobe Animate document", AS_FRAMES]],
  ["TextureAtlas", ["TexturePacker's generic XML", AS_ATLAS]],
  ["plist", ["a property list without frames, such as a Cocos particle system", "load an atlas's .plist"]],
]);

function describe(format: Unsupported | undefined): string | undefined {
  return format && `this is ${format[0]}, which Celwork does not read; ${format[1]}`;
}

/** Names a format that we do not read, with a hint, if the first bytes give it away. */
export function describeUnsupportedBytes(bytes: Uint8Array): string | undefined {
  const head = peekText(bytes) ?? "";
  // A name inside JSON or XML could spell a signature by chance.
  const signatures = /^[{<]/.test(head) ? [] : SIGNATURES;
  const signed = signatures.find(([signature, , offset]) => hasSignature(bytes, signature, offset));
  return describe(signed?.[1] ?? OPENINGS.find(([opening]) => opening.test(head))?.[1]);
}

/** The same, for any file that no importer recognises. */
export function describeUnsupported(file: {
  readonly bytes: Uint8Array;
  readonly json: unknown;
  readonly xml: { readonly name: string; readonly attributes: object } | undefined;
}): string | undefined {
  const { bytes, json, xml } = file;
  if (isObject(json)) {
    return describe(JSON_FIELDS.find(([keys]) => keys.every((key) => Object.hasOwn(json, key)))?.[1]);
  }
  if (xml !== undefined) {
    return describe("tilewidth" in xml.attributes ? TILED : XML_ROOTS.get(xml.name));
  }
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  if (/^[FCZ]WS/.test(start) && bytes[3] < 64) {
    return describe(["a Flash movie", AS_FRAMES]);
  }
  return describeUnsupportedBytes(bytes) ?? describe(isSpineBinary(start) ? SPINE_BINARY : undefined);
}

/** It has no signature: a hash comes first, and then the editor's version, after its length plus one. */
function isSpineBinary(start: string): boolean {
  const versions = [...start.matchAll(/[2-5]\.\d\.\d{1,3}(-beta)?/g)];
  return versions.some(
    ({ index, 0: version }) => index > 8 && start.charCodeAt(index - 1) === version.length + 1,
  );
}

/** The cause and the mend, if a file is empty, a pointer, a web page, or text that is wrapped or in bare UTF-16. */
export function describeNonContent(bytes: Uint8Array): string | undefined {
  const head = peekText(bytes);
  if (head === "" && bytes.length <= PEEKED_BYTES) {
    return "the file is empty; save or export it again";
  }
  if (/^.{0,8}([\t-~]\0){6}/s.test(String.fromCharCode(...bytes.subarray(0, 20))) && head === undefined) {
    return "this looks like UTF-16 text without a byte order mark; save it as UTF-8";
  }
  if (head?.startsWith("version https://git-lfs")) {
    return 'this is a Git LFS pointer, not the file itself; run "git lfs pull"';
  }
  if (/^(?:<!--(?:(?!-->).)*-->\s*)*<(!doctype html|html)/is.test(head ?? "")) {
    return "this is a web page, not the file itself; download the raw file, or check the URL: some servers answer a wrong one with HTML";
  }
  return head?.startsWith("```")
    ? "the text is wrapped in a Markdown fence; remove the ``` lines"
    : undefined;
}
