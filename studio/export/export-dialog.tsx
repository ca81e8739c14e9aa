import "./export.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields/field.js";
import { TextInput } from "../ui/fields/text-input.js";
import { choose } from "../ui/questions.js";
import type { ExportForm } from "./export-form.js";
import { ExporterFields } from "./exporter-fields.js";
import { FormatList } from "./format-list.js";
import { type Format, formatsOf } from "./formats.js";
import { ImageFields } from "./image-fields.js";
import { useJob } from "./job.js";
import { JobFooter } from "./job-footer.js";
import { PackFields } from "./pack-fields.js";
import { ShownFields } from "./shown-fields.js";

interface ExportDialogProps {
  readonly form: ExportForm;
  onClose(): void;
}

export function ExportDialog({ form, onClose }: ExportDialogProps): JSX.Element {
  const studio = useStudio();
  const addins = studio.addins.set;
  const job = useJob();
  const [formats, setFormats] = useState(() => formatsOf(addins));
  const format = formats.find(({ id }) => id === form.format.value) ?? formats[0];

  const chooseFormat = async (next: Format): Promise<void> => {
    form.format.value = next.id;
    job.failure.value = undefined;
    // Only its code knows its options.
    if (next.kind === "exporter" && next.exporter === undefined) {
      await addins.connect(next.addin).catch((error: Error) => {
        job.failure.value = error.message;
      });
      setFormats(formatsOf(addins));
    }
  };
  /** Gives false if the user cancels. */
  const offerToFit = async (): Promise<boolean> => {
    const needed = form.neededCanvas(format);
    if (needed === undefined) {
      return true;
    }
    const { size, area } = needed;
    const edit = form.editor.data.size ? " Fitting it is an edit to the file, which Undo takes back." : "";
    const text = `The art reaches outside the ${size.join(" × ")} canvas, which would have to be ${area.width} × ${area.height}.${edit}`;
    const answer = await choose(studio, "Fit the canvas?", text, ["Cancel", "Cut it off", "Fit the canvas"]);
    if (answer === "Fit the canvas") {
      form.fitCanvas(area);
    }
    return answer !== undefined && answer !== "Cancel";
  };
  const start = async (): Promise<void> => {
    const product = await job.run(async (controls) =>
      (await offerToFit()) ? form.run(format, controls) : undefined,
    );
    if (product !== undefined) {
      onClose();
      studio.notices.warn(product.warnings);
      await studio.attempt(() => studio.files.deliver(product.files, form.nameOf(format)));
    }
  };
  const lacksClips = format.kind === "atlas" && form.atlas.all.value.clips?.length === 0;
  const footer = (
    <JobFooter job={job} action="Export" disabled={lacksClips} onStart={start}>
      {lacksClips ? "Choose at least one clip." : form.nameOf(format).replace("%04d.png", "0000.png, …")}
    </JobFooter>
  );
  return (
    <Dialog title="Export" footer={footer} onClose={onClose}>
      <fieldset class="job-form export" disabled={job.isRunning.value}>
        <FormatList formats={formats} chosen={format} onChoose={chooseFormat} />
        <div class="export-options">
          <h3>{format.label}</h3>
          <p class="muted">{format.description}</p>
          <Field label="Name">
            <TextInput
              value={form.stem.value}
              placeholder={form.usualStem(format)}
              onChange={(stem) => {
                form.stem.value = stem;
              }}
            />
          </Field>
          {(format.kind === "animation" || format.kind === "still") && (
            <ImageFields form={form} format={format} />
          )}
          {format.kind === "atlas" && <PackFields form={form} keepsLayers={format.format === "celwork"} />}
          {format.kind === "exporter" && (
            <ExporterFields key={format.id} specs={format.exporter?.options} values={form.valuesOf(format)} />
          )}
          <ShownFields form={form} format={format} />
        </div>
      </fieldset>
    </Dialog>
  );
}
