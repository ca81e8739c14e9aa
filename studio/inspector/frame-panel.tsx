import type { Frame, FrameSpec, Layer } from "celwork";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { frameExtentOf, pictureOf, sizeOf, spriteOf, wholeImage, withImage } from "../state/pictures.js";
import { USUAL_FRAME_TIME } from "../timeline/layer-edits.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { PairInput } from "../ui/fields/pair-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { askingFirst } from "./asking-first.js";
import { counted, Form } from "./form.js";
import { BoxesSection, SocketsSection } from "./marks-sections.js";
import { DurationInput, NameInput } from "./parts/inputs.js";
import { Section } from "./parts/section.js";
import { CustomSection, DrawingFields, RectField, ZERO } from "./parts/shared-fields.js";

interface FramePanelProps {
  readonly editor: Editor;
  readonly layer: Layer;
  readonly frame: Frame;
  readonly spec: FrameSpec;
}

export function FramePanel({ editor, layer, frame, spec }: FramePanelProps): JSX.Element {
  const studio = useStudio();
  const { data } = editor;
  const form = new Form(editor, "frame", spec, (changes) => frame.update(changes));
  const frames = editor.frames.value;
  const shared = new Form<FrameSpec>(editor, "frame", spec, (changes) => {
    for (const each of frames) {
      each.update(changes);
    }
  });
  const isMixed = frames.some((each) => each.get("duration") !== frame.get("duration"));
  const sprite = spriteOf(data, spec);
  const size = sizeOf(data, sprite);
  const shownSize = frameExtentOf(data, spec, layer.get("cells")).size;
  const sprites = data.sprites.names;
  const keyed = layer.get("keyed") ?? data.images.get(sprite.image).colorKey !== undefined;
  const sameSprite = (): string | undefined =>
    sprites.find((name) => {
      const { image, rect } = data.sprites.get(name);
      return image === spec.image && String(rect) === String(spec.rect);
    });
  const kind = form.bind("picture", spec.sprite === undefined ? "image" : "sprite", (chosen) =>
    chosen === "image" ? { image: sprite.image, rect: sprite.rect } : { sprite: sameSprite() ?? sprites[0] },
  );
  const lossOfKind = (): string | undefined => {
    if (spec.sprite === undefined) {
      return sameSprite()
        ? undefined
        : `No sprite has this picture, so the frame would show “${sprites[0]}”.`;
    }
    const isPlain = !sprite.rotated && ![...(sprite.trim ?? []), ...(sprite.pivot ?? [])].some(Boolean);
    return isPlain
      ? undefined
      : "Only a sprite has a rotation, a trim and a pivot, so the picture would move or turn.";
  };
  return (
    <div class="inspector-panel">
      {frames.length > 1 && (
        <Section title={counted(frames.length, "frame")} part="frames">
          <Field label="Each lasts" hint="How long the play list shows each of them">
            <DurationInput
              {...shared.field("duration")}
              value={isMixed ? undefined : spec.duration}
              placeholder={isMixed ? "mixed" : USUAL_FRAME_TIME}
            />
          </Field>
        </Section>
      )}
      <Section title="Frame" part="frame" note={size.join(" × ")}>
        <Thumbnail picture={pictureOf(data, spec)} side={72} />
        {sprites.length > 0 && (
          <Field label="Shows" hint="Part of an image, or one of the file's named sprites">
            <ChoiceInput
              {...askingFirst(studio, kind, "Change the picture?", lossOfKind)}
              choices={["image", "sprite"]}
            />
          </Field>
        )}
        {spec.sprite === undefined ? (
          <>
            <Field label="Image" name="image">
              <NameInput
                {...form.bind("image", spec.image, (image) => withImage(data, image, spec.rect))}
                names={data.images.names}
              />
            </Field>
            <RectField rect={form.field("rect")} whole={wholeImage(data, sprite.image)} />
          </>
        ) : (
          <Field label="Sprite" name="sprite">
            <NameInput {...form.field("sprite")} names={sprites} />
          </Field>
        )}
        <Field label="Offset" name="offset" hint="Where the picture lies within its layer">
          <PairInput {...form.field("offset")} defaults={ZERO} />
        </Field>
        <Field label="Duration" name="duration" hint="How long the play list shows it">
          <DurationInput {...form.field("duration")} placeholder={USUAL_FRAME_TIME} />
        </Field>
        <DrawingFields
          blend={form.field("blend")}
          keyed={form.field("keyed")}
          placeholders={[`as the layer (${layer.get("blend")})`, `as the layer (${keyed ? "on" : "off"})`]}
        />
        <Field label="Event" name="event" hint="The name of an event that fires when this frame shows">
          <TextInput {...form.field("event")} placeholder="none" />
        </Field>
      </Section>
      <SocketsSection form={form} size={shownSize} />
      <BoxesSection form={form} size={shownSize} />
      <CustomSection part="frame" userData={form.field("userData")} extensions={form.field("extensions")} />
    </div>
  );
}
