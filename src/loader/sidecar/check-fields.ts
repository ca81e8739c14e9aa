import type { Node } from "jsonc-parser";
import { quote } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import { parseKey } from "./frame-keys.js";
import { KEY_FORMS } from "./schema.js";

type Path = readonly (string | number)[];

interface Places {
  nodeAt(path: Path): Node | undefined;
  namesAt(path: Path): string[];
}

/** Adds to `root` the faults that the schema cannot see. */
export function checkAcrossFields(sidecar: Places, root: Scope): void {
  const isSpelt = (...path: Path): boolean => {
    // Other files may give any part as JSON text, in which names could not be rewritten.
    if (sidecar.nodeAt(path)?.type === "string") root.at(...path).fault("must be an object, not text");
    return sidecar.nodeAt(path)?.type === "object";
  };
  if (isSpelt("import") && sidecar.nodeAt(["import", "cell"]) && sidecar.nodeAt(["import", "grid"])) {
    root.at("import", "grid").fault('give either "cell" or "grid", not both');
  }
  const itemsAt = (...path: Path): Path[] => {
    const { type, children = [] } = sidecar.nodeAt(path) ?? {};
    if (type === "string") root.at(...path).fault("must be a list, not text");
    return type === "array" ? children.map((_, index) => [...path, index]) : [];
  };
  const checkKeys = (...path: Path): void => {
    for (const key of isSpelt(...path) ? sidecar.namesAt(path) : []) {
      if (parseKey(key) === undefined) {
        root.at(...path, key).fault(`the name must be ${KEY_FORMS}, not ${quote(key)}`);
      }
    }
  };
  const checkLayer = (...path: Path): void => {
    const [frames, isOwn] = [[...path, "frames"], !sidecar.nodeAt([...path, "art"])];
    if (sidecar.nodeAt(frames)?.type !== "array") {
      if (isOwn) root.at(...frames).fault('must be a list, in a layer that has no "art"');
      checkKeys(...frames);
      return;
    }
    const sources = isOwn ? ["take", "image", "sprite"] : ["frame", "take", "image", "sprite"];
    for (const item of itemsAt(...frames).filter((each) => isSpelt(...each))) {
      const given = sidecar.namesAt(item).filter((field) => field === "frame" || sources.includes(field));
      if (given.length !== 1 || !sources.includes(given[0])) {
        root.at(...item).fault(`must have just one of ${sources.map((each) => quote(each)).join(", ")}`);
      }
    }
  };
  isSpelt("machines");
  itemsAt("order");
  for (const name of isSpelt("clips") ? sidecar.namesAt(["clips"]) : []) {
    const clip = ["clips", name];
    if (name === "") {
      root.at(...clip).fault("a clip's name must not be empty");
    }
    if (
      isSpelt(...clip) &&
      sidecar.nodeAt([...clip, "once"])?.value === false &&
      sidecar.nodeAt([...clip, "next"])?.value
    ) {
      root.at(...clip, "next").fault('is never reached, since "once" is false; remove one of the two');
    }
    checkKeys(...clip, "frames");
    for (const layer of itemsAt(...clip, "layers")) {
      if (isSpelt(...layer)) checkLayer(...layer);
    }
  }
}
