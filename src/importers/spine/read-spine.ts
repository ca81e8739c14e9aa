import { CelworkError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import type { ImportResult } from "../../loader/importer.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { SkeletonSpec } from "../../model/skeleton-spec.js";
import { FORMAT_VERSION } from "../../model/spec.js";
import { readClips } from "./animations.js";
import { readBones, readSlots } from "./bones.js";
import { chooseSkins } from "./choose-skins.js";
import { readConstraints } from "./constraints.js";
import { Entry } from "./entry.js";
import { loadPictures } from "./pictures.js";
import type { Parts, Setup } from "./setup.js";
import { eachAttachment, readSkins, unlessEmpty } from "./skins.js";

const VERSION = /^(3\.8|4\.[0-3])(?!\d)/;
/** The size, in pixels, for which the forces of physics constraints are given unless the file says otherwise. */
const REFERENCE_SCALE = 100;

/** Spine's JSON export, with its atlas. */
export async function readSpine(file: SourceFile): Promise<ImportResult> {
  const top = new Entry(file.json, file.scope);
  const header = top.object("skeleton");
  const { setup, skeleton } = readSetup(top, versionOf(header));
  const clips = readClips(top, setup);
  const pictures = await loadPictures(
    file,
    eachAttachment(setup.attachments),
    header.text("images", ""),
    setup.version,
  );
  warnOfHeader(header, skeleton.constraints);
  top.warnOfUnread();
  const spec = {
    celwork: FORMAT_VERSION,
    images: pictures && Object.fromEntries(pictures.images.specs),
    sprites: pictures && Object.fromEntries(pictures.specs),
    skeleton,
    clips,
  };
  return { format: "spine", spec, bitmaps: pictures?.images.bitmaps ?? new Map() };
}

function versionOf(header: Entry): number {
  const given = header.text("spine");
  const version = VERSION.exec(given.trim());
  if (version === null) {
    const mend = "open its project in Spine, and export it as JSON for one of those versions";
    const reason = `this is from Spine ${quote(given)}, and Celwork reads 3.8 to 4.3; ${mend}`;
    throw new CelworkError("unsupported-format", reason, { place: "skeleton.spine" });
  }
  return Number(version[1]);
}

function readSetup(top: Entry, version: number): { setup: Setup; skeleton: SkeletonSpec } {
  const boneEntries = top.list("bones", SKELETON_LIMITS.bones);
  if (boneEntries.length === 0) {
    top.fail("a skeleton must have at least one bone", "bones");
  }
  const bones = readBones(boneEntries);
  const slots = readSlots(top.list("slots", SKELETON_LIMITS.slots), bones);
  const parts: Parts = { version, bones, boneNames: [...bones.keys()], slots };
  const constraints = readConstraints(top, parts);
  const { skins, attachments } = readSkins(
    top.list("skins", SKELETON_LIMITS.skins),
    boneEntries,
    constraints.byType,
    parts,
  );
  const filled = groupBy(
    [...attachments.values()].flatMap((bySlot) => [...bySlot]),
    ([slot]) => slot,
  );
  const setup: Setup = {
    ...parts,
    constraints: constraints.byType,
    attachments,
    attachmentNames: new Map(
      [...filled].map(([slot, all]) => [slot, new Set(all.flatMap(([, named]) => [...named.keys()]))]),
    ),
    slotNumbers: new Map([...slots.keys()].map((name, index) => [name, index])),
  };
  // A skin placeholder that no skin fills shows nothing.
  for (const slot of slots.values()) {
    if (!setup.attachmentNames.get(slot.name)?.has(slot.attachment ?? "")) slot.attachment = undefined;
  }
  const skeleton = {
    bones: [...bones.values()],
    slots: unlessEmpty([...slots.values()]),
    skins: unlessEmpty(skins),
    wears: chooseSkins(setup),
    constraints: unlessEmpty(constraints.list),
  };
  return { setup, skeleton };
}

function warnOfHeader(header: Entry, constraints: readonly ConstraintSpec[] = []): void {
  header.ignore("hash", "x", "y", "width", "height", "fps", "audio");
  const isRescaled = header.number("referenceScale", REFERENCE_SCALE) !== REFERENCE_SCALE;
  if (isRescaled && constraints.some(({ type }) => type === "physics")) {
    header.scope
      .at("referenceScale")
      .warn(`Celwork plays wind and gravity as for a scale of ${REFERENCE_SCALE}`);
  }
}
