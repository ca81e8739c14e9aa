import { X } from "lucide-preact";
import type { JSX } from "preact";
import { counted } from "../inspector/form.js";
import { Action } from "../inspector/parts/action.js";
import { Section } from "../inspector/parts/section.js";
import { wornSkins } from "../setup/parts.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import type { Scrub } from "../ui/fields/control.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { editingOf } from "./editing.js";
import { poseOf, rounded, type Shape, shapeAt, weightsOf } from "./shape.js";
import { bindAutomatically, toggleBone } from "./weights/binding.js";
import { guessBones } from "./weights/guess-bones.js";
import { WeightPainter } from "./weights/painting.js";

interface WeightsProps {
  readonly editor: Editor;
  readonly shape: Shape;
}

/** The bones that a shape is bound to. With the weights tool, one of them is chosen for painting. */
export function WeightsSection({ editor, shape }: WeightsProps): JSX.Element {
  const studio = useStudio();
  const editing = editingOf(editor);
  const { bones } = shape;
  const free = (editor.version.value.spec.skeleton?.bones ?? [])
    .map(({ name }) => name)
    .filter((name) => !bones.includes(name));
  const toggle = (label: string, bone: string): void =>
    editing.edit(label, (...given) => toggleBone(...given, bone));
  const all = editing.selectedOf(shape.spec.type === "mesh" ? ["mesh", "linkedMesh"] : [shape.spec.type]);
  const bind = (label: string, wanted: (each: Shape) => readonly string[]) => (): unknown =>
    studio.attempt(() => {
      const chosen = all.map((address) => wanted(shapeAt(editor.data, address)));
      editing.edit(label, (data, _, pose) => {
        for (const [at, address] of all.entries())
          bindAutomatically(data, shapeAt(data, address), pose, chosen[at]);
      });
    });
  const guess = (each: Shape): readonly string[] =>
    each.bones.length > 0 ? each.bones : guessBones(editor.data, each, editing.setUp(), wornSkins(editor));
  const isPainting = editor.tool.value === "weights";
  const hasSelection = isPainting && editing.selected.value.size > 0;
  const choose = (bone: string): void => {
    editing.wantedBone.value = bone;
    editor.tool.value = "weights";
  };
  return (
    <Section
      title="Weights"
      part="weights"
      note={bones.length > 0 ? counted(bones.length, "bone") : `moves with ${shape.slotBone}`}
    >
      <div class="mesh-buttons">
        <button
          type="button"
          class={isPainting && bones.length === 0 ? "primary" : undefined}
          title={bones.length > 0 ? "Works out all weights afresh" : "Binds it to the bones that lie on it"}
          onClick={bind("weight automatically", guess)}
        >
          {all.length > 1 ? `Weight all ${all.length}` : "Automatic weights"}
        </button>
        {bones.length > 0 && (
          <button type="button" title="Lets go of all bones" onClick={bind("unbind", () => [])}>
            Unbind
          </button>
        )}
      </div>
      {bones.map((bone) => (
        <Field key={bone}>
          <label class="pick-row bound-bone" title="Show and paint its weights">
            <input
              type="radio"
              name="painted bone"
              checked={isPainting && bone === editing.bone.value}
              onChange={() => choose(bone)}
            />
            <span class="clipped">{bone}</span>
          </label>
          {hasSelection && <TypedWeight editor={editor} shape={shape} bone={bone} />}
          <Action icon={X} label={`Unbind ${bone}`} run={() => toggle("unbind bone", bone)} />
        </Field>
      ))}
      {free.length > 0 && (
        <Field>
          <ChoiceInput<string>
            label="Bind a bone"
            placeholder="Bind a bone…"
            value={undefined}
            choices={free}
            onChange={(bone) => toggle("bind bone", bone)}
          />
        </Field>
      )}
    </Section>
  );
}

/** A bone's weight on the selected vertices, in percent. */
function TypedWeight({ editor, shape, bone }: WeightsProps & { readonly bone: string }): JSX.Element {
  const editing = editingOf(editor);
  const [selected, weights] = [editing.selected.value, weightsOf(shape)];
  const values = [
    ...new Set([...selected].map((vertex) => rounded(100 * (weights[vertex].get(bone) ?? 0), 1))),
  ];
  const begin = (): Scrub<number> => {
    const painter = new WeightPainter(editor.data, shape, poseOf(editing.setUp()));
    const gesture = editor.begin("change weight");
    editing.wantedBone.value = bone;
    return {
      ...gesture,
      update: (percent) => gesture.update(() => painter.set(selected, bone, percent / 100)),
    };
  };
  const onChange = (percent = 0): void => {
    if (percent < 0 || percent > 100) {
      throw new Error("must be from 0 to 100");
    }
    const scrub = begin();
    try {
      scrub.update(percent);
    } finally {
      scrub.finish();
    }
  };
  return (
    <NumberInput
      label={`Weight of ${bone}`}
      value={values.length === 1 ? values[0] : undefined}
      placeholder="mixed"
      start={values[0]}
      unit="%"
      min={0}
      max={100}
      disabled={shape.bones.length < 2}
      onChange={onChange}
      onScrub={begin}
    />
  );
}
