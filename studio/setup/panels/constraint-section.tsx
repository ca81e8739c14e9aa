import type { ConstraintFields } from "celwork/skeleton";
import type { JSX } from "preact";
import { NameInput } from "../../inspector/parts/inputs.js";
import { Section } from "../../inspector/parts/section.js";
import { Field } from "../../ui/fields/field.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { BENDS, choicesOf } from "../choices.js";
import { attachmentsIn, skeletonOf, slotsIn } from "../parts.js";
import { CONSTRAINT_TYPES } from "../tree-rows.js";
import { allNames, DEGREES, Fields, NameRow, type SectionProps, SHARE, titleFor } from "./fields.js";
import { PartsForm } from "./parts-form.js";

type Props = SectionProps & { readonly fields: Fields<ConstraintFields> };

const MIX = { ...SHARE, min: 0, max: 1, hint: "How much of the effect applies: 0 is none, and 1 is all" };

/** Constraints of one type. */
export function ConstraintSection(props: SectionProps): JSX.Element {
  const { commands, skeleton, names } = props;
  const { editor } = commands;
  const specs = skeleton.constraints?.filter(({ name }) => names.includes(name)) ?? [];
  const form = new PartsForm<ConstraintFields>(editor, "constraint", specs, (changes) => {
    for (const name of names) skeletonOf(editor.data).constraints.get(name).update(changes);
  });
  const [{ type }] = specs;
  const Body = { ik: IkFields, transform: TransformFields, path: PathFields, physics: PhysicsFields }[type];
  return (
    <Section
      title={titleFor(`${CONSTRAINT_TYPES[type].title} constraint`, names.length)}
      part={`${type}Constraint`}
    >
      <NameRow commands={commands} parts={names.map((constraint) => ({ constraint }))} />
      <Body {...props} fields={new Fields(form)} />
    </Section>
  );
}

function IkFields({ commands, skeleton, fields }: Props): JSX.Element {
  const { form } = fields;
  const { bones = [] } = form.spec;
  const chainTo = (last = "", isPair = bones.length > 1): Partial<ConstraintFields> => {
    const parent = skeleton.bones.find(({ name }) => name === last)?.parent;
    return { bones: isPair && parent !== undefined ? [parent, last] : [last] };
  };
  const others = allNames(skeleton.bones).filter((name) => !bones.includes(name));
  return (
    <>
      {bones.length > 0 && (
        <>
          <Field label="Bone" name="bones" hint="The bone whose tip reaches for the target">
            <NameInput {...form.bind("bones", bones.at(-1), chainTo)} names={allNames(skeleton.bones)} />
          </Field>
          <Field label="With parent" hint="Whether its parent bends too, as a thigh does with a shin">
            <SwitchInput {...form.bind("bones", bones.length > 1, (isOn) => chainTo(bones.at(-1), isOn))} />
            <span class="note clipped">{bones.length > 1 && bones[0]}</span>
          </Field>
        </>
      )}
      {fields.name("Target", "target", "The bone that it reaches for", others, { commands })}
      {fields.number("Mix", "mix", 1, MIX)}
      {fields.choice("Bend", "bend", "The way that the second bone bends from the first", BENDS)}
      {fields.number("Softness", "softness", 0, {
        unit: "px",
        min: 0,
        hint: "Slows the last of the straightening",
      })}
      {fields.flag("Stretch", "stretch", "It grows to reach a far target")}
      {fields.flag("Compress", "compress", "A single bone shrinks to a near target")}
      {fields.flag("Uniform", "uniform", "Stretching and compressing scale both axes")}
      {fields.flag("Rigid", "rigid", "A squashed parent does not change the bones' shape")}
    </>
  );
}

