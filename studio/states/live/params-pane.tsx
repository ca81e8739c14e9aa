import { Eraser, Hash, type LucideIcon, ToggleLeft, X, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { NameField } from "../../timeline/name-field.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { IconButton } from "../../ui/icon-button.js";
import { removeParameter, renameParameter } from "../commands.js";
import { addParam, type ParamType, rangeOf, stepFor, typeOf } from "../model/params.js";
import type { PaneProps } from "../props.js";

const ICONS: Readonly<Record<ParamType, LucideIcon>> = { number: Hash, switch: ToggleLeft, trigger: Zap };

export function ParamsPane({ graphs, live }: PaneProps): JSX.Element {
  const [renaming, setRenaming] = useState<string>();
  const params = Object.entries(graphs.graph.value.params ?? {});
  const add = (type: ParamType): void =>
    graphs.run("add parameter", (graph) => {
      const param = addParam(graph, type);
      setRenaming(param);
      return { param };
    });
  const onKeyDown = (event: KeyboardEvent, name: string): void => {
    const remove = (): void => removeParameter(graphs, name);
    const command = { Delete: remove, Backspace: remove, F2: () => setRenaming(name) }[event.key];
    if (command !== undefined) {
      event.preventDefault();
      command();
    }
  };
  return (
    <section class="graph-params" aria-label="Parameters">
      <div class="bar">
        <h2 class="spacer">Parameters</h2>
        {(Object.keys(ICONS) as ParamType[]).map((type) => (
          <IconButton key={type} icon={ICONS[type]} label={`Add a ${type}`} onClick={() => add(type)} />
        ))}
        <span class="divider" />
        <IconButton
          icon={Eraser}
          label="Go back to the first values"
          disabled={graphs.inputs.values.value.size === 0}
          onClick={() => graphs.inputs.forget()}
        />
      </div>
      <div class="rows">
        {params.length === 0 && (
          <p class="muted">
            Parameters are what a game tells the graph. Add a number, a switch or a trigger above, and try it
            here.
          </p>
        )}
        {params.map(([name, param], index) => {
          const Icon = ICONS[typeOf(param)];
          return (
            <Field key={index}>
              {renaming === name ? (
                <NameField
                  label="Name of the parameter"
                  name={name}
                  onRename={(after) => graphs.studio.attempt(() => renameParameter(graphs, name, after))}
                  onClose={() => setRenaming(undefined)}
                />
              ) : (
                <button
                  type="button"
                  class="quiet param-name"
                  title={`${name}, a ${typeOf(param)}. Double-click to rename it (F2)`}
                  aria-pressed={graphs.selection.value.param === name}
                  onClick={() => graphs.select({ param: name })}
                  onDblClick={() => setRenaming(name)}
                  onKeyDown={(event) => onKeyDown(event, name)}
                >
                  <Icon size={14} aria-hidden />
                  <span class="clipped">{name}</span>
                </button>
              )}
              <Control graphs={graphs} live={live} name={name} />
              <button
                type="button"
                class="quiet icon remove"
                tabIndex={-1}
                title={`Remove ${name} (Delete)`}
                aria-label={`Remove ${name}`}
                onClick={() => removeParameter(graphs, name)}
              >
                <X size={14} aria-hidden />
              </button>
            </Field>
          );
        })}
      </div>
    </section>
  );
}

function Control({ graphs, live, name }: PaneProps & { readonly name: string }): JSX.Element {
  const { inputs } = graphs;
  const graph = graphs.graph.value;
  const value = inputs.get(graph, name);
  const isNumber = typeof value === "number";
  const [min, max] = useMemo(() => (isNumber ? rangeOf(graph, name) : [0, 1]), [graph, name]);
  if (typeof value === "boolean") {
    return (
      <SwitchInput label={`Value of ${name}`} value={value} onChange={(isOn) => inputs.set(name, isOn)} />
    );
  }
  if (!isNumber) {
    return (
      <button type="button" class="fire" aria-label={`Trigger ${name}`} onClick={() => live.trigger(name)}>
        Trigger
      </button>
    );
  }
  const step = stepFor(max - min);
  return (
    <>
      <input
        type="range"
        aria-label={`Slider for ${name}`}
        tabIndex={-1}
        min={Math.floor(min / step) * step}
        max={Math.ceil(max / step) * step}
        step={step}
        value={value}
        onInput={({ currentTarget }) => inputs.set(name, currentTarget.valueAsNumber)}
      />
      <NumberInput
        label={`Value of ${name}`}
        value={value}
        step={step}
        onChange={(typed) => (typed === undefined ? inputs.forget(name) : inputs.set(name, typed))}
      />
    </>
  );
}
