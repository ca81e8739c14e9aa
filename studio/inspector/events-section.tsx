import type { ClipSpec, EventSpec } from "celwork";
import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { addEvent, changeEvent, eventsOf } from "../state/events.js";
import { freeName, namesOf } from "../state/free-name.js";
import type { Selection } from "../state/selection.js";
import { snapTime } from "../timeline/format-time.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { useReveal } from "./following.js";
import { Form } from "./form.js";
import { Action } from "./parts/action.js";
import { JsonInput } from "./parts/inputs.js";
import { Rows } from "./parts/rows.js";
import { Section } from "./parts/section.js";

interface EventsProps {
  readonly form: Form<ClipSpec>;
  readonly request: Selection;
}

export function EventsSection({ form, request }: EventsProps): JSX.Element {
  const { editor, spec } = form;
  const events = eventsOf(spec);
  const add = (): void =>
    editor.edit("add event", (data) => {
      const event = {
        at: snapTime(editor.clock.time.peek()),
        name: freeName("event", namesOf(events)),
      };
      return { clip: request.clip, event: addEvent(data.clips.get(request.clip), event) };
    });
  return (
    <Section
      title="Events"
      part="clip"
      opensFor={request.event === undefined ? undefined : request}
      actions={<Action icon={Plus} label="Add an event at the playhead" run={add} />}
    >
      <div data-field="events">
        {events.length === 0 && (
          <p class="note">Mark a moment, such as a footstep, for a program to hear of.</p>
        )}
        <Rows
          count={events.length}
          noun="events"
          wanted={request.event}
          row={(index) => <EventRow form={form} index={index} request={request} />}
        />
      </div>
    </Section>
  );
}

function EventRow({ form: clip, index, request }: EventsProps & { readonly index: number }): JSX.Element {
  const { editor } = clip;
  const change = (changes?: Partial<EventSpec>): void =>
    changeEvent(editor.data.clips.get(request.clip), index, changes);
  const form = new Form(editor, "event", eventsOf(clip.spec)[index], change);
  const isSelected = request.event === index;
  const element = useReveal(isSelected ? request : undefined);
  const label = `Event ${index}`;
  const remove = (): void => editor.edit("remove event", () => change());
  return (
    <div ref={element} class={isSelected ? "entry selected" : "entry"} data-part="event">
      <Field name="name at">
        <TextInput
          {...form.bind("name", form.spec.name, (name = "") => ({ name }))}
          label={`${label} name`}
        />
        <NumberInput
          {...form.bind("time", form.spec.at, (at = 0) => ({ at }))}
          label={`${label} time`}
          prefix="at"
          unit="ms"
          step={10}
          min={0}
        />
        <Action icon={X} label={`Remove event ${index}`} run={remove} />
      </Field>
      <Field name="userData">
        <JsonInput {...form.field("userData")} label={`${label} user data`} placeholder="user data" />
        <span class="action" />
      </Field>
    </div>
  );
}
