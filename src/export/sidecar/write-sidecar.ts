// Changes a sidecar so that loading the art with it gives some edited data.
import type { RgbaImage } from "../../base/rgba-image.js";
import { imageKindOf } from "../../codecs/image-kind.js";
import type { Bitmap } from "../../image/bitmap.js";
import type { Applied } from "../../importers/sidecar/apply.js";
import type { MadeClip } from "../../importers/sidecar/clips.js";
import { inLongForm } from "../../model/image-spec.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import type { AnimationSpec, ClipSpec } from "../../model/spec.js";
import { dataUriOf } from "../celwork/to-bytes.js";
import { differencesOfClip, haveSamePixels } from "./differences.js";
import type { SidecarEdit } from "./sidecar-edit.js";
import { differingFields, isSame, memberOf, removeAt, setAt, settingOf, valueAt } from "./values.js";
import { ClipWriter } from "./write-clip.js";
import { matchClips, writeClipList } from "./write-clip-list.js";
import { withFittingEvents } from "./write-events.js";
import { additionsIn, valueOn } from "./write-frames.js";

export type EncodePng = (image: RgbaImage) => Uint8Array;

const DATA_URIS = new WeakMap<Bitmap, string>();

/** Gives the spec that it aimed at: the edited one, with any additions that the edits have made fit again. */
export function writeSidecar(
  edit: SidecarEdit,
  edited: ResolvedAnimation,
  encodePng: EncodePng,
): AnimationSpec {
  const before = edit.apply();
  const matches = matchClips(before, edited.spec.clips);
  const wanted = edited.clips.map((clip, index) =>
    withFittingAdditions(clip, matches[index], before, edited),
  );
  writeTop(edit, before.resolved, edited, encodePng);
  writeClipList(edit, before, wanted, matches);

  const listed = edit.apply();
  const placesIn = ({ clips }: Applied) => new Map(clips.map(({ base }, index) => [base.name, index]));
  const places = placesIn(listed);
  const writers = wanted.flatMap((clip) => {
    const index = places.get(clip.name) ?? -1;
    const shown = listed.resolved.spec.clips[index];
    const isChanged = shown !== undefined && differencesOfClip(shown, clip).length > 0;
    return isChanged ? [{ index, writer: new ClipWriter(edit, listed.clips[index], shown, clip) }] : [];
  });
  for (const step of ClipWriter.STEPS) {
    const applied = edit.apply();
    for (const { index, writer } of writers) writer.run(step, applied, index);
  }
  for (const { writer } of writers) writer.finish();
  // Only now, since a layer that lacked its picture would have passed for a misfit.
  for (const table of ["images", "sprites"] as const) {
    for (const name of Object.keys(before.resolved.spec[table] ?? {})) {
      if (valueAt(edited.spec, table, name) === undefined) removeAt(edit.json, [table, name]);
    }
  }
  return { ...edited.spec, clips: wanted };
}

/** The clip with the additions that fit again: a `next` whose clip now exists, and events that it is now long enough for. */
function withFittingAdditions(
  clip: ResolvedClip,
  made: MadeClip | undefined,
  before: Applied,
  edited: ResolvedAnimation,
): ClipSpec {
  const earlier = made && before.resolved.clips[before.clips.indexOf(made)];
  if (made === undefined || earlier === undefined) {
    return clip.spec;
  }
  const lengthOf = ({ spec, period }: ResolvedClip): number => spec.timeline?.duration ?? period;
  const spec = withFittingEvents(clip.spec, lengthOf(clip), made, lengthOf(earlier));
  const { next } = made.entry?.additions ?? {};
  return next && edited.index.has(next) && !spec.next && !earlier.spec.next ? { ...spec, next } : spec;
}

function writeTop(
  edit: SidecarEdit,
  shown: ResolvedAnimation,
  wanted: ResolvedAnimation,
  encodePng: EncodePng,
): void {
  const { json, original } = edit;
  const art = original.resolved.spec;
  /** Says nothing where the art has that value. */
  const put = (path: string[], value: unknown, ofArt = valueAt(art, ...path)): void =>
    isSame(value, ofArt) ? removeAt(json, path) : setAt(json, path, settingOf("", value));
  const changedIn = (table: "machines" | "sprites"): string[] =>
    Object.keys({ ...shown.spec[table], ...wanted.spec[table] }).filter(
      (name) => !isSame(valueAt(shown.spec, table, name), valueAt(wanted.spec, table, name)),
    );
  for (const field of differingFields(shown.spec, wanted.spec, ["anchor", "size", "tick", "extensions"])) {
    put([field], memberOf(wanted.spec, field));
  }
  for (const table of ["machines", "sprites"] as const) {
    // The art's own cannot be changed, which the comparison afterwards reports.
    for (const name of changedIn(table).filter((each) => valueAt(art, table, each) === undefined)) {
      const value = valueAt(wanted.spec, table, name);
      if (value !== undefined || table === "machines") put([table, name], value);
    }
  }
  for (const name of Object.keys({ ...shown.spec.images, ...wanted.spec.images })) {
    const [ofArt, before, after] = [art, shown.spec, wanted.spec].map(({ images = {} }) =>
      Object.hasOwn(images, name) ? inLongForm(images[name]) : undefined,
    );
    const bitmap = wanted.bitmaps.get(name);
    if (after === undefined || bitmap === undefined) {
      continue;
    }
    if (ofArt === undefined && !haveSamePixels(shown.bitmaps.get(name), bitmap)) {
      const src = DATA_URIS.get(bitmap) ?? uriOf(bitmap, encodePng);
      DATA_URIS.set(bitmap, src);
      original.images.set(src, bitmap);
      setAt(json, ["images", name, "src"], src);
    }
    for (const field of differingFields(before ?? {}, after, ["colorKey", "filter"])) {
      put(["images", name, field], memberOf(after, field), memberOf(ofArt, field));
    }
  }
  // A socket or a box for every frame goes once no frame has it.
  const framesIn = ({ spec }: ResolvedAnimation) =>
    spec.clips.flatMap(({ layers }) => layers.flatMap(({ frames }) => frames));
  for (const mark of additionsIn([json], [])) {
    const isOn = (frame: object): boolean => isSame(valueOn(frame, mark), valueAt(json, ...mark));
    if (framesIn(shown).some(isOn) && !framesIn(wanted).some(isOn)) removeAt(json, mark);
  }
}

function uriOf(bitmap: Bitmap, encodePng: EncodePng): string {
  const { encoded } = bitmap;
  const kind = encoded && imageKindOf(encoded);
  return dataUriOf(kind ? { bytes: encoded, kind } : { bytes: encodePng(bitmap), kind: "png" });
}
