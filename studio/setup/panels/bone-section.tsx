import type { BoneSpec } from "celwork/skeleton";
import type { JSX } from "preact";
import { Section } from "../../inspector/parts/section.js";
import { INHERITS } from "../choices.js";
import { compensated, rehangBone } from "../in-place.js";
import { bonesOf, skeletonOf, withDescendants } from "../parts.js";
import { CONSTRAINT_TYPES } from "../tree-rows.js";
import { ConstraintSection } from "./constraint-section.js";
import { allNames, Fields, NameRow, type SectionProps, TransformFields, titleFor } from "./fields.js";
import { PartsForm } from "./parts-form.js";

const OFFERS = {
  ik: "Add a handle that this bone, or these two, reach for (I)",
  physics: "Make it lag and swing on a spring",
} as const;
/** With more, the outline is the place to find them. */
const MOST_CONSTRAINTS = 3;

/** The bones, and for one of them the constraints that it is part of. */
export function BoneSection(props: SectionProps): JSX.Element {
  const { commands, skeleton, names } = props;
  const { editor, state } = commands;
  const specs = skeleton.bones.filter(({ name }) => names.includes(name));
  const form = new PartsForm<BoneSpec>(editor, "bone", specs, (changes) => {
    const { data } = editor;
    if ("parent" in changes || "inherit" in changes) {
      for (const name of allNames(specs)) rehangBone(data, name, changes);
    } else {
      compensated(data, names, state.stays, () => {
        for (const name of names) skeletonOf(data).bones.get(name).update(changes);
      });
    }
  });
  const fields = new Fields(form);
  const below = withDescendants(skeleton.bones, names);
  const parents = allNames(skeleton.bones).filter((name) => !below.has(name));
  const involved = skeleton.constraints?.filter(
    (each) => names.length === 1 && bonesOf(each).includes(names[0]),
  );
  return (
    <>
      <Section title={titleFor("Bone", names.length)} part="bone">
        <NameRow commands={commands} parts={names.map((bone) => ({ bone }))} />
        {fields.name("Parent", "parent", "It stays where it is when this changes", parents, {
          none: "none",
          commands,
        })}
        <TransformFields form={form} />
        {fields.number("Length", "length", 0, { unit: "px", min: 0 })}
        {fields.choice("Inherits", "inherit", "What it takes from its parent", INHERITS)}
        <div class="button-row">
          {(Object.keys(OFFERS) as (keyof typeof OFFERS)[]).map((type) => {
            const { icon: Icon, title } = CONSTRAINT_TYPES[type];
            return (
              <button
                key={type}
                type="button"
                title={OFFERS[type]}
                onClick={() => commands.addConstraint(type)}
              >
                <Icon size={14} aria-hidden /> Add {type === "ik" ? title : type}
              </button>
            );
          })}
        </div>
      </Section>
      {involved?.slice(0, MOST_CONSTRAINTS).map(({ name }) => (
        <ConstraintSection key={name} {...props} names={[name]} />
      ))}
    </>
  );
}
