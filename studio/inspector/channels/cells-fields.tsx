import type { ChannelSpec } from "celwork";
import type { JSX } from "preact";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { type Pair, PairInput } from "../../ui/fields/pair-input.js";
import type { Form } from "../form.js";
import { DurationInput, OneOrTwoInput, OptionalChoice, OrderInput } from "../parts/inputs.js";
import { SIZE_PARTS } from "../parts/shared-fields.js";

export function CellsFields({ form }: { readonly form: Form<ChannelSpec<"cells">> }): JSX.Element {
  const { spec } = form;
  const size = form.bind<Pair>("size", [spec.width, spec.height], (given) => ({
    width: given?.[0],
    height: given?.[1],
  }));
  // The cells are either a run or a list, and giving one drops the other.
  const first = form.bind("first", spec.first, (given) => ({ first: given, order: undefined }));
  const count = form.bind("count", spec.count, (given) => ({ count: given, order: undefined }));
  const order = form.bind("order", spec.order, (given) => ({
    order: given,
    first: undefined,
    count: undefined,
  }));
  return (
    <>
      <Field label="Cell size" name="width height">
        <PairInput {...size} parts={SIZE_PARTS} min={1} />
      </Field>
      <Field label="Margin" name="margin" hint="Pixels before the first cell">
        <OneOrTwoInput {...form.field("margin")} label="Margin" placeholder={0} min={0} hasPrefixes />
      </Field>
      <Field label="Spacing" name="spacing" hint="Pixels between cells">
        <OneOrTwoInput {...form.field("spacing")} label="Spacing" placeholder={0} min={0} hasPrefixes />
      </Field>
      <Field label="Along" name="along" hint="The way in which the cells are numbered">
        <OptionalChoice {...form.field("along")} choices={["rows", "columns"]} placeholder="rows" />
      </Field>
      <Field
        label="First"
        name="first"
        hint="The number of the first cell that is used. It replaces an order"
      >
        <NumberInput {...first} min={0} placeholder={spec.order ? "by the order" : 0} />
      </Field>
      <Field label="Count" name="count" hint="How many cells are used. It replaces an order">
        <NumberInput {...count} min={1} start={0} placeholder={spec.order ? "by the order" : "the rest"} />
      </Field>
      <Field
        label="Order"
        name="order"
        hint="Cells by their numbers, such as 0, 1, 2, 1. It replaces first and count"
      >
        <OrderInput {...order} placeholder="in turn" />
      </Field>
      <Field
        label="Duration"
        name="duration"
        hint="The time of one pass. Without one it stays on its first cell"
      >
        <DurationInput {...form.field("duration")} placeholder="still" />
      </Field>
    </>
  );
}
