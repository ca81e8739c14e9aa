import type { JSX } from "preact";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { ColorInput } from "../ui/fields/color-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { PairInput } from "../ui/fields/pair-input.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import type { BakeForm } from "./bake-form.js";
import { PaletteFields } from "./bake-palette-fields.js";

interface FieldsProps {
  readonly form: BakeForm;
}

const PITCHES = { side: 0, isometric: 30, "top-down": 90 };

export function FrameFields({ form }: FieldsProps): JSX.Element {
  const { frames, pixelsPerUnit, inPlace } = form.settings;
  return (
    <>
      <h3 class="heading">Frames</h3>
      <Field label="Size">
        <PairInput
          {...form.bind("size")}
          parts={["width", "height"]}
          defaults={pixelsPerUnit === undefined ? [128, 128] : undefined}
          placeholder="fit"
          min={8}
          step={8}
        />
      </Field>
      <Field label="Pixels per unit" hint="Give a cast the same scale, and their sizes match">
        <NumberInput {...form.bind("pixelsPerUnit")} placeholder="fill the frame" start={32} min={1} />
      </Field>
      <Field label="Timing" hint="A frame rate, or a number of frames for every clip">
        <NumberInput
          label="Frame rate"
          {...form.bind("fps", "frames")}
          placeholder={frames === undefined ? 12 : undefined}
          min={1}
          unit="fps"
        />
        <NumberInput label="Frames in each clip" {...form.bind("frames", "fps")} min={1} unit="frames" />
      </Field>
      <Field label="In place" hint="Takes out the movement over the ground">
        <SwitchInput value={Boolean(inPlace)} onChange={(isOn) => form.session.setInPlace(isOn)} />
      </Field>
    </>
  );
}

export function CameraFields({ form }: FieldsProps): JSX.Element {
  const { view = "isometric", forward = "+z" } = form.settings;
  return (
    <>
      <h3 class="heading">Camera</h3>
      <Field
        label="Directions"
        hint="How many, and the first one's heading: 0° faces right and 90° the viewer"
      >
        <NumberInput {...form.bind("directions")} placeholder={8} min={1} max={360} />
        <NumberInput
          {...form.bind("heading")}
          label="First heading"
          placeholder={0}
          prefix="from"
          step={5}
          unit="°"
        />
      </Field>
      <Field label="View" hint="How far the camera looks down">
        <ChoiceInput
          value={view}
          choices={["side", "isometric", "top-down"] as const}
          onChange={form.bind("view", "pitch").onChange}
        />
        <NumberInput
          {...form.bind("pitch")}
          label="Pitch"
          placeholder={PITCHES[view]}
          min={-90}
          max={90}
          unit="°"
        />
      </Field>
      <Field label="Model faces" hint="The axis that the model looks along">
        <ChoiceInput
          onChange={form.bind("forward").onChange}
          value={forward}
          choices={["+z", "-z", "+x", "-x"] as const}
        />
      </Field>
    </>
  );
}

export function LookFields({ form }: FieldsProps): JSX.Element {
  const { look = "smooth" } = form.settings;
  const isPixel = look === "pixel";
  return (
    <>
      <h3 class="heading">Look</h3>
      <Field label="Style" hint="Pixel has hard edges, bands of light, lines and few colours">
        <ChoiceInput
          onChange={form.bind("look").onChange}
          value={look}
          choices={["smooth", "pixel"] as const}
        />
      </Field>
      <PaletteFields form={form} />
      <Field label="Shading" hint="Levels of light, 0 for smooth; and samples along each side of a pixel">
        <NumberInput
          {...form.bind("bands")}
          label="Bands"
          placeholder={isPixel ? 3 : 0}
          min={0}
          max={16}
          unit="bands"
        />
        <NumberInput
          {...form.bind("supersample")}
          label="Supersample"
          placeholder={isPixel ? 3 : 4}
          min={1}
          max={8}
          unit="samples"
        />
      </Field>
      <Field label="Outline">
        <NumberInput {...form.bind("outline")} placeholder={isPixel ? 1 : 0} min={0} max={16} unit="px" />
      </Field>
      <Field label="Outline colour">
        <ColorInput {...form.bind("outlineColor")} placeholder="#1a1a24" />
      </Field>
      <Field label="Light" hint="Degrees from the viewer: to the right, and up">
        <PairInput {...form.bind("light")} parts={["right", "up"]} defaults={[-35, 40]} step={5} />
      </Field>
      <Field label="Strength" hint="Of the key light, and of the light that reaches every side">
        <NumberInput
          {...form.bind("intensity")}
          label="Key light"
          placeholder={isPixel ? 1.1 : 0.85}
          min={0}
          max={10}
          step={0.05}
          unit="key"
        />
        <NumberInput
          {...form.bind("ambient")}
          label="Ambient light"
          placeholder={0.45}
          min={0}
          max={10}
          step={0.05}
          unit="ambient"
        />
      </Field>
    </>
  );
}
