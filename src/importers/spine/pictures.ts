import { CelworkError, rethrowInFile, throwFaults } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { quote } from "../../base/suggest.js";
import { imageKindOf } from "../../codecs/image-kind.js";
import { baseName } from "../../loader/file-names.js";
import { loadAll } from "../../loader/load-session.js";
import type { SourceFile } from "../../loader/source-file.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import { Scope } from "../../model/scope.js";
import type { AttachmentArtSpec } from "../../model/skeleton-spec.js";
import type { AtlasPage } from "../atlas/atlas.js";
import { type LoadedSprites, loadSprites } from "../atlas/load-sprites.js";
import { unless } from "./bones.js";
import { type FoundAtlas, findAtlas, likelyNames } from "./find-atlas.js";
import type { Attachment } from "./setup.js";

const NAME_IT = 'name the atlas with --atlas (in a program, the option "atlas")';

/**
 * Loads just the pages and the regions that the attachments show, and gives each attachment its sprites.
 * `folder` is where the editor had the loose images.
 */
export async function loadPictures(
  file: SourceFile,
  attachments: readonly Attachment[],
  folder: string,
  version: number,
): Promise<LoadedSprites | undefined> {
  const regions = new Set(attachments.flatMap((attachment) => attachment.regions));
  if (regions.size === 0) {
    return undefined;
  }
  const found = await findAtlas(file, regions);
  const isWhole = found?.missing.size === 0;
  const loose =
    isWhole || file.options.atlas !== undefined ? undefined : await loadLoose(file, [...regions], folder);
  const sprites = loose ?? (await loadAtlas(checked(found, attachments, file), regions, file, version));
  for (const attachment of attachments) {
    if (attachment.regions.length > 0) giveSprites(attachment, sprites);
  }
  return sprites;
}

function checked(
  found: FoundAtlas | undefined,
  attachments: readonly Attachment[],
  file: SourceFile,
): FoundAtlas {
  if (found === undefined) {
    const [name] = likelyNames(file.location);
    const reason = isWebUrl(file.location)
      ? `the server has no ${quote(name)} beside this file, and its folders cannot be searched; ${NAME_IT}`
      : `there is no atlas beside this file, such as ${quote(name)}; put it there, or ${NAME_IT}`;
    throw new CelworkError("file-not-found", reason);
  }
  for (const { entry, slot, regions } of attachments) {
    const region = regions.find((each) => found.missing.has(each));
    if (region !== undefined) {
      const lack = `the slot ${quote(slot)} shows ${quote(region)}, which is not in ${quote(baseName(found.file.location))}`;
      entry.scope.fault(`${lack}; export the skeleton and its atlas together, or ${NAME_IT}`);
    }
  }
  throwFaults(file.scope.faults);
  return found;
}

async function loadAtlas(
  { file, atlas }: FoundAtlas,
  regions: ReadonlySet<string>,
  skeleton: SourceFile,
  version: number,
): Promise<LoadedSprites> {
  // Of two regions with one name, the first counts.
  const wanted = new Set(regions);
  const used = atlas.pages
    .map((page) => ({ ...page, sprites: page.sprites.filter(({ name }) => wanted.delete(name)) }))
    .filter(({ sprites }) => sprites.length > 0);
  try {
    const pages = await loadAll(used, async (page): Promise<AtlasPage> => {
      const findings = Scope.root();
      const bitmap = await file.image(page.image, findings, atlas.pages.length === 1);
      if (bitmap === undefined) page.place.adopt(findings);
      // Atlases say whether they are premultiplied only since 4.0.
      return {
        ...page,
        isPremultiplied: page.isPremultiplied ?? (version < 4 && bitmap && looksPremultiplied(bitmap)),
      };
    });
    if (used.some(({ place }) => !place.isSound)) atlas.places?.finish();
    const sprites = await loadSprites({ ...atlas, pages }, file);
    atlas.places?.finish();
    for (const warning of file.scope.warnings) {
      skeleton.warn(`${baseName(file.location)}: ${warning}`);
    }
    return sprites;
  } catch (error) {
    rethrowInFile(error, file.location);
  }
}

/** Whether no colour exceeds its alpha, although some pixels are both translucent and coloured. */
function looksPremultiplied({ data }: RgbaImage): boolean {
  let hasEvidence = false;
  for (let at = 0; at < data.length; at += 4) {
    const brightest = Math.max(data[at], data[at + 1], data[at + 2]);
    if (brightest > data[at + 3]) {
      return false;
    }
    hasEvidence ||= brightest > 0 && data[at + 3] < 255;
  }
  return hasEvidence;
}

/** Each region as an image of its own, if the first one lies in the editor's folder or in "images". */
async function loadLoose(
  file: SourceFile,
  regions: readonly string[],
  given: string,
): Promise<LoadedSprites | undefined> {
  for (const folder of new Set([given.replace(/[^/]$/, "$&/").replace(/^\.\//, ""), "images/"])) {
    const first = await file.session
      .readIfPresent(file.location, `${folder}${regions[0]}.png`)
      .catch(() => undefined);
    if (first !== undefined && imageKindOf(first.bytes) !== undefined && regions.length <= LIMITS.images) {
      const pages = await loadAll(regions, async (name): Promise<AtlasPage> => {
        const [image, place] = [`${folder}${name}.png`, file.scope.at("skeleton", "images")];
        const { width = 0, height = 0 } = (await file.image(image, Scope.root())) ?? {};
        return { file, image, name, place, sprites: [{ name, rect: [0, 0, width, height], place }] };
      });
      return loadSprites({ format: "spine", pages }, file);
    }
  }
  return undefined;
}

/** The atlas may be scaled, so a picture's scale is what brings its sprite to the size that the skeleton gives. */
function giveSprites({ spec, entry, regions }: Attachment, { specs }: LoadedSprites): void {
  const art: AttachmentArtSpec = regions.length > 1 ? { sequence: [...regions] } : { sprite: regions[0] };
  Object.assign(spec, art);
  if (spec.type === "picture") {
    const [width, height] = specs.get(regions[0])?.size ?? [1, 1];
    spec.scaleX = unless(1, (entry.number("scaleX", 1) * entry.number("width", width)) / width);
    spec.scaleY = unless(1, (entry.number("scaleY", 1) * entry.number("height", height)) / height);
  }
}
