import { signal } from "@preact/signals";
import type { Clip, Rect } from "celwork";
import type { Addins } from "celwork/addin";
import type { PackOptions, RenderOptions } from "celwork/web";
import type { Editor } from "../state/editor.js";
import { namesOf } from "../state/free-name.js";
import { stemOf } from "../state/origin.js";
import { areaToFit, fitCanvas } from "./fit-canvas.js";
import { type Format, fileName, hasLoops, keepsLayers } from "./formats.js";
import type { JobControls, Product } from "./job.js";
import { runOrder } from "./run-order.js";
import { Settings } from "./settings.js";
import { shownData, shownSkins } from "./shown-data.js";

export type ExporterValues = Record<string, string | number | boolean | undefined>;

/** What is chosen in the export dialog, for as long as the file is open. Formats of one kind share their options. */
export class ExportForm {
  /** Undefined until the user types one. */
  readonly stem = signal<string | undefined>(undefined);
  /** The id of the format. Undefined stands for the first. */
  readonly format = signal<string | undefined>(undefined);
  readonly image = new Settings<RenderOptions>({});
  readonly atlas = new Settings<PackOptions>({});
  /** Whether a format with layers gets all of them, as a save does. */
  readonly keepsHidden = signal(false);
  private readonly exporters = new Map<string, Settings<ExporterValues>>();

  constructor(
    readonly editor: Editor,
    private readonly addins: Addins,
  ) {}

  /** Turns to the selected clip and the playhead. The rest stays as it was for the last export. */
  follow(): void {
    const { editor, image, atlas } = this;
    const clip = editor.clip.peek()?.name;
    if (clip !== image.all.peek().clip) {
      this.stem.value = undefined;
      image.set({ from: undefined, to: undefined });
    }
    image.set({ clip, at: Math.round(editor.clock.time.peek()) });
    const names = namesOf(editor.data.clips);
    atlas.set({ clips: atlas.all.peek().clips?.filter((name) => names.includes(name)) });
  }

  valuesOf({ id }: Format): Settings<ExporterValues> {
    const settings = this.exporters.get(id) ?? new Settings<ExporterValues>({});
    this.exporters.set(id, settings);
    return settings;
  }

  /** Each atlas format has its own, since pages are named after it. */
  usualStem(format: Format): string {
    const stem = stemOf(this.editor.origin.value.name);
    const clip = this.editor.data.clips.count > 1 ? this.image.all.value.clip : undefined;
    const part = format.kind === "atlas" ? format.suffix : format.kind === "exporter" ? undefined : clip;
    return fileName(part === undefined ? stem : `${stem}-${part}`, "");
  }

  nameOf(format: Format): string {
    return fileName(this.stem.value ?? this.usualStem(format), format.ending);
  }

  /** Those that an export starts from. */
  clipsOf({ kind }: Format): Clip[] {
    const names = { exporter: undefined, atlas: this.atlas.all.value.clips };
    const wanted = kind === "still" || kind === "animation" ? [this.image.all.value.clip] : names[kind];
    return [...this.editor.watch().clips].filter(({ name }) => wanted?.includes(name) ?? true);
  }

  /** The canvas that an image would need, if the one that it has cuts off some art. */
  neededCanvas({
    kind,
  }: Format): { readonly size: readonly [number, number]; readonly area: Rect } | undefined {
    const { data } = this.editor;
    const { clip, at, from, to, size = data.size } = this.image.all.peek();
    if (size === undefined || (kind !== "still" && kind !== "animation")) {
      return undefined;
    }
    const area = areaToFit(
      shownData(this.editor),
      size,
      kind === "still" ? { clip, from: at, to: at ?? 0 } : { clip, from, to },
    );
    return area && { size, area };
  }

  fitCanvas(area: Rect): void {
    // Without a canvas, an image takes the size of the art.
    if (this.editor.data.size !== undefined) {
      this.editor.edit("fit canvas", fitCanvas(area));
    }
    this.image.set({ size: undefined });
  }

  async run(format: Format, controls: JobControls): Promise<Product> {
    const data = shownData(this.editor, keepsLayers(format) && this.keepsHidden.peek());
    const name = this.nameOf(format);
    if (format.kind === "exporter") {
      // An add-in's code lives in the page, and so do the images' original bytes, which our own formats keep.
      const options = this.valuesOf(format).all.peek();
      const { files, warnings } = await this.addins.export(data, name, { options, signal: controls.signal });
      return { files: files.map((file) => new File([new Uint8Array(file.bytes)], file.name)), warnings };
    }
    if (format.kind === "atlas") {
      const options = { ...this.atlas.all.peek(), format: format.format, skin: shownSkins(this.editor) };
      return runOrder({ task: "pack", name, options }, data, controls);
    }
    const { at, from, to, fps, loops, ...shared } = this.image.all.peek();
    const options =
      format.kind === "still"
        ? { ...shared, at }
        : { ...shared, from, to, fps, loops: hasLoops(format) ? loops : undefined };
    return runOrder({ task: "render", name, options }, data, controls);
  }
}
