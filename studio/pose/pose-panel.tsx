import "./pose.css";
import { useComputed } from "@preact/signals";
import type { BoneKeysSpec, ConstraintKeysSpec, ConstraintSpec } from "celwork/skeleton";
import { PersonStanding } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { Action } from "../inspector/parts/action.js";
import { Section } from "../inspector/parts/section.js";
import type { SkeletonTrack } from "../keys/key.js";
import { BENDS, INHERITS } from "../setup/choices.js";
import { bonesOf, namesOfKind } from "../setup/parts.js";
import { CONSTRAINT_TYPES } from "../setup/tree-rows.js";
import type { Editor } from "../state/editor.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import { KeyRow, type RowValues } from "./key-row.js";
import { resetPose } from "./pose-commands.js";
import { SlotRows } from "./slot-rows.js";

interface RowsProps {
  readonly editor: Editor;
  readonly names: readonly string[];
}

type ConstraintField = keyof ConstraintKeysSpec;

const MOVE_MIXES = { mixRotation: "Mix rotation", mixX: "Mix X", mixY: "Mix Y" };
const CONSTRAINT_LABELS: Record<ConstraintSpec["type"], Partial<Record<ConstraintField, string>>> = {
  ik: { mix: "Mix", bend: "Bend", softness: "Softness", stretch: "Stretch", compress: "Compress" },
  transform: { ...MOVE_MIXES, mixScaleX: "Mix scale X", mixScaleY: "Mix scale Y", mixShearY: "Mix shear" },
  path: { position: "Position", spacing: "Spacing", ...MOVE_MIXES },
  physics: {
    ...{ mix: "Mix", inertia: "Inertia", strength: "Strength", damping: "Damping", mass: "Mass" },
    ...{ wind: "Wind", gravity: "Gravity", reset: "Reset" },
  },
};
const COARSE_FIELDS: readonly ConstraintField[] = ["softness", "strength", "wind", "gravity"];

/** The selected bones, slots or constraint at the playhead. Only its rows follow the playhead and the keys. */
export function PosePanel({ editor }: { readonly editor: Editor }): JSX.Element {
  const selected = useComputed(() => {
    const { bone, slot, attachment } = editor.selection.value;
    const kind = bone !== undefined ? "bone" : slot !== undefined ? "slot" : "constraint";
    return JSON.stringify([kind, attachment === undefined ? namesOfKind(editor.parts.value, kind) : [slot]]);
  }).value;
  const skeleton = useComputed(() => editor.version.value.spec.skeleton).value;
  const [kind, names]: ["bone" | "slot" | "constraint", string[]] = JSON.parse(selected);
  const name = names[names.length - 1];
  if (editor.clip.value === undefined || name === undefined) {
    return <p class="muted pose-hint">A pose belongs to a clip. Add one with + above the clips.</p>;
  }
  const constraints = (skeleton?.constraints ?? []).filter((each) =>
    kind === "constraint" ? each.name === name : kind === "bone" && bonesOf(each).includes(name),
  );
  const note = names.length > 1 ? `${name} and ${names.length - 1} more` : name;
  const reset = (
    <Action icon={PersonStanding} label="Reset to the set-up pose" run={() => resetPose(editor)} />
  );
  return (
    <div class="inspector-panel pose-panel">
      <Fragment key={selected}>
        {kind !== "constraint" && (
          <Section title={kind === "bone" ? "Bone" : "Slot"} part={kind} note={note} actions={reset}>
            {kind === "bone" ? (
              <BoneRows editor={editor} names={names} />
            ) : (
              <SlotRows editor={editor} names={names} />
            )}
          </Section>
        )}
        {constraints.map((spec) => (
          <Section
            key={`${spec.type} ${spec.name}`}
            title={`${CONSTRAINT_TYPES[spec.type].title} constraint`}
            part="constraint"
            note={spec.name}
            actions={kind === "constraint" && reset}
          >
            <ConstraintRows editor={editor} spec={spec} />
          </Section>
        ))}
      </Fragment>
    </div>
  );
}

function BoneRows({ editor, names }: RowsProps): JSX.Element {
  const all = (...fields: (keyof BoneKeysSpec)[]): SkeletonTrack[][] =>
    names.map((bone) => fields.map((field) => ({ bone, field })));
  const pair = (label: string, hint: string, tracks: SkeletonTrack[][], step = 1): JSX.Element => (
    <KeyRow editor={editor} label={label} hint={hint} tracks={tracks}>
      {({ field }) => (
        <span class="pair-input">
          <NumberInput {...field(0)} label={`${label} x`} prefix="X" step={step} />
          <NumberInput {...field(1)} label={`${label} y`} prefix="Y" step={step} />
        </span>
      )}
    </KeyRow>
  );
  return (
    <>
      <KeyRow
        editor={editor}
        label="Rotation"
        hint="Degrees clockwise from the set-up pose"
        tracks={all("rotation")}
      >
        {({ field }) => <NumberInput {...field()} unit="°" />}
      </KeyRow>
      {pair("Position", "Pixels from the set-up pose, along its parent's axes", all("x", "y"))}
      {pair("Scale", "It multiplies the scale of the set-up pose", all("scaleX", "scaleY"), 0.01)}
      {pair("Shear", "Degrees from the set-up pose", all("shearX", "shearY"))}
      <KeyRow editor={editor} label="Inherit" hint="What it takes from its parent" tracks={all("inherit")}>
        {({ field }) => <ChoiceInput {...field<string>()} choices={INHERITS} />}
      </KeyRow>
      <Field>
        <p class="note">Values count from the set-up pose.</p>
      </Field>
    </>
  );
}

function ConstraintRows({
  editor,
  spec,
}: {
  readonly editor: Editor;
  readonly spec: ConstraintSpec;
}): JSX.Element {
  const control = (name: ConstraintField, { field }: RowValues): JSX.Element => {
    if (name === "reset") {
      return <span class="note spacer">A key stills the spring</span>;
    }
    if (name === "stretch" || name === "compress") {
      return <SwitchInput {...field<boolean>()} />;
    }
    if (name === "bend") {
      return <ChoiceInput {...field()} choices={BENDS} />;
    }
    const range = name.startsWith("mix") ? { min: 0, max: 1 } : {};
    return <NumberInput {...field()} {...range} step={COARSE_FIELDS.includes(name) ? 1 : 0.01} />;
  };
  const labels = Object.entries(CONSTRAINT_LABELS[spec.type]) as [ConstraintField, string][];
  return (
    <>
      {labels.map(([field, label]) => (
        <KeyRow key={field} editor={editor} label={label} tracks={[[{ constraint: spec.name, field }]]}>
          {(row) => control(field, row)}
        </KeyRow>
      ))}
    </>
  );
}
