import type { RgbaImage } from "celwork";
import type { JSX } from "preact";
import { Field } from "../ui/fields/field.js";
import { type Pair, PairInput } from "../ui/fields/pair-input.js";
import { gridOf, type Slicing } from "./slicing.js";

interface GridFieldsProps {
  readonly image: RgbaImage;
  readonly slicing: Slicing;
  change(changes: Partial<Slicing>): void;
}

const SIZE_PARTS = ["width", "height"];
const NONE: Pair = [0, 0];

export function GridFields({ image, slicing, change }: GridFieldsProps): JSX.Element {
  const { cell, margin, spacing } = slicing;
  const setGrid = (counts: Pair = [1, 1]): void => {
    const [width, height] = [image.width, image.height].map((side, axis) =>
      Math.max(
        Math.floor((side - margin[axis] + spacing[axis]) / Math.max(counts[axis], 1)) - spacing[axis],
        1,
      ),
    );
    change({ cell: [width, height] });
  };
  return (
    <>
      <Field label="Cell">
        <PairInput
          value={cell}
          parts={SIZE_PARTS}
          min={1}
          onChange={(size) => change({ cell: size ?? cell })}
        />
      </Field>
      <Field label="Grid">
        <PairInput value={gridOf(image, slicing)} parts={["columns", "rows"]} min={1} onChange={setGrid} />
      </Field>
      <Field label="Margin" hint="The gap before the first cell">
        <PairInput
          value={margin}
          defaults={NONE}
          min={0}
          onChange={(gap = NONE) => change({ margin: gap })}
        />
      </Field>
      <Field label="Spacing" hint="The gap between cells">
        <PairInput
          value={spacing}
          defaults={NONE}
          min={0}
          onChange={(gap = NONE) => change({ spacing: gap })}
        />
      </Field>
    </>
  );
}
