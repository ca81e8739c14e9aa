import type { AnimationData } from "celwork";
import type { LoadOptions } from "celwork/web";
import type { JSX, TargetedMouseEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../inspector/form.js";
import { reasonOf } from "../state/errors.js";
import type { Box } from "../state/pictures.js";
import { Dialog } from "../ui/dialog.js";
import { ColorInput } from "../ui/fields/color-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { refusedFields } from "../ui/fields/refused-fields.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import { Tabs } from "../ui/tabs.js";
import { cutSprites, findSprites, guessSlicing } from "./find-sprites.js";
import { GridFields } from "./grid-fields.js";
import { Preview } from "./preview.js";
import { SpriteSheetView } from "./sheet-view.js";
import { backdropOf, type Slicing, splitRows } from "./slicing.js";

interface SlicerDialogProps {
  readonly name: string;
  /** The sheet as one picture. */
  readonly whole: AnimationData;
  cut(options: LoadOptions): Promise<AnimationData>;
  onClose(data?: AnimationData): void;
}

interface Outcome {
  readonly slicing: Slicing;
  readonly data?: AnimationData;
  readonly found?: readonly Box[];
  readonly error?: string;
}

const WAYS = { grid: "Even grid", sprites: "Find sprites" };

export function SlicerDialog({ name, whole, cut, onClose }: SlicerDialogProps): JSX.Element {
  const [image] = useState(() => whole.images.get(whole.images.names[0]));
  const [slicing, setSlicing] = useState(() => guessSlicing(image));
  const [outcome, setOutcome] = useState<Outcome>();
  const [failure, setFailure] = useState<string>();
  const change = (changes: Partial<Slicing>): void => setSlicing((earlier) => ({ ...earlier, ...changes }));

  // Sprites are told apart by what lies between them, so that must be clear.
  const sliceBy = (by: Slicing["by"]): void =>
    change({ by, colorKey: slicing.colorKey ?? (by === "sprites" ? backdropOf(image) : undefined) });

  const slice = async (signal?: AbortSignal): Promise<Outcome> => {
    const { by, gap: _, clipPerRow, ...options } = slicing;
    try {
      if (by === "sprites") {
        const [data, rows] = [await cut({ colorKey: slicing.colorKey, signal }), findSprites(image, slicing)];
        cutSprites(data, rows, slicing);
        return { slicing, data, found: rows.flat() };
      }
      const data = await cut({ ...options, signal });
      if (clipPerRow) {
        splitRows(data, image, slicing);
      }
      return { slicing, data };
    } catch (error) {
      return { slicing, error: reasonOf(error) };
    }
  };
  const keepWhole = (): Promise<Outcome> =>
    cut({ colorKey: slicing.colorKey }).then(
      (data) => ({ slicing, data }),
      (error) => ({ slicing, error: reasonOf(error) }),
    );
  useEffect(() => {
    setFailure(undefined);
    const superseded = new AbortController();
    slice(superseded.signal).then((next) => superseded.signal.aborted || setOutcome(next));
    return () => superseded.abort();
  }, [slicing]);
  const finish = async (
    { currentTarget }: TargetedMouseEvent<HTMLElement>,
    isSliced: boolean,
  ): Promise<void> => {
    const [refused] = refusedFields(currentTarget.closest("dialog"));
    const sliced = async (): Promise<Outcome> => (outcome?.slicing === slicing ? outcome : slice());
    const { data, error } = refused
      ? { data: undefined, error: refused }
      : await (isSliced ? sliced() : keepWhole());
    setFailure(error);
    if (data !== undefined) {
      onClose(data);
    }
  };

  const footer = (
    <>
      <button type="button" onClick={(event) => finish(event, false)}>
        Keep as one picture
      </button>
      <button
        type="button"
        class="primary"
        autofocus
        disabled={outcome?.error !== undefined}
        onClick={(event) => finish(event, true)}
      >
        Slice
      </button>
    </>
  );
  return (
    <Dialog title={`Slice ${name}`} footer={footer} onClose={() => onClose()}>
      <div class="slicer">
        <SpriteSheetView
          image={image}
          slicing={slicing}
          found={outcome?.found ?? []}
          onPick={(colorKey) => change({ colorKey })}
        />
        <div class="slicer-settings">
          <Preview data={outcome?.data} width={280} height={170} label="Preview" />
          <Tabs label="Slice by" titles={WAYS} value={slicing.by} onChange={sliceBy} />
          {slicing.by === "grid" ? (
            <GridFields {...{ image, slicing, change }} />
          ) : (
            <Field label="Join within" hint="Pieces that are closer than this are one picture">
              <NumberInput value={slicing.gap} unit="px" min={0} onChange={(gap = 0) => change({ gap })} />
            </Field>
          )}
          <Field label="Frame time">
            <NumberInput
              value={slicing.frameDuration}
              unit="ms"
              min={1}
              onChange={(time = 100) => change({ frameDuration: time })}
            />
          </Field>
          <Field label="Colour key" hint="This colour becomes transparent. Click the sheet to pick it.">
            <ColorInput
              value={slicing.colorKey}
              placeholder="click the sheet"
              onChange={(colorKey) => change({ colorKey })}
            />
          </Field>
          <Field label="Clip per row">
            <SwitchInput value={slicing.clipPerRow} onChange={(clipPerRow) => change({ clipPerRow })} />
          </Field>
          <p class={failure || outcome?.error ? "error" : "muted"} role="status">
            {failure ??
              outcome?.error ??
              (outcome?.found
                ? `Found ${counted(outcome.found.length, "picture")}`
                : outcome?.data?.warnings.join(". "))}
          </p>
        </div>
      </div>
    </Dialog>
  );
}
