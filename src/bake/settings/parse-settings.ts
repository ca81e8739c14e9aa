import { CelworkError, throwFaults } from "../../base/errors.js";
import { formatJson } from "../../export/celwork/format-json.js";
import { isObject } from "../../model/schema/parts.js";
import { Scope } from "../../model/scope.js";
import { checkPieceName } from "../plan/equipment.js";
import { settingsSchema } from "./schema.js";
import { type BakeSettings, isBakeSettings, SETTINGS_VERSION } from "./spec.js";

/** Checks all of a `NAME.bake.json` that can be checked without the model. Each fault names its field. */
export function parseSettings(json: unknown): BakeSettings {
  if (!isObject(json) || !isBakeSettings(json)) {
    const start = `{ "celwork": "bake", "version": ${SETTINGS_VERSION}, "model": "hero.glb" }`;
    throw new CelworkError("unsupported-format", `these are not bake settings, which have at least ${start}`);
  }
  if (Number.isInteger(json.version) && Number(json.version) > SETTINGS_VERSION) {
    const reason = `these settings are of version ${json.version}, and this release reads ${SETTINGS_VERSION}; update Celwork`;
    throw new CelworkError("unsupported-format", reason, { place: "version" });
  }
  const scope = Scope.root();
  const settings = scope.parse(settingsSchema, json);
  if (settings.fps !== undefined && settings.frames !== undefined) {
    scope.at("frames").fault("give either fps or frames, not both");
  }
  for (const key of ["bands", "colors"] as const) {
    if (settings[key] === 1) scope.at(key).fault("must be 0, or 2 or more, not 1");
  }
  for (const name of isObject(settings.equipment) ? Object.keys(settings.equipment) : []) {
    scope.at("equipment", name).attempt(() => checkPieceName(name));
  }
  throwFaults(scope.faults);
  return settings;
}

/** The text of a settings file. Its fields come in a fixed order. */
export function formatSettings(settings: BakeSettings): string {
  return formatJson(parseSettings(JSON.parse(JSON.stringify(settings))));
}
