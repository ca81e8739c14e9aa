import type { ChannelName, ChannelSpec, Layer, LayerSpec } from "celwork";
import { Plus, RotateCcw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { CHANNEL_PURPOSES, CHANNEL_TITLES, CHANNELS } from "../../state/channels.js";
import type { Editor } from "../../state/editor.js";
import { addChannel } from "../../state/first-settings.js";
import type { Selection } from "../../state/selection.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { Form } from "../form.js";
import { Action } from "../parts/action.js";
import { OptionalChoice, OrderInput } from "../parts/inputs.js";
import { Section } from "../parts/section.js";
import { CellsFields } from "./cells-fields.js";
import { KeyFields } from "./key-fields.js";
import { PathFields } from "./path-fields.js";

interface LayerProps {
  readonly editor: Editor;
  readonly layer: Layer;
  readonly spec: LayerSpec;
  readonly request: Selection;
}

type Repetition = Pick<ChannelSpec<"playlist">, "repeat" | "direction">;

interface ChannelProps extends LayerProps {
  readonly name: ChannelName;
}

const DIRECTIONS = ["normal", "reverse", "alternate", "alternate-reverse"] as const;

export function ChannelSections(props: LayerProps): JSX.Element {
  return (
    <>
      {CHANNELS.map((name) => (
        <ChannelSection key={name} {...props} name={name} />
      ))}
    </>
  );
}

function ChannelSection(props: ChannelProps): JSX.Element {
  const { editor, layer, spec, request, name } = props;
  const title = CHANNEL_TITLES[name];
  const channel = layer.channel(name);
  const settings = channel.get();
  const place = { clip: request.clip, layer: request.layer };
  const add = (): void => editor.edit(`add ${name}`, addChannel(request.clip, layer.index, name));
  const remove = (): void =>
    editor.edit(`remove ${name}`, () => {
      channel.set(undefined);
      return place;
    });
  const enable = (isOn: boolean): void =>
    editor.edit(`switch ${name} ${isOn ? "on" : "off"}`, () => {
      channel.enabled = isOn;
    });
  // A layer with several frames always has a play list.
  const stays = name === "playlist" && spec.frames.length > 1;
  const actions = settings && (
    <>
      <span class="field-controls" data-field="enabled">
        <SwitchInput value={channel.enabled} label={`${title} enabled`} onChange={enable} />
      </span>
      <Action
        icon={stays ? RotateCcw : Trash2}
        label={`${stays ? "Reset" : "Remove"} ${name}`}
        disabled={spec[name] === undefined}
        run={remove}
      />
    </>
  );
  return (
    <Section
      title={title}
      part={name}
      tint={`var(--${name})`}
      note={settings === undefined ? CHANNEL_PURPOSES[name] : channel.enabled ? undefined : "off"}
      request={request.channel === name ? request : undefined}
      actions={actions ?? <Action icon={Plus} label={`Add ${name}`} run={add} />}
      onOpen={() => editor.select({ ...place, channel: name })}
    >
      {settings && (
        <>
          <OwnFields {...props} />
          <RepeatFields
            form={new Form<Repetition>(editor, name, settings, (changes) => channel.update(changes))}
          />
        </>
      )}
    </Section>
  );
}

function OwnFields({ editor, layer, spec, name }: ChannelProps): JSX.Element | undefined {
  const formOf = <Spec extends object>(
    settings: Spec,
    channel: { update(changes: Partial<Spec>): void },
  ): Form<Spec> => new Form(editor, name, settings, (changes) => channel.update(changes));
  switch (name) {
    case "playlist":
      return (
        <Field label="Order" name="order" hint="Frames by their numbers from 0, such as 0, 1, 2, 1">
          <OrderInput
            {...formOf(spec.playlist ?? {}, layer.channel(name)).field("order")}
            placeholder="all in turn"
          />
        </Field>
      );
    case "cells":
      return spec.cells && <CellsFields form={formOf(spec.cells, layer.channel(name))} />;
    case "path":
      return spec.path && <PathFields form={formOf(spec.path, layer.channel(name))} />;
    default: {
      const keys: ChannelSpec<"scale"> | undefined = spec[name];
      return keys && <KeyFields name={name} form={formOf<ChannelSpec<"scale">>(keys, layer.channel(name))} />;
    }
  }
}

function RepeatFields({ form }: { readonly form: Form<Repetition> }): JSX.Element {
  return (
    <>
      <Field label="Repeat" name="repeat" hint="The number of passes">
        <NumberInput {...form.field("repeat")} unit="×" min={1} start={0} placeholder="forever" />
      </Field>
      <Field label="Direction" name="direction">
        <OptionalChoice {...form.field("direction")} choices={DIRECTIONS} placeholder="normal" />
      </Field>
    </>
  );
}
