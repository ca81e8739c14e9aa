import "./setup.css";
import type { SkeletonSpec } from "celwork/skeleton";
import type { JSX } from "preact";
import { counted } from "../inspector/form.js";
import { Section } from "../inspector/parts/section.js";
import { CustomSection } from "../inspector/parts/shared-fields.js";
import { MeshSection } from "../mesh/mesh-section.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { idOf } from "../state/selection.js";
import { SetupCommands } from "./commands.js";
import { AttachmentSection, NumbersSection } from "./panels/attachment-section.js";
import { BoneSection } from "./panels/bone-section.js";
import { ConstraintSection } from "./panels/constraint-section.js";
import { allNames, Fields, type SectionProps } from "./panels/fields.js";
import { PartsForm } from "./panels/parts-form.js";
import { SkinSection } from "./panels/skin-section.js";
import { SlotSection } from "./panels/slot-section.js";
import {
  attachmentsAt,
  DEFAULT_SKIN,
  kindOf,
  namesOfKind,
  placesIn,
  shownAttachments,
  skeletonOf,
  slotsIn,
  wornSkins,
} from "./parts.js";

/** The inspector of set-up mode. It edits the part that was selected last, and with it the others of its kind. */
export function SkeletonPanel({ editor }: { readonly editor: Editor }): JSX.Element {
  const commands = new SetupCommands(useStudio(), editor);
  const { skeleton } = editor.version.value.spec;
  const { parts } = commands;
  const latest = parts.at(-1) ?? {};
  const kind = kindOf(latest);
  const body = (): JSX.Element => {
    if (skeleton === undefined) {
      return (
        <Section title="Skeleton" part="skeleton">
          <p class="note">This file has no skeleton. It gets one with its first picture or bone.</p>
        </Section>
      );
    }
    const props = { commands, skeleton, names: kind ? namesOfKind(parts, kind) : [] };
    const typeOf = (name?: string) => skeleton.constraints?.find((each) => each.name === name)?.type;
    switch (kind) {
      case undefined:
        return <WholeSkeleton {...props} />;
      case "bone":
        return <BoneSection {...props} />;
      case "skin":
        return <SkinSection {...props} />;
      case "constraint":
        return (
          <ConstraintSection
            {...props}
            names={props.names.filter((name) => typeOf(name) === typeOf(latest.constraint))}
          />
        );
      default:
        return <SlotAndAttachment {...props} names={slotsIn(parts)} />;
    }
  };
  // Each selection has fields of its own, so that what was typed for one never reaches another.
  return (
    <div key={parts.map(idOf).join()} class="inspector-panel skeleton-panel">
      {body()}
    </div>
  );
}

/** A selected slot stands for the attachment that it shows. */
function SlotAndAttachment(props: SectionProps): JSX.Element {
  const { commands, skeleton } = props;
  const { editor } = commands;
  const shown = shownAttachments(skeleton, wornSkins(editor));
  const chosen = commands.parts.flatMap((part) => {
    const [place] = placesIn([part]);
    return place
      ? { ...place, spec: attachmentsAt(editor.data, place).get(place.attachment) }
      : (shown.get(part.slot ?? "") ?? []);
  });
  const alike = chosen.filter(({ spec }) => spec.type === chosen.at(-1)?.spec.type);
  const all = [...new Map(alike.map((placed) => [idOf(placed), placed])).values()];
  return (
    <>
      <SlotSection {...props} />
      {all.length > 0 && <AttachmentSection {...props} all={all} />}
      {all.length > 0 && <MeshSection editor={editor} />}
      {all.length === 1 && <NumbersSection {...props} all={all} />}
    </>
  );
}

function WholeSkeleton({ commands: { editor }, skeleton }: SectionProps): JSX.Element {
  const form = new PartsForm<SkeletonSpec>(editor, "skeleton", [skeleton], (changes) =>
    skeletonOf(editor.data).update(changes),
  );
  const skins = allNames(skeleton.skins).filter((name) => name !== DEFAULT_SKIN);
  const note = `${counted(skeleton.bones.length, "bone")}, ${counted(skeleton.slots?.length ?? 0, "slot")}`;
  return (
    <>
      <Section title="Skeleton" part="skeleton" note={note}>
        {new Fields(form).names("Wears", "wears", "The skins that a new player has on", skins)}
        <p class="note">Select a bone or a picture, in the viewport or on the left, to edit it.</p>
      </Section>
      <CustomSection part="skeleton" extensions={form.field("extensions")} />
    </>
  );
}
