import { CelworkError } from "../../base/errors.js";
import { Bitmap } from "../../image/bitmap.js";
import type { Imported, ImportResult } from "../../loader/importer.js";
import { loadAll } from "../../loader/load-session.js";
import type { SourceFile } from "../../loader/source-file.js";
import { sourceOf } from "../../model/image-spec.js";
import { parseAnimation } from "../../model/resolve-animation.js";
import { entriesOf } from "../../model/resolve-images.js";
import { Scope } from "../../model/scope.js";
import { prepareFor } from "../prepare-for.js";

/** `scope` takes the findings, for a file that lies within another. `given` has pixels for some `src`s. */
export async function readCelworkJson(
  file: SourceFile,
  scope = file.scope,
  given: Imported["images"] = {},
): Promise<ImportResult> {
  if (Object(file.json).celwork === "bake") {
    throw new CelworkError(
      "unsupported-format",
      'these are bake settings; "celwork bake" makes sprites of them',
    );
  }
  await prepareFor(file.json);
  const spec = parseAnimation(file.json, scope);
  const loaded = await loadAll(entriesOf(spec.images, scope.at("images")), async ([name, image]) => {
    const place = scope.at("images", name);
    // Findings wait here, so that their order is that of the file, and not that in which the reads end.
    const findings = Scope.root();
    const src = place.hasShape && place.at("src").isSound && sourceOf(image);
    const bitmap =
      src &&
      (Object.hasOwn(given, src)
        ? findings.attempt(() => Bitmap.copyOf(given[src]))
        : await file.image(src, findings));
    return { name, place, findings, bitmap };
  });
  const bitmaps = new Map<string, Bitmap>();
  for (const { name, place, findings, bitmap } of loaded) {
    place.adopt(findings);
    if (bitmap) {
      bitmaps.set(name, bitmap);
    }
  }
  return { format: "celwork", spec, bitmaps, isParsed: true };
}
