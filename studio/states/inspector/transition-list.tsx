import { ArrowDown, ArrowUp } from "lucide-preact";
import type { JSX } from "preact";
import { Action } from "../../inspector/parts/action.js";
import { Rows } from "../../inspector/parts/rows.js";
import { Section } from "../../inspector/parts/section.js";
import { Field } from "../../ui/fields/field.js";
import { connect } from "../commands.js";
import { moveTransition } from "../model/state-edits.js";
import { describeConditions, describeRoute } from "../model/words.js";
import type { PaneProps } from "../props.js";
import { AddMenu } from "./inputs.js";

interface TransitionListProps extends PaneProps {
  readonly title: string;
  readonly indices: readonly number[];
  /** The node from which it offers to add one. */
  readonly from?: string;
}

/** Some transitions, in the order in which they are tried. */
export function TransitionList({ graphs, title, indices, from }: TransitionListProps): JSX.Element {
  const { states = {}, transitions = [] } = graphs.level.value;
  const row = (place: number): JSX.Element => {
    const index = indices[place];
    const [route, conditions] = [
      describeRoute(transitions[index]),
      describeConditions(transitions[index], graphs.graph.value),
    ];
    const move = (way: number) => (): void =>
      graphs.edit("reorder transitions", (_, level) => moveTransition(level, index, indices[place + way]));
    return (
      <Field>
        <button
          type="button"
          class="quiet way"
          title={`${route}: ${conditions}`}
          onClick={() => graphs.select({ transitions: [index] })}
        >
          <b>{index + 1}</b>
          <span class="clipped">{route}</span>
          <small class="clipped">{conditions}</small>
        </button>
        <Action
          icon={ArrowUp}
          label={`Try transition ${index + 1} earlier`}
          disabled={place === 0}
          run={move(-1)}
        />
        <Action
          icon={ArrowDown}
          label={`Try transition ${index + 1} later`}
          disabled={place === indices.length - 1}
          run={move(1)}
        />
      </Field>
    );
  };
  return (
    <Section title={title} part="transitions" note={indices.length > 1 ? "the first match wins" : ""}>
      <Rows count={indices.length} noun="transitions" row={row} />
      {from === undefined ? (
        indices.length === 0 && <p class="note">Drag from the edge of a state to another to make one.</p>
      ) : (
        <Field>
          <AddMenu
            label="Add a transition to"
            choices={Object.keys(states)}
            onChoose={(to) => connect(graphs, from, to)}
          />
        </Field>
      )}
    </Section>
  );
}
