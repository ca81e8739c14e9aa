import { X } from "lucide-preact";
import type { JSX } from "preact";
import { convert, type Form } from "../../inspector/form.js";
import { Action } from "../../inspector/parts/action.js";
import { Rows } from "../../inspector/parts/rows.js";
import { Section } from "../../inspector/parts/section.js";
import { clamp } from "../../state/clamp.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { eventsFor } from "../model/art.js";
import {
  type Condition,
  conditionsOf,
  nextCondition,
  type Test,
  withConditions,
} from "../model/conditions.js";
import { ANY, fromOf, type Level, sourcesOf, statesIn, type Transition } from "../model/graph.js";
import { addParam, PARAM_TYPES, type ParamType, typeOf } from "../model/params.js";
import { memberOf } from "../model/records.js";
import { moveTransition } from "../model/state-edits.js";
import { titleOf } from "../model/words.js";
import type { PaneProps } from "../props.js";
import { AddMenu, MomentInput } from "./inputs.js";

const TESTS = Object.entries({ above: "above", below: "below", is: "is", not: "is not" }).map(
  ([value, label]) => ({ value: value as Test, label }),
);
const SWITCH_TESTS = [
  { value: true, label: "is on" },
  { value: false, label: "is off" },
];

export function TransitionPanel({
  graphs,
  live,
  index,
}: PaneProps & { readonly index: number }): JSX.Element {
  const [graph, level] = [graphs.graph.value, graphs.level.value];
  const find = ({ transitions = [] }: Level): Transition => transitions[index];
  const form = graphs.form("transition", (_, own) => find(own));
  const { spec } = form;
  const paths = statesIn(level).map(([path]) => path);
  const sources = sourcesOf(spec);
  const events = eventsFor(graphs.editor.data, level, spec);
  const count = level.transitions?.length ?? 1;
  const conditions = conditionsOf(spec);

  const setSources = (list: readonly string[]): void => {
    const from = list.includes(ANY) ? ANY : fromOf(list);
    form.change("change transition source", { from, restart: from === ANY ? spec.restart : undefined });
  };
  const setPriority = (wanted = count): void =>
    graphs.edit("reorder transitions", (_, own) => {
      const to = clamp(Math.round(wanted), 1, count) - 1;
      moveTransition(own, index, to);
      return { transitions: [to] };
    });
  const usable = Object.keys(graph.params ?? {}).filter((name) => nextCondition(graph, spec, name));
  const types = Object.keys(PARAM_TYPES) as ParamType[];
  const addCondition = (choice: number): void =>
    graphs.edit("add condition", (copy, own) => {
      const param = usable[choice] ?? addParam(copy, types[choice - usable.length]);
      const added = nextCondition(copy, spec, param) as Condition;
      Object.assign(find(own), withConditions(spec, [...conditions, added]));
    });
  return (
    <>
      <Section title="Transition" part="transition">
        {sources.map((source, at) => (
          <Field key={at} label={at === 0 ? "From" : "or"} name="from">
            <ChoiceInput
              value={source}
              choices={[ANY, ...paths].map((path) => ({ value: path, label: titleOf(path) }))}
              onChange={(path) => setSources(sources.with(at, path))}
            />
            {sources.length > 1 && (
              <Action
                icon={X}
                label={`Remove the source ${source}`}
                run={() => setSources(sources.toSpliced(at, 1))}
              />
            )}
          </Field>
        ))}
        {spec.from !== ANY && (
          <Field label="">
            <AddMenu
              label="Also from"
              choices={paths.filter((path) => !sources.includes(path))}
              onChoose={(path) => setSources([...sources, path])}
            />
          </Field>
        )}
        <Field label="To" name="to">
          <ChoiceInput {...form.field("to")} choices={paths} />
        </Field>
        <Field label="Priority" hint="Of the transitions that match, the one with the lowest number is taken">
          <ChoiceInput
            value={index + 1}
            choices={Array.from({ length: count }, (_, at) => at + 1)}
            onChange={setPriority}
          />
        </Field>
      </Section>
      <Section title="Conditions" part="transition" note={conditions.length > 1 ? "all must hold" : ""}>
        <Rows
          count={conditions.length}
          noun="conditions"
          row={(at) => <ConditionRow {...{ graphs, live, form, at }} />}
        />
        <Field name="when">
          <AddMenu
            label="Add a condition"
            choices={[...usable, ...types.map((type) => `a new ${type}`)].map((label, value) => ({
              label,
              value,
            }))}
            onChoose={addCondition}
          />
        </Field>
      </Section>
      <Section title="Timing" part="transition">
        <Field
          label="At"
          name="at"
          hint="The moment of the clip at which it is taken, if its conditions hold"
        >
          <MomentInput
            {...form.field("at")}
            label="Share at"
            placeholder="any time"
            events={events}
            share={0.5}
          />
        </Field>
        <Field
          label="Until"
          name="until"
          hint="With this, it can be taken at any time between the two moments"
        >
          <MomentInput
            {...form.field("until")}
            label="Share until"
            placeholder={spec.at === undefined ? "any time" : "just then"}
            events={events}
            share={0.9}
          />
        </Field>
        <Field label="Crossfade" name="crossfade" hint="The time in which the new state takes over">
          <NumberInput {...form.field("crossfade")} unit="ms" step={10} min={0} placeholder={0} />
        </Field>
        <Field label="In step" name="keepPhase" hint="Starts the new clip as far through as the old one was">
          <SwitchInput {...form.flag("keepPhase")} />
        </Field>
        {spec.from === ANY && (
          <Field
            label="Restarts"
            name="restart"
            hint="Is also taken while its target is playing, which then starts again"
          >
            <SwitchInput {...form.flag("restart")} />
          </Field>
        )}
      </Section>
    </>
  );
}

function ConditionRow({
  graphs,
  form,
  at,
}: PaneProps & { readonly form: Form<Transition>; readonly at: number }): JSX.Element {
  const conditions = conditionsOf(form.spec);
  const condition = conditions[at];
  const { param, test, value } = condition;
  const type = typeOf(memberOf(graphs.graph.value.params, param));
  const binding = form.bind<Partial<Condition>>("condition", condition, (changes) =>
    withConditions(form.spec, conditions.with(at, { ...condition, ...changes })),
  );
  const label = `Condition ${at + 1}`;
  const remove = (): void =>
    form.change("remove condition", withConditions(form.spec, conditions.toSpliced(at, 1)));
  return (
    <Field label={param} hint={param}>
      {type === "trigger" && <span class="spacer">is triggered</span>}
      {type === "switch" && (
        <ChoiceInput
          label={`${label} test`}
          value={value === (test === "is")}
          choices={SWITCH_TESTS}
          onChange={(isOn) => binding.onChange({ test: "is", value: isOn })}
        />
      )}
      {type === "number" && (
        <>
          <ChoiceInput
            label={`${label} test`}
            value={test}
            choices={TESTS}
            onChange={(other) => binding.onChange({ test: other })}
          />
          <NumberInput
            {...convert(binding, Number(value), (number = 0) => ({ value: number }))}
            label={`${label} value`}
          />
        </>
      )}
      <Action icon={X} label={`Remove condition ${at + 1}`} run={remove} />
    </Field>
  );
}
