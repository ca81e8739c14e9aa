import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../inspector/form.js";
import { Section } from "../inspector/parts/section.js";
import { useStudio } from "../state/context.js";
import type { Editor, Gesture } from "../state/editor.js";
import { Field } from "../ui/fields/field.js";
import { unlessDeclined } from "../ui/questions.js";
import { maskAt, traceMesh, turnIntoPicture } from "./convert.js";
import { editingOf } from "./editing.js";
import { deformTracksOf } from "./rewrite.js";
import { type Address, linksTo, poseOf, type Shape } from "./shape.js";

interface Tracing extends Omit<Gesture, "update"> {
  update(detail: number): void;
}

/** Makes a picture a mesh, and back. */
export function TraceSection({
  editor,
  address,
}: {
  readonly editor: Editor;
  readonly address: Address;
}): JSX.Element {
  const studio = useStudio();
  const editing = editingOf(editor);
  const shape = editing.shape.value;
  const tracing = useRef<Tracing | undefined>(undefined);
  // Meshes that are selected beside a picture keep the vertices that they have.
  const all = editing.selectedOf(shape ? ["mesh", "linkedMesh"] : ["picture"]);
  const noun = all.length > 1 ? ` all ${all.length}` : "";
  const begin = (): Tracing => {
    const [pose, detail] = [poseOf(editing.setUp()), editing.detail.peek()];
    const masks = all.map((each) => maskAt(editor.data, each));
    const gesture = editor.begin("trace mesh");
    editing.select([]);
    return {
      update: (wanted) =>
        gesture.update((data) => {
          for (const [at, each] of all.entries()) traceMesh(data, each, pose, masks[at], wanted);
        }),
      finish: gesture.finish,
      cancel() {
        gesture.cancel();
        editing.detail.value = detail;
      },
    };
  };
  const trace = (detail: number): unknown =>
    studio.attempt(() => {
      tracing.current ??= begin();
      editing.detail.value = detail;
      tracing.current.update(detail);
    });
  const finish = (): void => {
    tracing.current?.finish();
    tracing.current = undefined;
  };
  useEffect(() => finish, [address]);
  const revert = (mesh: Shape): void =>
    unlessDeclined(
      studio,
      { title: "Turn the mesh into a picture?", loss: lossOf(editor, mesh), verb: "Turn into picture" },
      () => editing.edit("turn mesh into picture", (data, _, pose) => turnIntoPicture(data, address, pose)),
    );
  const count = shape?.uvs.length ?? 0;
  return (
    <Section
      title="Tracing"
      part="mesh"
      note={shape && `${count.toLocaleString("en")} vertices, ${counted(shape.triangles.length, "triangle")}`}
    >
      <Field label="Detail" hint="Traces the outline as you drag">
        <input
          type="range"
          aria-label="Detail"
          min={0}
          max={100}
          step={5}
          value={editing.detail.value}
          onInput={({ currentTarget }) => trace(currentTarget.valueAsNumber)}
          onChange={finish}
          onPointerUp={finish}
          onBlur={finish}
          onKeyDown={({ key }) => key === "Escape" && tracing.current?.cancel()}
        />
      </Field>
      <div class="mesh-buttons">
        <button
          type="button"
          class={shape ? undefined : "primary"}
          title="Makes a mesh that follows the picture's outline"
          onClick={() => {
            trace(editing.detail.peek());
            finish();
          }}
        >
          {shape ? `Trace${noun} again` : `Trace${noun}`}
        </button>
        {shape && (
          <button type="button" onClick={() => studio.attempt(() => revert(shape))}>
            Back to picture
          </button>
        )}
      </div>
      {editing.spec.value?.type === "linkedMesh" && (
        <p class="note">
          It shares the mesh “{shape?.address.name}” of the skin “{shape?.address.skin}”, so changes reach
          that too.
        </p>
      )}
    </Section>
  );
}

function lossOf({ data }: Editor, { address, bones }: Shape): string | undefined {
  const keys = deformTracksOf(data, address).reduce((sum, track) => sum + track.get().length, 0);
  const links = linksTo(data, address).length;
  const lost = [bones.length > 0 && "its weights", keys > 0 && counted(keys, "deform key")].filter(Boolean);
  const sentences = [
    lost.length > 0 && `It will lose ${lost.join(" and ")}.`,
    links > 0 &&
      `${links === 1 ? "A mesh that is" : `${links} meshes that are`} linked to it will change too.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}
