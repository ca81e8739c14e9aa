import { load } from "celwork/web";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ClipPicker } from "../export/clip-picker.js";
import { ATLAS_FORMATS } from "../export/formats.js";
import { useJob } from "../export/job.js";
import { JobFooter } from "../export/job-footer.js";
import { PageFields } from "../export/page-fields.js";
import { useStudio } from "../state/context.js";
import type { StudioState } from "../state/studio-state.js";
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

export function askToBake(studio: StudioState, form: BakeForm): void {
  form.session.clock.pause();
  studio.ask((close) => <BakeDialog form={form} onClose={close} />);
}

function BakeDialog({ form, onClose }: BakeDialogProps): JSX.Element {
  const studio = useStudio();
  const job = useJob();
  const { atlas, stem, settings, session, document } = form;
  // Settings cannot choose no clip at all, so that state is the dialog's own.
  const [emptied, setEmptied] = useState<typeof settings>();
  const clips = emptied !== undefined && String(emptied.clips) === String(settings.clips) ? [] : form.clips;
  const pickClips = (picked: readonly string[] | undefined): void => {
    setEmptied(picked?.length === 0 ? settings : undefined);
    if (picked?.length !== 0) form.setClips(picked);
  };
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
        data ? studio.files.bakeLink.showBake(data, form.name) : studio.files.deliver(files, form.name),
      );
      studio.notices.warn(warnings);
    }
  };
  const count = Math.max(form.clips.length, 1);
  const summary = `${form.name} · ${count} ${count === 1 ? "clip" : "clips"} × ${settings.directions ?? 8} directions`;
  const lacksClips = clips.length === 0 && names.length > 0;
  const { length: misfits } = session.fitted.misfits.value;
  const footer = (
    <JobFooter job={job} action="Bake" disabled={lacksClips} onStart={start}>
      {lacksClips ? "Choose at least one clip." : summary}
      {misfits > 0 && " · without what no longer fits"}
    </JobFooter>
  );
  return (
    <Dialog title="Bake sprites" footer={footer} onClose={onClose}>
      <fieldset class="job-form bake" disabled={job.isRunning.value}>
        <div class="bake-column">
          <h3 class="heading">Output</h3>
          <Field label="Name">
            <TextInput
              value={stem}
              placeholder={form.usualStem(atlas)}
              onChange={(typed) => document.edit("change name", form.outputAs(typed, atlas))}
            />
          </Field>
          <Field label="Result">
            <ChoiceInput
              value={atlas?.id ?? "editor"}
              choices={[
                { value: "editor", label: "Open in the editor" },
                ...ATLAS_FORMATS.map(({ id, label }) => ({ value: id, label })),
              ]}
              onChange={(id) =>
                document.edit(
                  "change result",
                  form.outputAs(
                    stem,
                    ATLAS_FORMATS.find((format) => format.id === id),
                  ),
                )
              }
            />
          </Field>
          <PageFields settings={form} />
          {(atlas || settings.normals) && (
            <Field label="Normal maps" hint="A second image for each page, for lighting in a game">
              <SwitchInput {...form.bind("normals")} />
            </Field>
          )}
          {names.length > 1 && <ClipPicker names={names} value={clips} onChange={pickClips} />}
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
