import type { FrameSpec } from "celwork";
import { Plus, X } from "lucide-preact";
import type { ComponentChild, JSX } from "preact";
import { freeName } from "../state/free-name.js";
import type { Box } from "../state/pictures.js";
import { capitalised } from "../state/words.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { type Pair, PairInput } from "../ui/fields/pair-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { type Binding, convert, type Form } from "./form.js";
import { Action } from "./parts/action.js";
import { Rows } from "./parts/rows.js";
import { Section } from "./parts/section.js";
import { BOX_PARTS, ZERO } from "./parts/shared-fields.js";

type Socket = NonNullable<FrameSpec["sockets"]>[string];

interface SectionProps {
  readonly form: Form<FrameSpec>;
  /** Of the frame's picture, or of its cell. */
  readonly size: Pair;
}

export function SocketsSection({ form, size }: SectionProps): JSX.Element {
  const controls = (socket: Binding<Socket>, label: string): JSX.Element => {
    const [x, y, angle] = socket.value ?? ZERO;
    const join = (place: Pair = [0, 0], turn?: number): Socket =>
      turn === undefined ? place : [...place, turn];
    return (
      <>
        <PairInput
          {...convert<Socket, Pair>(socket, [x, y], (place) => join(place, angle))}
          label={label}
          defaults={ZERO}
        />
        <NumberInput
          {...convert(socket, angle, (turn) => join([x, y], turn))}
          label={`${label} angle`}
          unit="°"
          placeholder={0}
        />
      </>
    );
  };
  return (
    <MarksSection<Socket>
      title="Sockets"
      noun="socket"
      help="Mark a point, such as a hand, where other things can be attached."
      marks={form.field("sockets")}
      fresh={[Math.round(size[0] / 2), Math.round(size[1] / 2)]}
      controls={controls}
    />
  );
}

export function BoxesSection({ form, size }: SectionProps): JSX.Element {
  const whole: Box = [0, 0, ...size];
  return (
    <MarksSection<Box>
      title="Boxes"
      noun="box"
      help="Mark an area, such as where a blow lands."
      marks={form.field("boxes")}
      fresh={whole}
      controls={(box, label) => (
        <PairInput<Box>
          {...convert(box, box.value, (given = whole) => given)}
          label={label}
          parts={BOX_PARTS}
          defaults={whole}
        />
      )}
    />
  );
}

interface MarksProps<Mark> {
  readonly title: string;
  readonly noun: string;
  /** Shown while there are none. */
  readonly help: string;
  readonly marks: Binding<Record<string, Mark>>;
  readonly fresh: Mark;
  controls(mark: Binding<Mark>, label: string): ComponentChild;
}

function MarksSection<Mark>({ title, noun, help, marks, fresh, controls }: MarksProps<Mark>): JSX.Element {
  const entries = Object.entries(marks.value ?? {});
  const has = (name: string): boolean => Object.hasOwn(marks.value ?? {}, name);
  const save = (changed: [string, Mark][]): void =>
    marks.onChange(changed.length > 0 ? Object.fromEntries(changed) : undefined);
  const row = (index: number): JSX.Element => {
    const [name, mark] = entries[index];
    const label = `${capitalised(noun)} ${index}`;
    const rename = (given: string | undefined): void => {
      if (given === undefined || has(given)) {
        throw new Error(given === undefined ? "must not be empty" : `another ${noun} is called "${given}"`);
      }
      save(entries.with(index, [given, mark]));
    };
    const binding = convert(marks, mark, (given = fresh) =>
      Object.fromEntries(entries.with(index, [name, given])),
    );
    return (
      <div class="entry">
        <Field>
          <TextInput value={name} label={`${label} name`} onChange={rename} />
          <Action icon={X} label={`Remove ${noun} ${name}`} run={() => save(entries.toSpliced(index, 1))} />
        </Field>
        <Field>
          {controls(binding, label)}
          <span class="action" />
        </Field>
      </div>
    );
  };
  const add = (): void => save([...entries, [freeName(noun, Object.keys(marks.value ?? {})), fresh]]);
  return (
    <Section title={title} part="frame" actions={<Action icon={Plus} label={`Add a ${noun}`} run={add} />}>
      <div data-field={title.toLowerCase()}>
        {entries.length === 0 && <p class="note">{help}</p>}
        <Rows count={entries.length} noun={title.toLowerCase()} row={row} />
      </div>
    </Section>
  );
}