function TransformFields({ commands, skeleton, fields }: Props): JSX.Element {
  const bones = allNames(skeleton.bones);
  const hint = "Added to the target's";
  return (
    <>
      {fields.names("Bones", "bones", "The bones that follow", bones, 1)}
      {fields.name("Target", "target", "The bone that they follow", bones, { commands })}
      {fields.number("Offset", ["x", "y"], 0, { hint })}
      {fields.number("Extra turn", "rotation", 0, { ...DEGREES, hint })}
      {fields.number("Extra scale", ["scaleX", "scaleY"], 0, { ...SHARE, hint })}
      {fields.number("Extra shear", "shearY", 0, { ...DEGREES, hint })}
      {fields.number("Mix place", ["mixX", "mixY"], 1, MIX)}
      {fields.number("Mix turn", "mixRotation", 1, MIX)}
      {fields.number("Mix scale", ["mixScaleX", "mixScaleY"], 1, MIX)}
      {fields.number("Mix shear", "mixShearY", 1, MIX)}
      {fields.flag("Local", "local", "Copies the target's transform within its parent, and not in the clip")}
      {fields.flag("Relative", "relative", "Adds the target's transform to the bones' own")}
    </>
  );
}

function PathFields({ skeleton, fields }: Props): JSX.Element {
  const { positionMode, spacingMode = "length" } = fields.form.spec;
  const paths = slotsIn(attachmentsIn(skeleton.skins).filter(({ spec }) => spec.type === "path"));
  const places = choicesOf({ fraction: "shares of the path", pixels: "pixels" });
  const spacings = choicesOf({
    length: "pixels after each bone",
    pixels: "pixels",
    fraction: "shares of the path",
    proportional: "the share that all fill",
  });
  const turns = choicesOf({
    tangent: "along the path",
    chain: "at the next",
    chainScale: "at the next, stretched",
  });
  const fine = { step: 0.01 };
  return (
    <>
      {fields.names(
        "Bones",
        "bones",
        "The bones that lie along the path, in order",
        allNames(skeleton.bones),
        1,
      )}
      {fields.name("Path", "slot", "The slot that shows the path", paths)}
      {fields.number("Start", "position", 0, positionMode === "pixels" ? {} : fine)}
      {fields.choice("Start in", "positionMode", "The unit of the start", places)}
      {fields.number(
        "Spacing",
        "spacing",
        0,
        spacingMode === "length" || spacingMode === "pixels" ? {} : fine,
      )}
      {fields.choice("Spacing in", "spacingMode", "The unit of the spacing", spacings)}
      {fields.choice("Bones point", "rotateMode", "How each bone is turned", turns)}
      {fields.number("Extra turn", "rotation", 0, DEGREES)}
      {fields.number("Mix place", ["mixX", "mixY"], 1, MIX)}
      {fields.number("Mix turn", "mixRotation", 1, MIX)}
    </>
  );
}

function PhysicsFields({ commands, skeleton, fields }: Props): JSX.Element {
  const effect = { ...MIX, hint: "How much the spring does this, from 0 to 1" };
  return (
    <>
      {fields.name("Bone", "bone", "The bone that is on a spring", allNames(skeleton.bones), { commands })}
      {fields.number("Moves", ["x", "y"], 0, effect)}
      {fields.number("Turns", "rotation", 0, effect)}
      {fields.number("Stretches", "scaleX", 0, effect)}
      {fields.number("Shears", "shearX", 0, effect)}
      {fields.number("Inertia", "inertia", 1, { ...MIX, hint: "How much of its movement it lags by" })}
      {fields.number("Strength", "strength", 100, { step: 5, min: 0, hint: "The spring's pull" })}
      {fields.number("Damping", "damping", 1, {
        ...MIX,
        step: 0.01,
        hint: "The share of its speed that is left after a 60th of a second",
      })}
      {fields.number("Mass", "mass", 1, { step: 0.1, min: 0 })}
      {fields.number("Wind", "wind", 0, { hint: "A steady force to the right" })}
      {fields.number("Gravity", "gravity", 0, { hint: "A steady force down" })}
      {fields.number("Limit", "limit", 5000, {
        unit: "px/s",
        step: 100,
        min: 0,
        hint: "Faster movement adds no more lag",
      })}
      {fields.number("Rate", "rate", 60, { unit: "steps/s", min: 1, max: 1000 })}
      {fields.number("Mix", "mix", 1, MIX)}
    </>
  );
}
