import type { BakeSettings } from "celwork/formats";
import { type BakeResult, bake } from "celwork/web";
import { ATLAS_FORMATS, type AtlasFormat, fileName } from "../export/formats.js";
import type { JobControls } from "../export/job.js";
import type { Binding } from "../export/settings.js";
import { stemOf } from "../state/origin.js";
import { unlessEmpty } from "../state/unless-empty.js";
import type { Scrub } from "../ui/fields/control.js";
import type { BakeDocument, Change } from "./bake-document.js";
import { wordsOf } from "./humanoid-roles.js";
import { fileNameIn } from "./paths.js";
import type { RigSession } from "./rig-session.js";

/** More would be slow to preview, and too small to judge. */
export const MOST_PREVIEWED = 16;

/** For "Undo change …", where a field's own name is not the user's word. */
const WORDS: Partial<Record<keyof BakeSettings, string>> = {
  fps: "frame rate",
  pot: "power of two",
  maxSize: "largest page",
  normals: "normal maps",
  forward: "facing",
  look: "style",
  colors: "colours",
  outlineColor: "outline colour",
  shadowColor: "shadow colour",
};
const labelOf = (key: keyof BakeSettings): string => `change ${WORDS[key] ?? wordsOf(key)}`;

/** The bake dialog's view of the settings. */
export class BakeForm {
  readonly document: BakeDocument;

  constructor(readonly session: RigSession) {
    this.document = session.document;
  }

  get settings(): BakeSettings {
    return this.document.settings.value;
  }

  /** The props of a control for one field. Setting it clears those that it `excludes`. */
  bind<Key extends keyof BakeSettings>(
    key: Key,
    excludes?: keyof BakeSettings,
  ): Binding<BakeSettings[Key]> & { onScrub(): Scrub<NonNullable<BakeSettings[Key]>> } {
    const changeTo =
      (value: BakeSettings[Key] | undefined): Change =>
      (settings) => ({ ...settings, ...(excludes && { [excludes]: undefined }), [key]: value });
    return { value: this.settings[key], ...this.document.control(labelOf(key), changeTo) };
  }

  /** Undefined to open the result in the editor. */
  get atlas(): AtlasFormat | undefined {
    const { format, output = ".cel.json" } = this.settings;
    const implied = /\.cel\.json$/i.test(output) ? undefined : /\.xml$/i.test(output) ? "actions" : "pixi";
    return ATLAS_FORMATS.find((atlas) => atlas.format === (format ?? implied));
  }

  /** Each atlas format has its own, since pages are named after it. */
  usualStem(atlas: AtlasFormat | undefined): string {
    const stem = stemOf(this.document.origin.value.name);
    return atlas === undefined ? stem : `${stem}-${atlas.suffix}`;
  }

  /** Undefined while it is the usual one. */
  get stem(): string | undefined {
    const stem = stemOf(this.name);
    return stem === this.usualStem(this.atlas) ? undefined : stem;
  }

  get name(): string {
    return fileNameIn(this.settings.output ?? `${this.usualStem(undefined)}.cel.json`);
  }

  /** The folder that `output` names stays. */
  outputAs(stem: string | undefined, atlas: AtlasFormat | undefined): Change {
    return ({ output = "", normals, ...settings }) => {
      const folder = output.slice(0, output.length - fileNameIn(output).length);
      const path = folder + fileName(stem ?? this.usualStem(atlas), atlas?.ending ?? ".cel.json");
      const isUsual = path === `${this.usualStem(undefined)}.cel.json`;
      return { ...settings, output: isUsual ? undefined : path, format: atlas?.format, normals };
    };
  }

  /** Those that will be baked. */
  get clips(): readonly string[] {
    return this.session.fitted.settings.value.clips ?? this.session.rig.clips.map(({ name }) => name);
  }

  /** Undefined stands for all. Chosen clips that the model lacks for now stay chosen. */
  setClips(clips: readonly string[] | undefined): void {
    const known = new Set(this.session.rig.clips.map(({ name }) => name));
    const gone = this.settings.clips?.filter((name) => !known.has(name)) ?? [];
    this.document.edit("choose clips", (settings) => ({ ...settings, clips: clips && [...clips, ...gone] }));
  }

  /** Undefined leaves it to the baker's guess. */
  loops(clip: string): boolean | undefined {
    const { loop, once } = this.settings;
    return once?.includes(clip) ? false : loop?.includes(clip) || undefined;
  }

  setLoops(clip: string, loops: boolean | undefined): void {
    const listed = (list: readonly string[] = [], isIn = false): string[] | undefined =>
      unlessEmpty([...list.filter((name) => name !== clip), ...(isIn ? [clip] : [])]);
    this.document.edit("change looping", (settings) => ({
      ...settings,
      loop: listed(settings.loop, loops === true),
      once: listed(settings.once, loops === false),
    }));
  }

  bake(controls: JobControls): Promise<BakeResult> {
    return bake(this.session.rig, this.name, { ...this.session.fitted.options.peek(), ...controls });
  }

  /** A true bake of one clip, so that the preview cannot differ from the result in anything but its framing. */
  sample(clip: string | undefined, signal: AbortSignal): Promise<BakeResult> {
    const { format, normals, maxSize, padding, extrude, pot, trim, ...options } =
      this.session.fitted.options.peek();
    const directions = options.directions && Math.min(options.directions, MOST_PREVIEWED);
    const clips = clip === undefined ? undefined : [clip];
    return bake(this.session.rig, "preview.cel.json", { ...options, directions, clips, signal });
  }
}
