import { CelworkError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { gridOf } from "../../codecs/encoding/pixel-grid.js";
import { stemOf } from "../../loader/file-names.js";
import type { ImportResult } from "../../loader/importer.js";
import { filterFor } from "../../loader/pixel-art.js";
import type { SourceFile } from "../../loader/source-file.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { AttachmentSpec, SlotSpec } from "../../model/skeleton-spec.js";
import { type AnimationSpec, FORMAT_VERSION, type SpriteSpec } from "../../model/spec.js";
import { SheetSet } from "../aseprite/sheets.js";
import { decodeComposite, hasLayers, openDocument, type Psd } from "./document.js";
import { ON_TOP, type Part, PartReader } from "./parts.js";

const ROOT = "root";
const CMYK = 4;

/** A Photoshop document as a skeleton of one bone, with a slot and a picture for each layer. */
export function readPsd(file: SourceFile): ImportResult {
  const psd = openDocument(file.bytes);
  if (psd.colorMode === CMYK) {
    file.warn("CMYK colours are converted only roughly; convert the document with Image > Mode > RGB Color");
  }
  const parts = partsOf(psd, file);
  const names = namesOf(parts);
  const set = new SheetSet();
  const trimmed = parts.map(({ picture }) => set.add(gridOf(picture)));
  const sheets = set.layOut(file.session.memory.admit);
  const stem = stemOf(file.location) || "layers";
  const sheetNames = sheets.map((_, index) => (sheets.length > 1 ? `${stem}-${index + 1}` : stem));
  const { filter = filterFor(sheets) } = file.options;

  const sprites = new Map<string, SpriteSpec>();
  const attachments = new Map<string, Record<string, AttachmentSpec>>();
  const slots = parts.map(({ picture, isHidden, opacity, blend }, index): SlotSpec => {
    const name = names[index];
    const [{ sheet, x, y, bitmap }, left, top] = trimmed[index];
    const { width, height } = bitmap;
    sprites.set(name, { image: sheetNames[sheet], rect: [x, y, width, height] });
    const centre = { x: picture.x + left + width / 2, y: picture.y + top + height / 2 };
    attachments.set(name, { [name]: { type: "picture", sprite: name, ...centre } });
    return {
      name,
      bone: ROOT,
      attachment: isHidden ? undefined : name,
      color:
        opacity < 1
          ? `#ffffff${Math.round(255 * opacity)
              .toString(16)
              .padStart(2, "0")}`
          : undefined,
      blend: blend === "normal" ? undefined : blend,
    };
  });
  const spec: AnimationSpec = {
    celwork: FORMAT_VERSION,
    size: [psd.width, psd.height],
    images: Object.fromEntries(sheetNames.map((name) => [name, { src: `${name}.png`, filter }])),
    sprites: Object.fromEntries(sprites),
    skeleton: {
      bones: [{ name: ROOT }],
      slots,
      skins: [{ name: "default", attachments: Object.fromEntries(attachments) }],
    },
    clips: [{ name: "setup", timeline: { duration: 0 }, layers: [] }],
  };
  return { format: "psd", spec, bitmaps: new Map(sheets.map((sheet, index) => [sheetNames[index], sheet])) };
}

function partsOf(psd: Psd, file: SourceFile): Part[] {
  const flat = hasLayers(psd) ? undefined : decodeComposite(psd);
  const parts = flat
    ? [{ ...ON_TOP, name: "Background", picture: { x: 0, y: 0, ...flat } }]
    : new PartReader((warning) => file.warn(warning)).read(psd.children ?? [], ON_TOP);
  if (parts.length === 0) {
    throw new CelworkError("invalid-data", "no layer of this Photoshop document has pixels; rasterize them");
  }
  return parts;
}

/** Layers of one name are told apart by their groups, and then by numbers. */
function namesOf(parts: readonly Part[]): string[] {
  const namesakes = groupBy(parts, ({ name }) => name);
  const wanted = parts.map(({ name, group }) =>
    namesakes.get(name)?.length === 1 ? name : `${group} ${name}`.trim(),
  );
  const names = new UniqueNames(wanted);
  return wanted.map((name) => names.take(name));
}
