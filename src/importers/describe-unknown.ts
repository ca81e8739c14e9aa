import { tagOf } from "../codecs/xml/check-tags.js";
import { baseName } from "../loader/file-names.js";
import type { SourceFile } from "../loader/source-file.js";
import { describeNonContent, describeUnsupported } from "../loader/unsupported.js";
import { isScene } from "./scene/read-entities.js";

/** Says what a file is that no importer recognises. */
export function describeUnknown(file: SourceFile): string {
  const formats =
    "Celwork reads .cel.json, .celz, Aseprite's files and JSON export, Spine's and DragonBones' JSON, PSD, atlases (TexturePacker, PixiJS, Phaser, Adobe Animate, Sparrow, Cocos, libGDX, Sprite Sheet Packer), action sheet XML, animated GIF, APNG and WebP, and PNG, JPEG, WebP or BMP images";
  if (isScene(file.xml)) {
    return "this is a scene of entities, not one animation; open it with loadScene, or name one of its looks";
  }
  if (/\.(spine|dbproj)$/i.test(baseName(file.location))) {
    return "this is a skeleton editor's project, which Celwork does not read; export it from Spine or DragonBones as JSON, with its atlas";
  }
  const unsupported = describeUnsupported(file);
  if (unsupported !== undefined) {
    return unsupported;
  }
  if (file.xml !== undefined) {
    return `this XML's ${tagOf(file.xml.name)} holds neither <action> elements nor entities; ${formats}`;
  }
  if (file.json !== undefined) {
    return `this JSON has neither "clips" nor "frames"; ${formats}`;
  }
  return describeNonContent(file.bytes) ?? `this format is unknown; ${formats}`;
}
