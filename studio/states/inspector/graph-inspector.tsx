import "../../inspector/inspector.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useKeptFocus } from "../../inspector/following.js";
import { counted } from "../../inspector/form.js";
import { Section } from "../../inspector/parts/section.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { ANY } from "../model/graph.js";
import { exitsOf } from "../model/state-edits.js";
import type { PaneProps } from "../props.js";
import { LevelPanel } from "./level-panel.js";
import { ParamPanel } from "./param-panel.js";
import { StatePanel } from "./state-panel.js";
import { TransitionList } from "./transition-list.js";
import { TransitionPanel } from "./transition-panel.js";

export function GraphInspector(props: PaneProps): JSX.Element {
  const { graphs } = props;
  const root = useRef<HTMLDivElement>(null);
  useKeptFocus(root);
  const [graph, level] = [graphs.graph.value, graphs.level.value];
  const { states, transitions, param, layer, path } = graphs.selection.value;

  // The keys give each part fields of its own. They are indices, so that a part keeps the focus when it is renamed.
  const indexIn = (record: object = {}, name = ""): number => Object.keys(record).indexOf(name);
  const panel = (): JSX.Element => {
    if (param !== undefined) {
      return <ParamPanel key={indexIn(graph.params, param)} {...props} name={param} />;
    }
    if (states.length + transitions.length > 1) {
      return <ManyPanel {...props} />;
    }
    if (transitions.length > 0) {
      return <TransitionPanel key={transitions[0]} {...props} index={transitions[0]} />;
    }
    if (states[0] === ANY) {
      return (
        <>
          <Section title="Any state" part="state">
            <p class="note">A transition from here can be taken whichever state is playing.</p>
          </Section>
          <TransitionList {...props} title="Ways out" indices={exitsOf(level, ANY)} from={ANY} />
        </>
      );
    }
    return states.length > 0 ? (
      <StatePanel key={indexIn(level.states, states[0])} {...props} name={states[0]} />
    ) : (
      <LevelPanel key={`${indexIn(graph.layers, layer)} ${path.length}`} {...props} />
    );
  };
  return (
    <div class="inspector" ref={root}>
      <div class="bar">
        <h2>Inspector</h2>
      </div>
      <div class="inspector-panel">{panel()}</div>
    </div>
  );
}

function ManyPanel({ graphs }: PaneProps): JSX.Element {
  const { states, transitions } = graphs.selection.value;
  const fades = new Set(transitions.map((index) => graphs.level.value.transitions?.[index].crossfade));
  const crossfade = graphs.bind(
    "change crossfades",
    fades.size === 1 ? [...fades][0] : undefined,
    (time) => (_, level) => {
      for (const index of transitions) {
        Object.assign(level.transitions?.[index] ?? {}, { crossfade: time });
      }
    },
  );
  return (
    <Section
      title="Selection"
      part="transition"
      note={`${counted(states.length, "state")}, ${counted(transitions.length, "transition")}`}
    >
      {transitions.length > 0 && (
        <Field label="Crossfade" hint="Of each selected transition">
          <NumberInput
            {...crossfade}
            placeholder={fades.size === 1 ? 0 : "several"}
            unit="ms"
            step={10}
            min={0}
          />
        </Field>
      )}
      <p class="note">
        Drag one state to move them all. With two, T makes a transition from the first to the second.
      </p>
    </Section>
  );
}
