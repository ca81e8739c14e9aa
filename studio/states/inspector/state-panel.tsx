import { Flag, FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { counted } from "../../inspector/form.js";
import { NameInput, OptionalChoice } from "../../inspector/parts/inputs.js";
import { Section } from "../../inspector/parts/section.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { unlessDeclined } from "../../ui/questions.js";
import { renameNode } from "../commands.js";
import { clipNames } from "../model/art.js";
import { clipsOf, levelsTo, stateAt, statesIn } from "../model/graph.js";
import { valueNames } from "../model/params.js";
import { changeKind, exitsOf, type Kind, kindOf } from "../model/state-edits.js";
import type { PaneProps } from "../props.js";
import { BlendSection } from "./blend-section.js";
import { including, NumberOrParam } from "./inputs.js";
import { TransitionList } from "./transition-list.js";

const KINDS = Object.entries({
  clip: "a clip",
  blend: "a blend space",
  states: "states of its own",
  nothing: "nothing",
}).map(([value, label]) => ({ value: value as Kind, label }));
const LOOPS = [
  { value: true, label: "for ever" },
  { value: false, label: "no, plays once" },
];

export function StatePanel({ graphs, live, name }: PaneProps & { readonly name: string }): JSX.Element {
  const { data } = graphs.editor;
  const level = graphs.level.value;
  const form = graphs.form("state", (_, own) => stateAt(own, name) ?? {});
  const state = form.spec;
  const kind = kindOf(state);
  const isOneShot = levelsTo(graphs.graph.value, graphs.selection.value)[0].start === undefined;
  const inner = statesIn(state).map(([path]) => path);

  const setKind = (wanted: Kind): void => {
    const [count, noun] = kind === "states" ? [inner.length, "state"] : [clipsOf(state).length, "clip"];
    const loss =
      count > 1 && wanted !== "states"
        ? `“${name}” has ${counted(count, noun)}, and would keep one clip at most.`
        : undefined;
    unlessDeclined(graphs.studio, { title: "Change what it plays?", loss, verb: "Change" }, () =>
      graphs.edit("change what a state plays", (graph, own) => changeKind(graph, own, name, wanted, data)),
    );
  };
  const makeStart = (): void =>
    graphs.run("change the start", (_, own) => void Object.assign(own, { start: name, fadeOut: undefined }));
  return (
    <>
      <Section title="State" part="state">
        <Field label="Name">
          <TextInput value={name} onChange={(after) => renameNode(graphs, name, after)} />
          <button
            type="button"
            aria-pressed={level.start === name}
            title="Begin in this state"
            onClick={makeStart}
          >
            <Flag size={13} aria-hidden /> Start
          </button>
        </Field>
        <Field label="Plays" name="blend states">
          <ChoiceInput value={kind} choices={KINDS} onChange={setKind} />
        </Field>
        {(kind === "clip" || kind === "nothing") && (
          <Field label="Clip" name="clip">
            <NameInput
              {...form.field("clip")}
              names={including(clipNames(data), state.clip)}
              placeholder="none"
            />
          </Field>
        )}
        {(kind === "clip" || kind === "blend") && (
          <>
            <Field
              label="Speed"
              name="speed"
              hint="1 is the clip's own pace, and a negative speed plays it backwards"
            >
              <NumberOrParam
                {...form.field("speed")}
                label="Speed from"
                params={valueNames(graphs.graph.value)}
              />
            </Field>
            <Field
              label="Loops"
              name="loop"
              hint="Left alone, it plays once if a transition always leaves it at its end"
            >
              <OptionalChoice
                {...form.field("loop")}
                placeholder={isOneShot ? "as a one-shot: once" : "as its clip does"}
                choices={LOOPS}
              />
            </Field>
          </>
        )}
        {kind === "states" && (
          <Field label="Starts in" name="start">
            <ChoiceInput {...form.field("start")} choices={inner} />
            <button
              type="button"
              title="Show its states (Enter, or a double click)"
              onClick={() => graphs.select({ path: [...graphs.selection.peek().path, name] })}
            >
              <FolderOpen size={13} aria-hidden /> Open
            </button>
          </Field>
        )}
      </Section>
      {state.blend && (
        <BlendSection
          {...{ graphs, live, name }}
          form={form.nested("blend", state.blend, (blend) => ({ blend }))}
        />
      )}
      <TransitionList {...{ graphs, live }} title="Ways out" indices={exitsOf(level, name)} from={name} />
    </>
  );
}
