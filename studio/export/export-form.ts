import { signal } from "@preact/signals";
import type { Addins } from "celwork/addin";
import type { PackOptions, RenderOptions } from "celwork/web";
import type { Editor } from "../state/editor.js";
import { stemOf } from "../state/work.js";
import { type Format, plainStem } from "./formats.js";
import type { JobControls, Product } from "./job.js";
import { runOrder } from "./run-order.js";
import { Settings } from "./settings.js";

export type ExporterValues = Record<string, string | number | boolean | undefined>;

/** What is chosen in the export dialog. Formats of one kind share their options. */
export class ExportForm {
  /** Undefined until the user types one. */
  readonly stem = signal<string | undefined>(undefined);
  readonly image: Settings<RenderOptions>;
  readonly atlas = new Settings<PackOptions>({});
  private readonly exporters = new Map<string, Settings<ExporterValues>>();

  constructor(
    readonly editor: Editor,
    private readonly addins: Addins,
  ) {
    const at = Math.round(editor.clock.time.peek());
    this.image = new Settings<RenderOptions>({ clip: editor.clip.peek()?.name, at });
  }

  valuesOf({ id }: Format): Settings<ExporterValues> {
    const settings = this.exporters.get(id) ?? new Settings<ExporterValues>({});
    this.exporters.set(id, settings);
    return settings;
  }

  /** It differs from the open file's, whose images an atlas's pages would otherwise be named like. */
  usualStem({ kind }: Format): string {
    const stem = stemOf(this.editor.origin.value.name);
    const { clip } = this.image.all.value;
    const part = kind === "atlas" ? "atlas" : kind === "exporter" ? undefined : clip;
    return plainStem(part === undefined ? stem : `${stem}-${part}`);
  }

  nameOf(format: Format): string {
    return plainStem(this.stem.value ?? this.usualStem(format)) + format.ending;
  }

  async run(format: Format, controls: JobControls): Promise<Product> {
    const { data } = this.editor;
    const name = this.nameOf(format);
    if (format.kind === "exporter") {
      // An add-in's code lives in the page, and so do the images' original bytes, which our own formats keep.
      const options = this.valuesOf(format).all.peek();
      const { files, warnings } = await this.addins.export(data, name, { options, signal: controls.signal });
      return { files: files.map((file) => new File([new Uint8Array(file.bytes)], file.name)), warnings };
    }
    if (format.kind === "atlas") {
      const options = { ...this.atlas.all.peek(), format: format.format };
      return runOrder({ task: "pack", name, options }, data, controls);
    }
    const { at, from, to, fps, ...shared } = this.image.all.peek();
    const options = format.kind === "still" ? { ...shared, at } : { ...shared, from, to, fps };
    return runOrder({ task: "render", name, options }, data, controls);
  }
}
