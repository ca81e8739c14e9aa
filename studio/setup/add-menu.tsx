import { Bone, CircleDashed, ImagePlus, type LucideIcon, Plus, Shirt } from "lucide-preact";
import type { JSX, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useId, useRef } from "preact/hooks";
import type { SetupCommands } from "./commands.js";
import { addBone, addEmptySlot, addShape, addSkin, type ShapeType } from "./new-parts.js";
import { namesOfKind } from "./parts.js";
import type { SkeletonEdit } from "./setup-state.js";
import { ATTACHMENT_TYPES, CONSTRAINT_TYPES } from "./tree-rows.js";

const SHAPES: Record<ShapeType, string> = {
  point: "A place that a game can find",
  box: "A polygon that a game can hit",
  clipping: "Masks the slots above it",
  path: "A curve for bones to follow",
};
const CONSTRAINTS = {
  ik: "One bone or two reach for a handle",
  physics: "The bones lag and swing",
  transform: "They follow the last one selected",
  path: "They lie along a curve",
} as const;

/** Offers all that a skeleton can be given. `onNew` follows a new part that wants a name. */
export function AddMenu({
  commands,
  onNew,
}: {
  readonly commands: SetupCommands;
  onNew(): void;
}): JSX.Element {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const near = commands.parts.at(-1) ?? {};
  const lacksBones = namesOfKind(commands.parts, "bone").length === 0;
  const add = (noun: string, edit: SkeletonEdit) => () => commands.run(`add ${noun}`, edit) && onNew();
  const item = (Icon: LucideIcon, title: string, note: string, run: () => unknown, disabled = false) => (
    <button
      type="button"
      role="menuitem"
      class="quiet"
      aria-label={title}
      autofocus={Icon === ImagePlus}
      disabled={disabled}
      onClick={() => {
        menu.current?.hidePopover();
        run();
      }}
    >
      <Icon size={14} aria-hidden /> {title}{" "}
      <span class="muted">{disabled ? "Select bones first" : note}</span>
    </button>
  );
  const place = ({ currentTarget }: TargetedMouseEvent<HTMLButtonElement>): void => {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    menu.current?.style.setProperty("inset", `${bottom + 4}px auto auto ${left}px`);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLDivElement>): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
    if (step !== undefined) {
      event.preventDefault();
      items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
    }
  };
  return (
    <>
      <button
        type="button"
        class="quiet"
        title="Add to the skeleton"
        aria-haspopup="menu"
        popovertarget={id}
        onClick={place}
      >
        <Plus size={16} aria-hidden /> Add
      </button>
      <div ref={menu} id={id} class="add-menu" role="menu" tabIndex={-1} popover="auto" onKeyDown={onKeyDown}>
        {item(ImagePlus, "Pictures…", "From files, each in a slot of its own", () =>
          commands.choosePictures({ bone: near.bone, skin: near.slot === undefined ? near.skin : undefined }),
        )}
        {item(
          Bone,
          "Bone",
          "At the selected one's tip; or draw it with B",
          add("bone", (data) => [addBone(data, near)]),
        )}
        {item(
          CircleDashed,
          "Slot",
          "An empty place in the draw order",
          add("slot", (data) => [addEmptySlot(data, near)]),
        )}
        {item(
          Shirt,
          "Skin",
          "Other pictures for the same slots",
          add("skin", (data) => [addSkin(data)]),
        )}
        <hr />
        {(Object.keys(SHAPES) as ShapeType[]).map((type) => {
          const { icon, title } = ATTACHMENT_TYPES[type];
          return item(
            icon,
            title,
            SHAPES[type],
            add(type, (data) => [addShape(data, near, type)]),
          );
        })}
        <hr />
        {(Object.keys(CONSTRAINTS) as (keyof typeof CONSTRAINTS)[]).map((type) => {
          const { icon, title } = CONSTRAINT_TYPES[type];
          return item(
            icon,
            `${title} constraint`,
            CONSTRAINTS[type],
            () => commands.addConstraint(type),
            lacksBones,
          );
        })}
      </div>
    </>
  );
}
