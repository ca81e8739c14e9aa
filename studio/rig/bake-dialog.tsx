import { load } from "celwork/web";
import type { JSX } from "preact";
import { ClipPicker } from "../export/clip-picker.js";
import { ATLAS_FORMATS } from "../export/formats.js";
import { useJob } from "../export/job.js";
import { JobFooter } from "../export/job-footer.js";
import { PageFields } from "../export/page-fields.js";
import { useStudio } from "../state/context.js";
import { Editor } from "../state/editor.js";
import { Dialog } from "../ui/dialog.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { CameraFields, FrameFields, LookFields } from "./bake-fields.js";
import type { BakeForm } from "./bake-form.js";
import { LayerFields } from "./bake-layer-fields.js";
import { BakePreview } from "./bake-preview.js";

interface BakeDialogProps {
  readonly form: BakeForm;
  onClose(): void;
}

export function BakeDialog({ form, onClose }: BakeDialogProps): JSX.Element {
  const studio = useStudio();
  const job = useJob();
  const { output, picture, session } = form;
  const { atlas, clips } = output.all.value;
  const names = session.rig.clips.map(({ name }) => name);

  const start = async (): Promise<void> => {
    const baked = await job.run(async (controls) => {
      const { files, warnings } = await form.bake(controls);
      return {
        files,
        warnings,
        data: atlas ? undefined : await load(files, { signal: controls.signal, addins: studio.addins.set }),
      };
    });
    if (baked !== undefined) {
      const { files, warnings, data } = baked;
      onClose();
      await studio.attempt(() =>
        data
          ? studio.files.show(new Editor(data, { name: form.name }, false))
          : studio.files.deliver(files, form.name),
      );
      studio.notices.warn(warnings);
    }
  };
  const count = Math.max(form.clips.length, 1);
  const summary = `${form.name} · ${count} ${count === 1 ? "clip" : "clips"} × ${picture.all.value.directions ?? 8} directions`;
  const footer = (
    <JobFooter job={job} action="Bake" disabled={clips?.length === 0} onStart={start}>
      {clips?.length === 0 ? "Choose at least one clip." : summary}
    </JobFooter>
  );
  return (
    <Dialog title="Bake sprites" footer={footer} onClose={onClose}>
      <fieldset class="job-form bake" disabled={job.isRunning.value}>
        <div class="bake-column">
          <h3 class="heading">Output</h3>
          <Field label="Name">
            <TextInput {...output.bind("stem")} placeholder={form.usualStem} />
          </Field>
          <Field label="Result">
            <ChoiceInput
              value={atlas?.id ?? "editor"}
              choices={[
                { value: "editor", label: "Open in the editor" },
                ...ATLAS_FORMATS.map(({ id, label }) => ({ value: id, label })),
              ]}
              onChange={(id) => output.set({ atlas: ATLAS_FORMATS.find((format) => format.id === id) })}
            />
          </Field>
          <PageFields settings={form.pages} />
          {atlas && (
            <Field label="Normal maps" hint="A second image for each page, for lighting in a game">
              <SwitchInput {...output.bind("normals")} />
            </Field>
          )}
          {names.length > 1 && <ClipPicker names={names} {...output.bind("clips")} />}
          <LayerFields form={form} />
        </div>
        <BakePreview form={form} isHeld={job.isRunning.value} />
        <div class="bake-column">
          <FrameFields form={form} />
          <CameraFields form={form} />
          <LookFields form={form} />
        </div>
      </fieldset>
    </Dialog>
  );
}
