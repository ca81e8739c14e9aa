import { computed, type ReadonlySignal } from "@preact/signals";
import { addClipFile, type BakeSettings } from "celwork/formats";
import type { RigData } from "celwork/rig";
import type { BakeOptions } from "celwork/web";
import { reasonOf } from "../state/errors.js";
import type { Assets } from "./assets.js";
import type { BakeDocument } from "./bake-document.js";
import { clipFileOf, socketNameOf } from "./mentions.js";
import { fitSettings } from "./misfits.js";
import { fileNameIn } from "./paths.js";
import { quaternionOf } from "./space.js";

/** What came of one of the settings' clip files. */
export interface AddedClips {
  readonly names: readonly string[];
  /** Why they cannot be put on the model. */
  readonly refusal?: string;
}

/** A value that stays the same object for as long as its JSON does, so that slow work on it is not done again. */
export function computedJson<Value>(make: () => Value): ReadonlySignal<Value> {
  const text = computed(() => JSON.stringify(make()));
  return computed(() => JSON.parse(text.value));
}

/** The model as `celwork bake` would set it up, but without what does not fit it. */
export class FittedRig {
  /** The model as its file has it. */
  readonly bare = computed(() => {
    const { rig } = this.document.assets.value.get(this.document.settings.value.model) ?? {};
    if (rig === undefined) {
      throw new Error("The model is not loaded.");
    }
    return rig;
  });

  private readonly clipSettings = computedJson((): BakeSettings => {
    const { celwork, version, model, clipFiles, events } = this.document.settings.value;
    return { celwork, version, model, clipFiles, events };
  });

  /** The model with the clips of its clip files. Retargeting is slow, so this follows only the fields that it needs. */
  readonly clipped = computed(() =>
    withClips(this.bare.value, this.clipSettings.value, this.document.assets.value),
  );

  private readonly fit = computed(() =>
    fitSettings(this.document.settings.value, this.clipped.value.rig, this.document.assets.value),
  );

  readonly settings = computed(() => this.fit.value.settings);
  readonly misfits = computed(() => this.fit.value.misfits);
  /** The names of the sockets that are marked in each frame. */
  readonly socketNames = computedJson(() => [...new Set(this.settings.value.sockets?.map(socketNameOf))]);

  private readonly forSockets = computed(() => {
    void this.socketNames.value;
    return this.clipped.value.rig.clone();
  });

  /** It stays the same object while only sockets move, which a rig passes on to its viewer by itself. */
  readonly rig = computed(() => {
    const rig = this.forSockets.value;
    for (const socket of this.settings.value.sockets ?? []) {
      if (typeof socket !== "string") {
        const { name, bone, translation, angles = [0, 0, 0], scale } = socket;
        rig.addSocket(name, { bone, offset: { translation, rotation: quaternionOf(angles), scale } });
      }
    }
    return rig;
  });

  /** For `bake`. */
  readonly options = computed((): BakeOptions => {
    const { $schema, celwork, version, model, output, clipFiles, events, ...options } = this.settings.value;
    const { attach, equipment = {}, palette } = options;
    const pieces = Object.entries(equipment).map(([name, piece]) => [
      name,
      { ...piece, attach: this.propsOf(piece.attach) },
    ]);
    return {
      ...options,
      sockets: this.socketNames.value,
      attach: this.propsOf(attach),
      equipment: Object.fromEntries(pieces),
      palette: typeof palette === "string" ? this.document.assets.value.get(palette)?.colors : palette,
    };
  });

  constructor(readonly document: BakeDocument) {}

  propsOf(paths: BakeSettings["attach"] = {}): Record<string, RigData> {
    const assets = this.document.assets.value;
    const props = Object.entries(paths).map(([holder, path]) => [holder, assets.get(path)?.rig]);
    return Object.fromEntries(props);
  }
}

function withClips(
  bare: RigData,
  settings: BakeSettings,
  assets: Assets,
): { readonly rig: RigData; readonly added: readonly AddedClips[]; readonly warnings: readonly string[] } {
  const rig = bare.clone();
  const warnings = [...bare.warnings];
  const added = (settings.clipFiles ?? []).map((entry): AddedClips => {
    const [fitting] = fitSettings({ ...settings, clipFiles: [entry] }, bare, assets).settings.clipFiles ?? [];
    const { file, ...options } = clipFileOf(fitting ?? entry);
    const source = fitting === undefined ? undefined : assets.get(file)?.rig;
    const earlier = new Set(rig.clips);
    try {
      const notes = source ? addClipFile(rig, source, file, options) : [];
      warnings.push(...notes.map((note) => `${fileNameIn(file)}: ${note}`));
      return { names: rig.clips.filter((clip) => !earlier.has(clip)).map(({ name }) => name) };
    } catch (error) {
      return { names: [], refusal: reasonOf(error) };
    }
  });
  for (const [clip, events] of Object.entries(fitSettings(settings, rig, assets).settings.events ?? {})) {
    for (const event of events) {
      try {
        rig.addEvent(clip, event);
      } catch (error) {
        warnings.push(`The event “${event.name}” of ${clip} is left out: ${reasonOf(error)}`);
      }
    }
  }
  return { rig, added, warnings };
}
