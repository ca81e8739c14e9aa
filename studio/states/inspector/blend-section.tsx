import type { BlendSpaceSpec } from "celwork";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { type Binding, convert, type Form } from "../../inspector/form.js";
import { Action } from "../../inspector/parts/action.js";
import { OptionalChoice } from "../../inspector/parts/inputs.js";
import { Rows } from "../../inspector/parts/rows.js";
import { Section } from "../../inspector/parts/section.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { clipNames } from "../model/art.js";
import { axesOf, pointsOf, withAxes, withClip, withPoints } from "../model/blends.js";
import { stateAt } from "../model/graph.js";
import { addParam, stepFor, valueNames } from "../model/params.js";
import type { PaneProps } from "../props.js";
import { BlendPad } from "./blend-pad.js";
import { AddMenu } from "./inputs.js";

interface BlendSectionProps extends PaneProps {
  /** Of the state. */
  readonly name: string;
  readonly form: Form<BlendSpaceSpec>;
}

const MIXES = [
  { value: false, label: "the clips nearby" },
  { value: true, label: "only the nearest" },
];

export function BlendSection({ graphs, live, name, form }: BlendSectionProps): JSX.Element {
  const blend = form.spec;
  const [axes, points] = [axesOf(blend), pointsOf(blend)];
  const params = valueNames(graphs.graph.value);
  const unused = clipNames(graphs.editor.data).filter((clip) => !points.some(([other]) => other === clip));
  const numbers = points.flatMap(([, place]) => place);
  const step = stepFor(Math.max(...numbers) - Math.min(...numbers) || 1);

  const axisInput = (axis: number): JSX.Element => {
    const others = params.filter((param) => param !== axes[1 - axis] || param === axes[axis]);
    const set = (choice?: number): void =>
      graphs.edit("change blend parameter", (graph, level) => {
        const chosen = choice === undefined ? [] : [others[choice] ?? addParam(graph, "number", "blend")];
        Object.assign(stateAt(level, name) ?? {}, {
          blend: withAxes(blend, axes.toSpliced(axis, 1, ...chosen)),
        });
      });
    return (
      <ChoiceInput
        value={axis < axes.length ? others.indexOf(axes[axis]) : undefined}
        choices={[...others, "a new number"].map((label, value) => ({ label, value }))}
        placeholder={axis === 1 ? "none: a line" : undefined}
        onChange={set}
        onClear={set}
      />
    );
  };
  const placeOf = (index: number): Binding<readonly number[]> =>
    form.bind("point", points[index][1], (place = points[index][1]) =>
      withPoints(blend, points.with(index, [points[index][0], place])),
    );
  const row = (index: number): JSX.Element => {
    const [clip, place] = points[index];
    const remove = (): void =>
      form.change("remove blend point", withPoints(blend, points.toSpliced(index, 1)));
    return (
      <Field>
        <ChoiceInput
          label={`Clip ${index + 1}`}
          value={clip}
          choices={[clip, ...unused]}
          onChange={(other) =>
            form.change("change blend clip", withPoints(blend, points.with(index, [other, place])))
          }
        />
        {place.map((value, axis) => (
          <NumberInput
            key={axis}
            {...convert(placeOf(index), value, (number = 0) => place.with(axis, number))}
            label={`${axes[axis]} of ${clip}`}
            prefix={"XY"[axis]}
            step={step}
          />
        ))}
        <Action
          icon={X}
          label={`Remove ${clip} from the blend`}
          disabled={points.length === 1}
          run={remove}
        />
      </Field>
    );
  };
  return (
    <Section title="Blend space" part="blend">
      <BlendPad {...{ graphs, live, blend, placeOf }} />
      <Field label="Across" name="by" hint="The parameter that gives x">
        {axisInput(0)}
      </Field>
      <Field label="Up" name="by" hint="A second parameter, for y, makes it a plane">
        {axisInput(1)}
      </Field>
      <Rows count={points.length} noun="clips" row={row} />
      <Field name="points">
        <AddMenu
          label="Add a clip"
          choices={unused}
          onChoose={(clip) => form.change("add blend point", withClip(blend, clip))}
        />
      </Field>
      <Field
        label="Damping"
        name="damping"
        hint="The time in which the mix goes two thirds of the way to a new value"
      >
        <NumberInput {...form.field("damping")} unit="ms" step={10} min={0} placeholder={0} />
      </Field>
      <Field
        label="Mixes"
        name="nearest"
        hint="Left alone, sprites that only flip frames play the nearest clip"
      >
        <OptionalChoice {...form.field("nearest")} placeholder="as suits the clips" choices={MIXES} />
      </Field>
    </Section>
  );
}
