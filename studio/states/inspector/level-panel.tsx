import { ArrowDown, ArrowUp, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Form } from "../../inspector/form.js";
import { Action } from "../../inspector/parts/action.js";
import { OptionalChoice } from "../../inspector/parts/inputs.js";
import { Rows } from "../../inspector/parts/rows.js";
import { Section } from "../../inspector/parts/section.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { graphCommands, layerCommands } from "../commands.js";
import { maskNames } from "../model/art.js";
import { type Layer, statesIn } from "../model/graph.js";
import { valueNames } from "../model/params.js";
import type { PaneProps } from "../props.js";
import { AddMenu, NumberOrParam } from "./inputs.js";
import { TransitionList } from "./transition-list.js";

/** With nothing selected: the graph, the layer or the state whose diagram shows. */
export function LevelPanel(props: PaneProps): JSX.Element {
  const { graphs } = props;
  const { graph, layer, path } = graphs.selection.value;
  const noun = path.length > 0 ? "state" : layer === undefined ? "graph" : "layer";
  const form = graphs.form<Layer>(noun, (_, level) => level);
  const paths = statesIn(form.spec).map(([each]) => each);
  return (
    <>
      {noun === "layer" ? (
        <LayerSections {...props} form={form} paths={paths} />
      ) : (
        <Section
          title={noun === "graph" ? "Graph" : "State"}
          part={noun === "graph" ? "machine" : "state"}
          note={path.at(-1)}
        >
          {noun === "graph" && (
            <Field label="Name" hint="What a game asks for it by">
              <TextInput value={graph} onChange={graphCommands(graphs).rename} />
            </Field>
          )}
          <Field label="Starts in" name="start">
            <ChoiceInput {...form.field("start")} choices={paths} />
          </Field>
        </Section>
      )}
      <TransitionList {...props} title="Transitions" indices={[...(form.spec.transitions?.keys() ?? [])]} />
    </>
  );
}

interface LayerProps extends PaneProps {
  readonly form: Form<Layer>;
  readonly paths: readonly string[];
}

function LayerSections({ graphs, form, paths }: LayerProps): JSX.Element {
  const { spec } = form;
  const { layer = "" } = graphs.selection.value;
  const commands = layerCommands(graphs);
  const names = Object.keys(graphs.graph.value.layers ?? {});
  const index = names.indexOf(layer);
  const given = spec.mask as string[] | Record<string, number> | undefined;
  const mask: (readonly [string, number])[] = Array.isArray(given)
    ? given.map((name) => [name, 1] as const)
    : Object.entries(given ?? {});
  const withMask = (list: readonly (readonly [string, number])[]): Partial<Layer> => {
    const isPlain = list.every(([, weight]) => weight === 1);
    return {
      mask: list.length === 0 ? undefined : isPlain ? list.map(([name]) => name) : Object.fromEntries(list),
    };
  };
  const maskRow = (at: number): JSX.Element => {
    const [name, weight] = mask[at];
    return (
      <Field label={name} hint={`How much of the layer ${name} takes, with all that hangs from it`}>
        <NumberInput
          {...form.bind("mask", weight, (share = 1) => withMask(mask.with(at, [name, share])))}
          step={0.1}
          min={0}
          max={1}
        />
        <Action
          icon={X}
          label={`Remove ${name} from the mask`}
          run={() => form.change("change layer mask", withMask(mask.toSpliced(at, 1)))}
        />
      </Field>
    );
  };
  return (
    <>
      <Section
        title="Layer"
        part="machineLayer"
        actions={
          <>
            <Action
              icon={ArrowUp}
              label="Play it under the layer before"
              disabled={index === 0}
              run={() => commands.move(index - 1)}
            />
            <Action
              icon={ArrowDown}
              label="Play it over the next layer"
              disabled={index === names.length - 1}
              run={() => commands.move(index + 1)}
            />
          </>
        }
      >
        <Field label="Name">
          <TextInput value={layer} onChange={commands.rename} />
        </Field>
        <Field
          label="Starts in"
          name="start"
          hint="A one-shot waits for a transition from any state, plays once and lets go"
        >
          <OptionalChoice
            {...form.bind("start", spec.start, (start) => ({ start, fadeOut: undefined }))}
            placeholder="none: a one-shot"
            choices={paths}
          />
        </Field>
        {spec.start === undefined && (
          <Field label="Fade out" name="fadeOut" hint="The time in which it lets go">
            <NumberInput {...form.field("fadeOut")} unit="ms" step={10} min={0} placeholder={0} />
          </Field>
        )}
        <Field label="Weight" name="weight" hint="How strongly it applies, from 0 to 1">
          <NumberOrParam
            {...form.field("weight")}
            label="Weight from"
            params={valueNames(graphs.graph.value)}
            min={0}
            max={1}
          />
        </Field>
        <Field label="Mode" name="mode" hint="Whether it replaces the pose beneath it, or adds to that">
          <OptionalChoice
            {...form.bind("mode", spec.mode, (mode) => ({ mode, reference: undefined }))}
            placeholder="override"
            choices={["additive"] as const}
          />
        </Field>
        {spec.mode === "additive" && (
          <Field label="Adds from" name="reference" hint="It adds how its clip differs from this">
            <OptionalChoice
              {...form.field("reference")}
              value={spec.reference === "rest" ? "rest" : undefined}
              placeholder="the clip's start"
              choices={[{ value: "rest", label: "the set-up pose" }]}
            />
          </Field>
        )}
      </Section>
      <Section
        title="Mask"
        part="machineLayer"
        note={mask.length > 0 ? "" : given ? "it affects nothing" : "it affects everything"}
      >
        <Rows count={mask.length} noun="parts" row={maskRow} />
        <Field name="mask">
          <AddMenu
            label={graphs.editor.data.skeleton ? "Add a bone" : "Add a sprite layer"}
            choices={maskNames(graphs.editor.data).filter((name) => !mask.some(([other]) => other === name))}
            onChoose={(name) => form.change("change layer mask", withMask([...mask, [name, 1]]))}
          />
        </Field>
      </Section>
    </>
  );
}
