import type { AnimationData } from "celwork";
import { type BakeResult, load } from "celwork/web";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useJob } from "../export/job.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { type BakeForm, MOST_PREVIEWED } from "./bake-form.js";
import { HeadingGrid } from "./heading-grid.js";

interface BakePreviewProps {
  readonly form: BakeForm;
  /** Whether it leaves the processor to the bake itself. */
  readonly isHeld: boolean;
}

type Sample = BakeResult & { readonly data: AnimationData };

/** Milliseconds for which the options must stay the same. */
const SETTLE_MS = 120;

export function BakePreview({ form, isHeld }: BakePreviewProps): JSX.Element {
  const { clips, session } = form;
  const job = useJob();
  const [sample, setSample] = useState<Sample>();
  const [wanted, setWanted] = useState(session.clip.peek());
  const clip = clips.find((name) => name === wanted) ?? clips.at(0) ?? wanted;
  const loops = clip === undefined ? undefined : form.loops(clip);
  // Neither the choice of clips nor the output's name shows in it.
  const shown = JSON.stringify({ ...session.fitted.settings.value, clips: undefined, output: undefined });
  useEffect(() => {
    const refresh = async (): Promise<void> => {
      const next = await job.run(async ({ signal }) => {
        const result = await form.sample(clip, signal);
        return { ...result, data: await load(result.files, { signal }) };
      });
      setSample((earlier) => next ?? earlier);
    };
    const timer = isHeld ? undefined : setTimeout(refresh, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      job.cancel();
    };
  }, [form, job, clip, shown, isHeld]);

  const failure = job.failure.value;
  const guess = loops === undefined && sample ? `: ${sample.once.length > 0 ? "once" : "loop"}` : "";
  return (
    <section class="bake-preview" aria-label="Preview">
      {clip !== undefined && (
        <Field>
          <ChoiceInput<string> label="Previewed clip" value={clip} choices={clips} onChange={setWanted} />
          <ChoiceInput
            label="Whether this clip loops"
            value={loops}
            placeholder={`Automatic${guess}`}
            choices={[
              { value: true, label: "Loop" },
              { value: false, label: "Play once" },
            ]}
            onChange={(does) => form.setLoops(clip, does)}
            onClear={() => form.setLoops(clip, undefined)}
          />
        </Field>
      )}
      <div class="bake-stage" aria-busy={job.isRunning.value} data-stale={failure !== undefined}>
        {sample && <HeadingGrid data={sample.data} size={sample.size} isPaused={isHeld} />}
      </div>
      {failure === undefined ? (
        <p class="muted">{sample ? describe(sample, form) : "Drawing…"}</p>
      ) : (
        <p class="error" role="alert">
          {failure}
        </p>
      )}
    </section>
  );
}

function describe({ size, frames, pixelsPerUnit, data, warnings }: Sample, form: BakeForm): string {
  const { directions = 0, pixelsPerUnit: fixed } = form.settings;
  const each = frames / data.clips.count;
  return [
    `${size.join("×")} px, ${each} ${each === 1 ? "frame" : "frames"}, ${pixelsPerUnit} pixels a unit.`,
    directions > MOST_PREVIEWED && `${MOST_PREVIEWED} directions stand for the ${directions}.`,
    form.clips.length > 1 && fixed === undefined && "All clips share one scale, which may be smaller.",
    ...warnings.map((warning) => `Note: ${warning}.`),
  ]
    .filter(Boolean)
    .join(" ");
}
