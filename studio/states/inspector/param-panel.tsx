import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { convert } from "../../inspector/form.js";
import { Action } from "../../inspector/parts/action.js";
import { Rows } from "../../inspector/parts/rows.js";
import { Section } from "../../inspector/parts/section.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { removeParameter, renameParameter } from "../commands.js";
import type { Param } from "../model/graph.js";
import { typeOf, usesOf } from "../model/params.js";
import { memberOf } from "../model/records.js";
import type { PaneProps } from "../props.js";

export function ParamPanel({ graphs, name }: PaneProps & { readonly name: string }): JSX.Element {
  const param = memberOf(graphs.graph.value.params, name);
  const uses = usesOf(graphs.graph.value, name);
  const binding = graphs.bind<Param>("change parameter", param, (value = 0) => (graph) => {
    graph.params = { ...graph.params, [name]: value };
  });
  const buffer = typeof param === "object" ? param.buffer : undefined;
  return (
    <>
      <Section
        title="Parameter"
        part="machine"
        note={`a ${typeOf(param)}`}
        actions={
          <Action icon={Trash2} label="Remove the parameter" run={() => removeParameter(graphs, name)} />
        }
      >
        <Field label="Name" hint="What a game sets it by">
          <TextInput value={name} onChange={(after) => renameParameter(graphs, name, after)} />
        </Field>
        {typeOf(param) === "trigger" ? (
          <Field
            label="Waits"
            name="params"
            hint="For how long it can still be used, so that an early press counts"
          >
            <NumberInput
              {...convert<Param, number>(binding, buffer, (time) => (time ? { buffer: time } : "trigger"))}
              unit="ms"
              step={10}
              min={0}
              placeholder={0}
            />
          </Field>
        ) : (
          <Field label="First value" name="params" hint="What it is until a game sets it">
            {typeof param === "boolean" ? (
              <SwitchInput value={param} onChange={binding.onChange} />
            ) : (
              <NumberInput {...convert<Param, number>(binding, Number(param), (number) => number)} />
            )}
          </Field>
        )}
      </Section>
      <Section title="Used by" part="machine">
        {uses.length === 0 && <p class="note">Nothing yet. Test it in a transition's conditions.</p>}
        <Rows count={uses.length} noun="uses" row={(index) => <p class="use">{uses[index].what}</p>} />
      </Section>
    </>
  );
}
