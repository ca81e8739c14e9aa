import type { Signal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { Action } from "../inspector/parts/action.js";
import { Section } from "../inspector/parts/section.js";
import { setKey } from "../keys/tracks.js";
import { clamp } from "../state/clamp.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import { Tabs } from "../ui/tabs.js";
import { BRUSH_SIZES, deformTrackOf, editingOf, type WeightMode } from "./editing.js";
import { HEAT_COLORS } from "./heat-map.js";
import { removeSelected } from "./mesh-keys.js";
import { MeshSection } from "./mesh-section.js";
import type { Shape } from "./shape.js";

const MODES: Record<WeightMode, string> = {
  bind: "Bind",
  select: "Select",
  add: "Add",
  subtract: "Subtract",
  smooth: "Smooth",
};

/** The inspector while the mesh or the weights tool is on. */
export function MeshPanel({ editor }: { readonly editor: Editor }): JSX.Element {
  const { shape, spec } = editingOf(editor);
  const isWeighting = editor.tool.value === "weights";
  return (
    <div class="inspector-panel mesh-panel">
      {shape.value === undefined && spec.value?.type !== "picture" && (
        <p class="note mesh-empty">Select a picture, a mesh, a box, a clipping or a path.</p>
      )}
      {shape.value && !isWeighting && <VertexSection editor={editor} shape={shape.value} />}
      {shape.value && isWeighting && shape.value.bones.length > 0 && <BrushSection editor={editor} />}
      <MeshSection editor={editor} />
    </div>
  );
}

function VertexSection({ editor, shape }: { readonly editor: Editor; readonly shape: Shape }): JSX.Element {
  const studio = useStudio();
  const editing = editingOf(editor);
  const [isSetUp, count] = [editor.mode.value === "setup", editing.selected.value.size];
  const canSlide = isSetUp && shape.spec.type === "mesh";
  const keyRest = (): void => {
    const [clip, selected] = [editor.selection.peek().clip, editing.selected.peek()];
    const value = (editing.offsets.peek() ?? []).flatMap((own, vertex) =>
      own.flatMap((offset) => (selected.size === 0 || selected.has(vertex) ? [0, 0] : offset)),
    );
    editor.edit("reset deform", (data) =>
      setKey(data, clip, deformTrackOf(shape), editor.clock.time.peek(), value),
    );
  };
  return (
    <Section
      title="Vertices"
      part="vertices"
      note={`${count} of ${shape.influences.length} selected`}
      actions={
        isSetUp && (
          <Action
            icon={Trash2}
            label="Remove vertices"
            disabled={count === 0}
            run={() => removeSelected(editing)}
          />
        )
      }
    >
      {canSlide && (
        <Field label="Stretch" hint="On, the picture goes with the vertices. Off, they slide over it">
          <SwitchInput
            value={editing.stretches.value}
            onChange={(isOn) => {
              editing.stretches.value = isOn;
            }}
          />
          <span class="note clipped">
            {editing.stretches.value ? "the picture follows" : "the picture stays"}
          </span>
        </Field>
      )}
      <Field label="Softness" hint="Vertices within this distance follow the ones that you move">
        <NumberInput
          value={editing.softness.value}
          unit="px"
          min={0}
          disabled={canSlide && !editing.stretches.value}
          onChange={(value = 0) => {
            editing.softness.value = Math.max(value, 0);
          }}
        />
      </Field>
      {!isSetUp && editor.clip.value && (
        <div class="mesh-buttons">
          <button
            type="button"
            title="Sets a key at the playhead with no deform"
            onClick={() => studio.attempt(keyRest)}
          >
            {count > 0 ? "Reset selected vertices" : "Reset all vertices"}
          </button>
        </div>
      )}
    </Section>
  );
}

function BrushSection({ editor }: { readonly editor: Editor }): JSX.Element {
  const { mode, wantedMode, brushSize, strength } = editingOf(editor);
  const slider = (
    label: string,
    setting: Signal<number>,
    unit: string,
    scale: number,
    min: number,
    max: number,
  ): JSX.Element => {
    const value = Math.round(setting.value * scale);
    const set = (wanted = value): void => {
      setting.value = clamp(wanted, min, max) / scale;
    };
    return (
      <Field label={label}>
        <input
          type="range"
          tabIndex={-1}
          aria-hidden
          min={min}
          max={max}
          value={value}
          onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
        />
        <NumberInput value={value} unit={unit} min={min} max={max} onChange={set} />
      </Field>
    );
  };
  return (
    <Section title="Brush" part="brush">
      <Tabs
        label="What the pointer does"
        titles={MODES}
        value={mode.value}
        onChange={(value) => {
          wantedMode.value = value;
        }}
      />
      {slider("Size", brushSize, "px", 1, BRUSH_SIZES.min, BRUSH_SIZES.max)}
      {slider("Strength", strength, "%", 100, 1, 100)}
      <p class="note heat-legend">
        0%
        <span style={{ background: `linear-gradient(to right, ${HEAT_COLORS})` }} />
        100%
      </p>
    </Section>
  );
}
